"""The summary picture, in words that need no lesson first."""

from ridge_walkthrough.scenes import summary
from ridge_walkthrough.scenes.kit import Frame, Readout, Scene, State
from ridge_walkthrough.scenes.kit.words import equation, num, pair, sig, term
from ridge_walkthrough.scenes.two_weights import OLS_POINT, aimed_at


def draw(state: State) -> Frame:
    state = summary.SCENE.defaults | state
    problem, lam = aimed_at(state["ols"], state["rho"], state["n"]).problem, state["lam"]
    plane, w = summary.tangency(state, "Every point is a model with two weights", "best fit to the data")
    cost, fee, length = problem.cost(w), problem.fee(w, lam), float(problem.length(w))
    return Frame(
        [plane],
        equation(
            term("model", "total", "as low as it can go"),
            f"{term('data', 'cost', 'of missing the data')} + {term('fee', 'fee', 'for big weights')}",
            f"{term('data', num(cost, 1))} + {term('fee', num(fee, 1))}",
        ),
        [Readout("Ridge’s weights", pair(w), "model"), Readout("Their distance from zero", num(length), "fee")],
        f"At a price of {sig(lam)}, ridge pulls the weights from the best fit {pair(state['ols'])} to {pair(w)}.",
        {"w1": w[0], "w2": w[1], "length": length},
    )


SCENE = Scene("home", [summary.PRICE, OLS_POINT], draw)
