"""The lab's page as data: its live figure, the table of weights, and what was read."""

from html import escape
from typing import Any

import numpy as np

from ridge_walkthrough import protocol
from ridge_walkthrough.lab import links
from ridge_walkthrough.lab.analysis import Analysis
from ridge_walkthrough.lab.tables.remarks import count, quote, some
from ridge_walkthrough.lab.workspace import BUNDLED, OWN, Result
from ridge_walkthrough.scenes.kit import State
from ridge_walkthrough.scenes.kit.words import sig

ROWS = 25  # of the table of weights
HINT = "<p>The strip gives this λ as other libraries and books would write it, for the very same fit.</p>"


def figure(result: Result, changes: State) -> dict[str, Any]:
    """A lesson that has only its last step."""
    table, analysis, view = result.table, result.analysis, result.view
    size = f"{count(analysis.problem.n, 'row')}, {count(analysis.problem.d, 'feature')}"
    step = {"id": "explore", "headline": escape(analysis.verdict()), "text": HINT, "numbers": []}
    return {
        "kind": "lesson",
        "id": view.name,
        "path": "lab",
        "title": f"Predicting {quote(analysis.data.target)}",
        "kicker": f"{quote(table.filename) if table.name == OWN else BUNDLED[table.name]['title']}: {size}",
        "steps": [protocol.offer(view) | step],
        "step": step["id"],
        "opening": protocol.opening(view, changes),
        "previous": "check",
        "table": {
            "private": table.name == OWN,
            "query": {} if table.name == OWN else links.to_query(table, analysis.settings),
        },
    }


def weights_table(analysis: Analysis, lam: float) -> str:
    fits, d = analysis.problem.solve([0, lam]), analysis.problem.d
    columns = np.vstack([fits.weights, fits.weights * analysis.spread])
    rows = [(analysis.data.names[j], *map(sig, columns[:, j])) for j in np.argsort(-np.abs(columns[3]))[:ROWS]]
    rows.append(("Intercept", *map(sig, fits.intercept), "", ""))
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th><td>{"</td><td>".join(cells)}</td></tr>' for name, *cells in rows
    )
    remarks = [f"These are the {ROWS} largest of {d:,}; the download has them all."] * (d > ROWS)
    remarks += ["OLS has many equally good answers here, and this is the shortest."] * (not fits.unique[0])
    return (
        '<h2>OLS beside ridge</h2><table class="weights"><thead><tr><th rowspan="2">Feature</th>'
        '<th colspan="2">Per original unit</th><th colspan="2">Per standard deviation</th></tr>'
        f"<tr>{'<th>OLS</th><th>Ridge</th>' * 2}</tr></thead><tbody>{body}</tbody></table><p>{' '.join(remarks)}</p>"
    )


def report(result: Result) -> str:
    table, analysis, settings = result.table, result.analysis, result.analysis.settings
    used = {settings.target, *settings.features}
    unused: dict[str, list[str]] = {}
    for column in table.columns:
        if column.name not in used:
            unused.setdefault(column.reason or "was not chosen", []).append(quote(column.name))
    about = BUNDLED.get(table.name)
    notes = [
        *([about["about"], f"Source: {about['credit']}"] if about else []),
        *table.reading.notes,
        *(
            f"Left out {some(names)}: {'it' if len(names) == 1 else 'each'} {reason}."
            for reason, names in unused.items()
        ),
        *analysis.data.notes,
        f"The features are {'' if settings.standardize else 'not '}standardised, and there is "
        f"{'a free' if settings.intercept else 'no'} intercept. Errors come from {analysis.method} cross-validation, "
        "refitted from scratch for each fold.",
    ]
    return f"<h2>What was read</h2><ul>{''.join(f'<li>{escape(note)}</li>' for note in notes)}</ul>"
