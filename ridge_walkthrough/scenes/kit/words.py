"""Numbers as a reader wants them, and the markup of live formulas."""

import math
from collections.abc import Iterable
from typing import Any, SupportsFloat

LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def sig(value: SupportsFloat, digits: int = 3) -> str:
    """To `digits` significant figures, at any size: 0.00123, 45.6, 12,346, 1.2×10⁹."""
    value = float(value)
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if value and not 1e-4 <= abs(value) < 1e6:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        text = f"{float(mantissa):g}×10{str(int(exponent)).translate(RAISED)}".removeprefix("1×")
    elif abs(value) >= 10**digits - 0.5:
        text = f"{value:,.0f}"
    else:
        text = f"{value + 0.0:.{digits}g}"
    return text.replace("-", "−")


def num(value: SupportsFloat, decimals: int = 2) -> str:
    """With a steady number of decimals, so that a readout does not jitter."""
    value = float(value)
    if abs(value) >= 1000:
        return sig(value)
    return f"{value:z.{min(decimals, 1) if abs(value) >= 100 else decimals}f}".replace("-", "−")


def signed(value: SupportsFloat, decimals: int = 2) -> str:
    """In brackets if negative, for use inside a product or a square."""
    text = num(value, decimals)
    return f"({text})" if text.startswith("−") else text


def pair(values: Iterable[SupportsFloat], decimals: int = 2) -> str:
    return f"({', '.join(num(value, decimals) for value in values)})"


def short(value: SupportsFloat) -> str:
    """To two decimals, less any zeros at the end: 2, 0.5, −2.29."""
    return sig(round(float(value), 2), 5)


def quoted(value: Any, style: str = "") -> str:
    """A fact as a sentence gives it. The style is a number of decimals, "%", or "()" for brackets if negative."""
    if isinstance(value, str):
        return value
    if isinstance(value, Iterable):
        return f"({', '.join(quoted(each, style) if style else short(each) for each in value)})"
    if style.isdigit():
        return num(value, int(style))
    if style == "%":
        return f"{value:.0%}"
    text = sig(round(value, 10))  # so that rounding error reads as 0
    return f"({text})" if style == "()" and text.startswith("−") else text


def sub(symbol: str, index: int) -> str:
    return symbol + str(index).translate(LOWERED)


def term(role: str, text: str, caption: str = "") -> str:
    """A piece of a formula in the colour of its mark, with its name underneath."""
    return f'<span class="term {role}"><span>{text}</span>{f"<small>{caption}</small>" if caption else ""}</span>'


def fraction(top: str, bottom: str) -> str:
    return f'<span class="fraction"><span>{top}</span><span class="unseen"> over </span><span>{bottom}</span></span>'


def equation(*sides: str) -> str:
    """Sides joined by equals signs. A narrow screen breaks the line between them."""
    parts = [sides[0], *(f"= {side}" for side in sides[1:])]
    return f'<span class="equation">{"".join(f"<span>{part}</span>" for part in parts)}</span>'
