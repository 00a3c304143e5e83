"""What the lesson on real data and the side trips say in words, and how they hang off the main road."""

import re

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ridge_core import RidgeProblem
from ridge_walkthrough.course import pages
from ridge_walkthrough.course.lessons import road
from ridge_walkthrough.scenes import bayes, directions, double_descent, phantoms, spectra
from ridge_walkthrough.scenes.shared import meat, two_rows
from tests.course.steps import LESSONS, STEPS, facts, predicted, shown, solved
from tests.course.test_steps import SCREENS, WORDS

X, FAT = meat.samples()


def bump():
    """The wavelength at which a spectrum's bend tells most about its fat."""
    bends = -np.diff(X, 2)
    return meat.WAVELENGTHS[1 + np.argmax([np.corrcoef(bend, FAT)[0, 1] for bend in bends.T])]


def weights(lam, rows=150):
    problem = meat.split(0, rows).problem
    return problem.solve(lam).weights * problem.scale


def neighbours(w):
    return np.corrcoef(w[1:], w[:-1])[0, 1]


def moved_people_get_ridges_predictions():
    problem = directions.people(0.8)
    cloud = LESSONS["directions"].views["squash"].picture({"lam": 1}).panels["cloud"]
    (dots,) = [trace for trace in cloud.traces if trace["name"] == "moved" and "marker" in trace]
    return problem.solve(0).predict(np.c_[dots["x"], dots["y"]]) == approx(problem.solve(1).predict(problem.Z))


ERRORS, SMALLEST = double_descent.errors_at(0), double_descent.smallest_eigenvalues()
CLAIMS = {
    "spectra/light": lambda: X.shape == (193, 100) and abs(bump() - spectra.BUMP) < 5,
    "spectra/twins": lambda: 0.96 < facts("spectra").least_alike <= solved("spectra/twins").correlation,
    "spectra/wild": lambda: 10_000 < facts("spectra").ols_biggest < 100_000 and neighbours(weights(0)) < -0.5,
    "spectra/hidden": lambda: (f := facts("spectra")).ols_miss < f.guess / 3,
    "spectra/price": lambda: (f := facts("spectra", lam=1)).miss < f.ols_miss and f.biggest < f.ols_biggest / 1000,
    "spectra/shape": lambda: abs(shown("spectra/shape").peak - spectra.BUMP) < 3 and neighbours(weights(0.1)) > 0.9,
    "spectra/fewer": lambda: (
        (few := predicted("spectra/fewer")).miss < 1.1 * (all := shown("spectra/fewer")).miss
        and few.ols_miss > 1.5 * all.ols_miss
    ),
    "spectra/luck": lambda: (f := facts("spectra")).cv_least < f.cv_ols / 3,
    "phantoms/pull": lambda: (np.diff([facts("phantoms", far=far).slope for far in range(7)]) < 0).all(),
    "phantoms/square": lambda: (f := shown("phantoms/square")).square == approx(f.stick**2),
    "phantoms/match": lambda: (
        facts("phantoms", far=4).off == approx(0) and solved("phantoms/match").lam == approx(16, 0.05)
    ),
    "phantoms/slide": lambda: (
        facts("phantoms", far=2**0.5).both == approx([0, 1]) and round(solved("phantoms/slide").lam) == 2
    ),
    "phantoms/diagonal": lambda: (
        (longer := phantoms.haunted(two_rows.X, two_rows.Y, 2)).gram() == approx(two_rows.PROBLEM.gram(4))
        and longer.moments() == approx(two_rows.PROBLEM.moments())
    ),
    "bayes/more": lambda: (
        (np.diff([facts("bayes", count=count).doubt for count in range(13)]) < 0).all()
        and facts("bayes", count=12).peak == approx(bayes.path(12)[0], abs=0.06)
    ),
    "bayes/peak": lambda: facts("bayes", spread=0.5).peak == approx(two_rows.PROBLEM.solve(4).weights),
    "bayes/price": lambda: (f := facts("bayes", noise=3, spread=1.5)).lam == 4 and f.peak == approx(f.ridge),
    "bayes/doubt": lambda: shown("bayes/doubt").covariance == approx(np.array([4, -1, -1, 3]) / 11),
    "directions/long": lambda: [facts("directions", angle=angle).along for angle in (45, 135)] == approx([9, 1]),
    "directions/squash": moved_people_get_ridges_predictions,
    "directions/freedom": lambda: (
        [(f := facts("directions")).long_share, f.thin_share, f.freedom] == approx([0.9, 0.5, 1.4])
    ),
    "directions/meat": lambda: shown("directions/meat").freedom < 25 and meat.validated()[1] == approx(2.6e-5, 0.02),
    "decay/steps": lambda: facts("decay", steps=80).from_ols > 0.1 > facts("decay", steps=100).from_ols,
    "decay/stride": lambda: (np.diff([facts("decay", rate=0.4, steps=k).from_ols for k in range(3, 13)]) > 0).all(),
    "decay/decay": lambda: (
        shown("decay/decay", w=(0, 1)).moved == approx(0) and shown("decay/decay").factor == approx(0.6)
    ),
    "decay/settle": lambda: max(shown("decay/settle", lam=lam).from_ridge for lam in (0.02, 0.1, 1, 5)) < 0.002,
    "decay/early": lambda: max(facts("decay", steps=k).from_ridge for k in range(1, 201)) < 0.75,
    "decay/shares": lambda: round(facts("decay", steps=200, rate=0.02).gap, 2) == 0.2,
    "double-descent/few": lambda: (
        ERRORS[0] > 2 * ERRORS.min()
        and ERRORS[9] > 2 * ERRORS.min()
        and ERRORS.argmin() < 6
        and ERRORS[11:].min() > ERRORS.min()
    ),
    "double-descent/spike": lambda: ERRORS.argmax() == 11 and facts("double-descent").training == approx(0),
    "double-descent/beyond": lambda: (
        (np.diff(ERRORS[11:]) < 0).all() and predicted("double-descent/beyond").training == approx(0)
    ),
    "double-descent/why": lambda: (np.diff(SMALLEST[:12]) < 0).all() and (np.diff(SMALLEST[11:]) > 0).all(),
    "double-descent/price": lambda: double_descent.errors_at(0.05)[3:].max() < 1.15 * ERRORS.min(),
    "double-descent/meat": lambda: (f := facts("double-descent")).meat_rows == 101 and f.meat_ols > 100 * f.meat_ridge,
}


