"""What a visitor takes away: weights, paths and dropped rows as CSV, and code that reproduces the fit."""

import csv
import io
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from ridge_walkthrough.lab.analysis import Analysis

SCRIPT = '''\
"""A fit from the Ridge Walkthrough lab, and its cross-validation, reproduced with scikit-learn.

It needs: pip install scikit-learn
The rows that were used are at the end of this file, with categories as 0/1 columns and the target last.
"""

import io

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

TARGET = {target!r}
FEATURES = {names!r}
LAM = {lam!r}
STOPS = {stops!r}  # of the lab's slider


def data():
    rows = np.loadtxt(io.StringIO(ROWS), delimiter=",", ndmin=2)
    return rows[:, :-1], rows[:, -1]


def pipeline(lam):
    """Ridge(alpha=0) takes rounding error for data where columns are dependent. LinearRegression does not."""
    ridge = Ridge(alpha=lam, solver="svd", fit_intercept={intercept})
    ols = LinearRegression(tol=1e-13, fit_intercept={intercept})
    return make_pipeline(StandardScaler(with_mean={intercept}, with_std={standardize}), ridge if np.any(lam) else ols)


def fit():
    """Return the intercept and the weights, in the data's own units."""
    fitted = pipeline(LAM).fit(*data())
    return fitted.predict(np.zeros((1, len(FEATURES))))[0], fitted[-1].coef_{per_unit}


def held_out_errors(lams):
    """Return the mean squared error at each lam. Ridge fits many at once, given a copy of the target for each."""
    X, y = data()
    folds, lams = KFold({folds}, shuffle=True, random_state=0), np.array(lams)
    errors = np.zeros(len(lams))
    batches = np.array_split(np.flatnonzero(lams), 1 + len(y) // 50_000)
    for batch in filter(len, [np.flatnonzero(lams == 0), *batches]):
        copies = np.tile(y[:, None], len(batch))
        predictions = cross_val_predict(pipeline(lams[batch]), X, copies, cv=folds).reshape(copies.shape)
        errors[batch] = ((predictions - copies) ** 2).mean(axis=0)
    return errors


ROWS = """\\
{rows}
"""

if __name__ == "__main__":
    intercept, weights = fit()
    print(f"{{intercept:.12g}}\\tintercept, predicting {{TARGET!a}}")
    for name, weight in zip(FEATURES, weights):
        print(f"{{weight:.12g}}\\t{{name!a}}")
    error, *errors = held_out_errors([LAM, *STOPS])
    least, best = min(zip(errors, STOPS), key=lambda pair: (pair[0], -pair[1]))
    print(f"{{error:.12g}}\\theld-out error at lambda = {{LAM:.12g}}")
    print(f"{{best:.12g}}\\tbest lambda, with a held-out error of {{least:.12g}}")
'''


def weights_csv(analysis: Analysis, lam: float) -> bytes:
    fits = analysis.problem.solve([lam, 0])
    columns = np.vstack([fits.weights, fits.weights * analysis.spread]).T.tolist()
    return to_csv(
        ["feature", "ridge", "ols", "ridge_per_sd", "ols_per_sd", "lambda"],
        [
            ["(intercept)", *fits.intercept.tolist(), "", "", lam],
            *([as_text(name), *row, lam] for name, row in zip(analysis.data.names, columns, strict=True)),
        ],
    )


def path_csv(analysis: Analysis, lam: float) -> bytes:
    """One row per λ, the reader's own among them, with weights in the data's own units."""
    cv = analysis.validation
    errors = dict(zip(cv.lams.tolist(), np.column_stack([cv.error, cv.standard_error]).tolist(), strict=True))
    fits = analysis.problem.solve(sorted({*errors, lam}))
    return to_csv(
        ["(lambda)", "(held-out error)", "(standard error)", "(intercept)", *map(as_text, analysis.data.names)],
        (
            [each, *errors.get(each, ["", ""]), intercept, *weights]
            for each, intercept, weights in zip(
                fits.lam.tolist(), fits.intercept.tolist(), fits.weights.tolist(), strict=True
            )
        ),
    )


def script(analysis: Analysis, lam: float) -> bytes:
    data, settings = analysis.data, analysis.settings
    rows = (",".join(map(repr, row.tolist())) for row in np.column_stack([data.X, data.y]))
    return SCRIPT.format(
        lam=lam,
        stops=analysis.validation.lams.tolist(),
        folds=len(analysis.validation.fold_errors),
        target=data.target,
        names=list(data.names),
        intercept=settings.intercept,
        standardize=settings.standardize,
        per_unit=" / fitted[0].scale_" * settings.standardize,
        rows="\n".join(rows),
    ).encode()


def dropped_csv(analysis: Analysis, lam: float) -> bytes:
    rows = sorted((line, cause) for cause, lines in analysis.data.dropped.items() for line in lines.tolist())
    return to_csv(["row in the file", "left out for"], map(list, rows))


class Download(NamedTuple):
    label: str
    filename: str
    write: Callable[[Analysis, float], bytes]
    seconds: Callable[[Analysis], float]  # a rough guess


DOWNLOADS = {
    "weights": Download("Weights (CSV)", "ridge-weights.csv", weights_csv, lambda _: 0),
    "path": Download("Whole path (CSV)", "ridge-path.csv", path_csv, lambda each: each.path.size / 1e6),
    "script": Download("scikit-learn script", "ridge_fit.py", script, lambda each: each.data.X.size / 1e6),
    "dropped": Download("Rows left out (CSV)", "ridge-left-out.csv", dropped_csv, lambda each: each.data.lost / 1e6),
}


def calls(analysis: Analysis, lam: float) -> list[tuple[str, str]]:
    """The call that gives this fit in each library, after what it needs."""
    settings = analysis.settings
    alpha, _, *glmnet = analysis.conventions(lam).values()
    options = "" if settings.intercept else "fit_intercept=False"
    model = f"Ridge(alpha={alpha:.10g}{', ' * bool(options)}{options})" if lam else f"LinearRegression({options})"
    scaler = "StandardScaler()" if settings.intercept else "StandardScaler(with_mean=False)"
    if settings.standardize:
        need = "scikit-learn needs the scaler, since it does not standardise by itself. Its weights are then "
        need += "per standard deviation."
        found = [(need, f"make_pipeline({scaler}, {model}).fit(X, y)")]
    else:
        found = [("In scikit-learn:", f"{model}.fit(X, y)")]
    if glmnet and lam and analysis.problem.d > 1:  # it takes no single feature
        need = "R’s glmnet needs this very lambda, and a tight thresh. With the default thresh, or with "
        need += "coef(fit, s = …) on its own path, the weights can be far off."
        found.append((need, f"glmnet(X, y, alpha = 0, lambda = {glmnet[0]:.10g}, thresh = 1e-20)"))
    return found


def as_text(name: str) -> str:
    """A name that a spreadsheet will not run as a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name


def to_csv(header: list[str], rows: Iterable[list[object]]) -> bytes:
    """Text is quoted, so that it stays in one cell even where semicolons separate. The mark tells Excel it is UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([header, *rows])
    return text.getvalue().encode("utf-8-sig")
