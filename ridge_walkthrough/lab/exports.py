"""What a visitor takes away: weights and paths as CSV, and a script that reproduces the fit."""

import csv
import io
from collections.abc import Iterable

import numpy as np
import orjson

from ridge_walkthrough.lab.analysis import Analysis

SCRIPT = '''\
"""A fit from the Ridge Walkthrough lab, reproduced with scikit-learn.

It needs: pip install scikit-learn
The rows that were used are at the end of this file, with categories as 0/1 columns and the target last.
"""

import io

import numpy as np
from sklearn.linear_model import {estimator}
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

TARGET = {target!r}
FEATURES = {names!r}


def fit():
    """Return the intercept and the weights, in the data's own units."""
    rows = np.loadtxt(io.StringIO(ROWS), delimiter=",", ndmin=2)
    X, y = rows[:, :-1], rows[:, -1]
    scaler = StandardScaler(with_mean={intercept}, with_std={standardize})
    model = {estimator}({arguments}, fit_intercept={intercept})
    pipeline = make_pipeline(scaler, model).fit(X, y)
    return pipeline.predict(np.zeros((1, len(FEATURES))))[0], model.coef_{per_unit}


ROWS = """\\
{rows}
"""

if __name__ == "__main__":
    intercept, weights = fit()
    print(f"{{intercept:.12g}}\\tintercept, predicting {{TARGET!a}}")
    for name, weight in zip(FEATURES, weights):
        print(f"{{weight:.12g}}\\t{{name!a}}")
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
    rows = orjson.dumps(np.ascontiguousarray(np.column_stack([data.X, data.y])), option=orjson.OPT_SERIALIZE_NUMPY)
    return SCRIPT.format(
        # Ridge(alpha=0) takes rounding error for data where columns are dependent. LinearRegression does not.
        estimator="Ridge" if lam else "LinearRegression",
        arguments=f'alpha={lam!r}, solver="svd"' if lam else "tol=1e-13",
        target=data.target,
        names=list(data.names),
        intercept=settings.intercept,
        standardize=settings.standardize,
        per_unit=" / scaler.scale_" * settings.standardize,
        rows=rows[2:-2].replace(b"],[", b"\n").decode(),
    ).encode()


def as_text(name: str) -> str:
    """A name that a spreadsheet will not run as a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name


def to_csv(header: list[str], rows: Iterable[list[object]]) -> bytes:
    """Text is quoted, so that it stays in one cell even where semicolons separate. The mark tells Excel it is UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([header, *rows])
    return text.getvalue().encode("utf-8-sig")