@pytest.mark.parametrize("place", CLAIMS)
def test_a_step_shows_what_it_says(place):
    assert place in STEPS and CLAIMS[place]()


def test_the_spectras_figures_are_scikit_learns():
    def error(model):
        folds = KFold(10, shuffle=True, random_state=0)
        return np.mean((FAT - cross_val_predict(make_pipeline(StandardScaler(), model), X, FAT, cv=folds)) ** 2)

    ours = facts("spectra")
    assert (ours.cv_ols, ours.cv_least) == approx((error(Ridge(0, solver="svd")), error(Ridge(ours.best_lam))))
    assert (round(ours.cv_ols, 2), round(ours.cv_least, 2), float(f"{ours.best_lam:.2g}")) == (17.95, 5.67, 2.6e-5)
    assert np.abs(RidgeProblem(StandardScaler().fit_transform(X), FAT).solve(0).weights).max() == approx(20_000, 0.01)
    assert len(np.unique(X, axis=0)) == len(X)


def test_with_101_rows_of_the_spectra_the_median_error_is_about_1300_against_6():
    splits = (meat.split.__wrapped__(seed, 101) for seed in range(200))
    errors = [each.problem.solve([0, 2.6e-5]).error(each.X, each.y) for each in splits]
    assert np.median(errors, axis=0) == approx([1300, 6], rel=0.25)  # OLS's have a very long tail
    assert (facts("double-descent").meat_ols, facts("double-descent").meat_ridge) == approx([1300, 6], rel=0.15)


@pytest.mark.parametrize(("d", "lam"), [(4, 0), (12, 0), (30, 0), (12, 0.0123), (30, 0.1)])
def test_the_expected_error_is_the_average_of_simulated_fits(d, lam):
    rng, scene = np.random.default_rng(0), double_descent
    old, new = (
        truth[:, None] + scene.NOISE * rng.normal(size=(len(truth), 20_000))
        for truth in (scene.truth(scene.X), scene.TRUTH)
    )
    model = Ridge(lam, fit_intercept=False) if lam else LinearRegression(fit_intercept=False)
    simulated = np.mean((model.fit(scene.AT_DOTS[:, :d], old).predict(scene.WAVES[:, :d]) - new) ** 2)
    assert facts("double-descent", features=d, lam=lam).error == approx(simulated, rel=0.03)


def test_the_main_road_leads_to_the_self_check_and_each_side_trip_starts_from_it():
    names = [lesson.name for lesson in road()]
    assert [pages.page(name, {})["next"]["path"] for name in names] == [*names[1:], "check"] and names[-1] == "spectra"
    offered = {trip["path"]: name for name in names for trip in pages.page(name, {})["turnings"]}
    assert offered == {trip.name: trip.needs[-1].name for trip in road(aside=True)} and len(offered) == 5
    assert [each["path"] for each in pages.page("phantoms", {})["turnings"]] == ["summary"]


def test_a_side_trip_uses_no_word_from_another_or_from_past_its_start():
    order = list(LESSONS)
    for trip in road(aside=True):
        text = " ".join(screen for place, screen in SCREENS.items() if place.startswith(f"{trip.name}/"))
        unknown = {*order[order.index(trip.needs[-1].name) + 1 :]} - {trip.name}
        assert not [
            word for word, term in WORDS.items() if term.lesson in unknown and re.search(rf"(?i)\b{word}", text)
        ]
