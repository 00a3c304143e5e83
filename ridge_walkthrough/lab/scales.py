"""Axes that spend their length where a fit's curves change."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ridge_core import CrossValidation
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Slider
from ridge_walkthrough.scenes.kit.words import sig

WILD = 20  # times the target's standard deviation, for a standardised weight
QUIET, THINNED = 0.025, 8  # at each end of λ, the stretch that holds this share of the change keeps every 8th stop


def around(title: str, *values: Array | float, margin: float = 0.08) -> Axis:
    low, high = min(float(np.min(each)) for each in values), max(float(np.max(each)) for each in values)
    room = margin * (high - low) or abs(high) or 1
    return Axis(title, low - room, high + room)


@dataclass(frozen=True)
class WeightScale:
    """Plain, or where OLS's wild weights would flatten all the others, a log scale both ways from `unit`."""

    unit: float  # 0 if plain

    @staticmethod
    def of(path: Array, target_spread: float) -> "WeightScale":
        wild = np.abs(path).max() > WILD * target_spread
        return WeightScale(10.0 ** math.floor(math.log10(target_spread / 10)) if wild else 0)

    def __call__(self, weights: ArrayLike) -> Array:
        return np.arcsinh(np.divide(weights, self.unit)) if self.unit else np.asarray(weights)

    def axis(self, weights: Array) -> Axis:
        axis = around("weight, log scale" if self.unit else "standardised weight", self(weights), 0)
        if not self.unit:
            return axis
        most = max(1, math.floor(math.log10(np.abs(weights).max() / self.unit)))
        sizes = [self.unit * 10.0**power for power in range(most, 0, -math.ceil(most / 2))]
        return replace(axis, ticks=tuple((float(self(w)), sig(w)) for w in sorted([0, *sizes, *np.negative(sizes)])))


def lively_stops(validation: CrossValidation, heights: Array) -> tuple[float, ...]:
    """The prices that were tried, thinned out at both ends, where neither the weights nor the error do much."""
    lively = np.zeros(len(heights), bool)
    for curves in (heights, np.sqrt(validation.error)[:, None]):
        so_far = np.concatenate([[0], np.cumsum(np.abs(np.diff(curves, axis=0)).max(axis=1))])
        lively |= (so_far >= QUIET * so_far[-1]) & (so_far <= (1 - QUIET) * so_far[-1])
    always = np.isin(validation.lams, [validation.best_lam, validation.one_se_lam, validation.lams[-1]])
    return tuple(validation.lams[lively | always | (np.arange(len(lively)) % THINNED == 0)].tolist())


def price_axis(price: Slider) -> Axis:
    """Labelled at 0, and at powers of ten that have room: so none in the squeezed ends."""
    powers = 10.0 ** np.arange(math.ceil(math.log10(10 * price.knee)), math.log10(price.high))
    ticks = [(0.0, "0")]
    for value, place in zip(powers.tolist(), price.position(powers).tolist(), strict=True):
        if place - ticks[-1][0] > 0.13 and place < 0.95:
            ticks.append((place, sig(value)))
    return replace(Axis.along(price), ticks=tuple(ticks))
