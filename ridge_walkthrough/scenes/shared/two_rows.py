"""A table of two rows, small enough to check by hand. OLS gives (−2, 3), and ridge at λ = 2 gives (0, 1)."""

import numpy as np

from ridge_core import RidgeProblem
from ridge_walkthrough.scenes.kit import Panel
from ridge_walkthrough.scenes.shared.lam import LAMS
from ridge_walkthrough.scenes.shared.twins import weight_plane

X, Y = np.array([[1.0, 1.0], [0.0, 1.0]]), np.array([1.0, 3.0])
PROBLEM = RidgeProblem(X, Y, intercept=False)
PATH = PROBLEM.solve(LAMS).weights
RISES = [0.1, 0.5, 1.5, 3, 5.5]  # of the contours


def plane_with_path(x: tuple[float, float] = (-3, 2), y: tuple[float, float] = (-0.7, 3.9)) -> Panel:
    """With ridge's "path" from "ols" to zero."""
    panel = weight_plane("Two weights, from above", x, y)
    panel.mark("path").curves(PATH, "ref", "ridge’s path", width=2, dash="dot")
    panel.mark("path").label(PATH[44], "ridge’s path", "ref", "w")
    panel.mark("ols").point(PATH[0], "ref", "OLS", "nw", symbol="diamond", size=13)
    return panel
