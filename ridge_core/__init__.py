"""The mathematics of ridge regression, on numpy alone. See docs/api.md."""

from ridge_core.bowl import Bowl
from ridge_core.lasso import LassoPath
from ridge_core.problem import RidgeProblem, Solution
from ridge_core.risk import bias_variance, population_error
from ridge_core.validation import CrossValidation, cross_validate, fold_numbers

__all__ = [
    "Bowl",
    "CrossValidation",
    "LassoPath",
    "RidgeProblem",
    "Solution",
    "bias_variance",
    "cross_validate",
    "fold_numbers",
    "population_error",
]
