"""A tiny table, and every piece of (XᵀX + λI)⁻¹Xᵀy worked out from it, cell by cell."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ridge_core import RidgeProblem
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Cells, Frame, Panel, Readout, Scene, Slider, State
from ridge_walkthrough.scenes.kit.grid import Cell, grid, sheet
from ridge_walkthrough.scenes.kit.words import equation, pair, quoted, short, sig, term

ROWS, GAP = 3, 0.7  # the gap, in cells, holds a sign


@dataclass(frozen=True)
class Block:
    """A table or a list in a line of arithmetic. Its mark is named as in `mark`."""

    mark: str
    name: str
    values: ArrayLike
    role: str = "data"
    lit: Sequence[Cell] = ()


@lru_cache(64)
def read_table(cells: tuple[int, ...]) -> RidgeProblem:
    table = np.reshape(cells, (ROWS, 3))
    return RidgeProblem(table[:, :2], table[:, 2], intercept=False)


def draw(state: State) -> Frame:
    problem, lam, w = read_table(state["table"]), state["lam"], np.array([state["w1"], state["w2"]])
    X, y, gram, moments, lifted = problem.Z, problem.target, problem.gram(), problem.moments(), problem.gram(lam)
    fit, residuals = problem.solve(lam), problem.residuals(w)
    gradient = problem.cost_gradient(w) + problem.fee_gradient(w, lam)
    row, column, (i, j) = state["row"] - 1, state["column"] - 1, divmod(state["cell"] - 1, 2)

    return Frame(
        {
            "table": lambda: line_of("One row for each person", Block("X", "X", X), " ", Block("y", "y", y)),
            "predictions": lambda: line_of(
                "Each row, times the weights",
                Block("X", "X", X, lit=in_row(row, 2)),
                "×",
                Block("w", "w", w, "model", in_column(0, 2)),
                "=",
                Block("Xw", "Xw", y - residuals, "model", [(row, 0)]),
                below=products(X[row], w),
            ),
            "moments": lambda: line_of(
                "Each feature, times the heights",
                Block("XT", "Xᵀ", X.T, lit=in_row(column, ROWS)),
                "×",
                Block("y", "y", y, lit=in_column(0, ROWS)),
                "=",
                Block("XTy", "Xᵀy", moments, lit=[(column, 0)]),
                below=products(X[:, column], y),
            ),
            "gram": lambda: line_of(
                "Each feature, times each feature",
                Block("XT", "Xᵀ", X.T, lit=in_row(i, ROWS)),
                "×",
                Block("X", "X", X, lit=in_column(j, ROWS)),
                "=",
                Block("XTX", "XᵀX", gram, lit=[(i, j)]),
                below=products(X[:, i], X[:, j]),
            ),
            "residuals": lambda: line_of(
                "The residuals, all at once",
                Block("y", "y", y),
                "−",
                Block("Xw", "Xw", y - residuals, "model"),
                "=",
                Block("r", "r", residuals),
                below=f"rᵀr = {products(residuals, residuals)}",
            ),
            "gradient": lambda: line_of(
                "The gradient, term by term",
                Block("linear", "−2Xᵀy", -2 * moments),
                "+",
                Block("square", "2XᵀXw", 2 * gram @ w),
                "+",
                Block("fee", "2λw", problem.fee_gradient(w, lam), "fee"),
                "=",
                Block("gradient", "∇J", gradient, "model"),
            ),
            "lift": lambda: line_of(
                "The price goes on the diagonal",
                Block("XTX", "XᵀX", gram),
                "+",
                Block("I", "λI", lam * np.eye(2), "fee", [(0, 0), (1, 1)]),
                "=",
                Block("lifted", "XᵀX + λI", lifted, "ink", [(0, 0), (1, 1)]),
            ),
            "answer": lambda: (
                line_of(
                    "The ridge weights, outright",
                    Block("inverse", "(XᵀX + λI)⁻¹", problem.inverse(lam), "ink"),
                    "×",
                    Block("XTy", "Xᵀy", moments),
                    "=",
                    Block("answer", "ŵ", fit.weights, "model", in_column(0, 2)),
                )
                if fit.unique
                else line_of(
                    "This table has no inverse",
                    Block("inverse", "XᵀX + λI", lifted, "ink"),
                    "×",
                    Block("answer", "one of many w", fit.weights, "model"),
                    "=",
                    Block("XTy", "Xᵀy", moments),
                )
            ),
        },
        ["lift", "answer"],
        equation(
            term("model", "ŵ"),
            f"({term('data', 'XᵀX')} + {term('fee', 'λI')})⁻¹ {term('data', 'Xᵀy')}",
            term("model", pair(fit.weights)),
        )
        if fit.unique
        else "",
        [Readout("OLS weights", pair(problem.solve(0).weights) + ", not unique" * (problem.rank < 2), "ref")],
        f"XᵀX + λI has the rows {pair(lifted[0])} and {pair(lifted[1])}, and Xᵀy is {pair(moments)}. "
        + (f"The ridge weights are {pair(fit.weights)}." if fit.unique else "There is no inverse."),
        {
            "answer": fit.weights,
            "first_weight": fit.weights[0],
            "total": float(problem.cost(w) + problem.fee(w, lam)),
            "cost": float(problem.cost(w)),
            "gradient": gradient,
            "steepest": np.abs(gradient).max(),
            "first_equation": written_out(lifted[0], moments[0]),
            "second_equation": written_out(lifted[1], moments[1]),
            "corner": gram[0, 0],
            "lifted_corner": lifted[0, 0],
            "cross": gram[0, 1],
        },
        notice="" if fit.unique else "One column of X is a multiple of the other. Any λ above 0 gives an inverse.",
        stacked=True,
    )


def in_row(row: int, count: int) -> list[Cell]:
    return [(row, column) for column in range(count)]


def in_column(column: int, count: int) -> list[Cell]:
    return [(row, column) for row in range(count)]


def written_out(row: Array, result: float) -> str:
    return f"{quoted(row[0], '()')} w₁ + {quoted(row[1], '()')} w₂ = {short(result)}"


def products(a: ArrayLike, b: ArrayLike) -> str:
    """A dot product, written out."""
    pairs = np.column_stack([a, b]).round(2)
    return f"{' + '.join('×'.join(quoted(x, '()') for x in each) for each in pairs)} = {short(np.dot(a, b))}"


def line_of(title: str, *pieces: Block | str, below: str = "") -> Panel:
    """Blocks with signs between them, and perhaps the working of the lit cell underneath."""
    tables = {piece.mark: np.c_[piece.values] for piece in pieces if isinstance(piece, Block)}
    width = sum(table.shape[1] for table in tables.values()) + GAP * (len(tables) - 1)
    tallest = max(map(len, tables.values()))
    panel = sheet(title, max(width, 6.5), tallest + (2.2 if below else 1.5))
    left = (panel.x.high - 0.1 - width) / 2
    for piece in pieces:
        if isinstance(piece, str):
            panel.label((left + GAP / 2, 0), piece, "ink", "on", size=1.25)
            left += GAP
            continue
        table, drawn = tables[piece.mark], panel.mark(piece.mark)
        cells = [[sig(round(value, 4), 3 if abs(value) < 10 else 4) for value in row] for row in table.tolist()]
        top = grid(drawn, left, cells, piece.role, piece.lit)
        drawn.label((left + table.shape[1] / 2, top + 0.35), piece.name, piece.role, "on", size=1.15)
        left += table.shape[1]
    if below:
        panel.label(((panel.x.low + panel.x.high) / 2, -tallest / 2 - 0.6), below, "ink", "on", size=1.15)
    return panel


SCENE = Scene(
    "formula",
    [
        Slider("lam", "Price λ", 1, role="fee", high=10),
        Cells("table", "The table", (1, 0, 1, 1, 1, 3, 0, 2, 2), columns=("x₁", "x₂", "y")),
        Slider("w1", "Weight w₁", 1, role="model", low=-1, high=3, extra=True),
        Slider("w2", "Weight w₂", 2, role="model", low=-1, high=3, extra=True),
        Slider("row", "Row", 2, low=1, high=ROWS, scale="whole", extra=True),
        Slider("column", "Feature", 1, low=1, high=2, scale="whole", extra=True),
        Slider("cell", "Cell", 1, low=1, high=4, scale="whole", extra=True),
    ],
    draw,
)
