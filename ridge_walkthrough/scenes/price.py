"""The price λ, which most pages share."""

from ridge_walkthrough.scenes.kit import Notice, Slider
from ridge_walkthrough.scenes.kit.words import sig

LAM = Slider("lam", "Price λ", 8, "What one unit of squared weight costs.", "fee", shared=True, high=1000, scale="log")
LAMS = LAM.values(81)  # for curves against λ
LAM_POSITIONS = LAM.position(LAMS)


def price_notice(lam: float, low: float, high: float, too_low: str, too_high: str) -> Notice | None:
    """Says so when λ is outside the range in which a page makes its point."""
    if low <= lam <= high:
        return None
    if lam == 0:
        return Notice("At λ = 0 there is no fee at all.", ["lam"])
    return Notice(f"At λ = {sig(lam)} {too_low if lam < low else too_high}.", ["lam"])
