"""The price λ, which most pages share."""

from ridge_core import CrossValidation
from ridge_walkthrough.scenes.kit import Action, Slider

LAM = Slider("lam", "Price λ", 8, "What one unit of squared weight costs.", "fee", shared=True, high=1000, scale="log")
LAMS = LAM.values(81)  # for curves against λ
LAM_POSITIONS = LAM.position(LAMS)


def choices(validation: CrossValidation) -> dict[str, Action]:
    """Buttons for the two prices that cross-validation suggests."""
    return {
        "lowest": Action("Lowest error", {"lam": validation.best_lam}),
        "cautious": Action("Cautious choice", {"lam": validation.one_se_lam}),
    }
