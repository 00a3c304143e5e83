"""The mathematics of ridge regression, on numpy alone. See docs/api.md."""

from ridge_core.bayes import Posterior
from ridge_core.bowl import Bowl
from ridge_core.lasso import LassoPath
from ridge_core.problem import RidgeProblem, Solution
from ridge_core.relatives import component_shares, descent_shares, greatest_rate, stopping_price, with_phantoms
from ridge_core.risk import bias_variance, population_error
from ridge_core.validation import CrossValidation, cross_validate, fold_numbers

__all__ = [
    "Bowl",
    "CrossValidation",
    "LassoPath",
    "Posterior",
    "RidgeProblem",
    "Solution",
    "bias_variance",
    "component_shares",
    "cross_validate",
    "descent_shares",
    "fold_numbers",
    "greatest_rate",
    "population_error",
    "stopping_price",
    "with_phantoms",
]
