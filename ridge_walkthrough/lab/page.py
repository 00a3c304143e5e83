"""The lab's page as data: what it offers, the live figure of a fit, and the words and tables around that."""

import math
from collections.abc import Mapping
from html import escape
from typing import Any

import numpy as np

from ridge_walkthrough import protocol
from ridge_walkthrough.lab import exports, links
from ridge_walkthrough.lab.analysis import TINY, Analysis
from ridge_walkthrough.lab.results import Result
from ridge_walkthrough.lab.table import Indices, Table
from ridge_walkthrough.lab.tables.limits import MAX_BYTES, MAX_CELLS, MAX_FEATURES
from ridge_walkthrough.lab.tables.remarks import count, quote, some
from ridge_walkthrough.scenes.kit import State
from ridge_walkthrough.scenes.kit.words import sig

ROWS = 25  # of the table of weights
CAUSES, RUNS = 20, 100  # of the rows left out, how many causes are listed, and how many runs of rows for each


def page(published: Mapping[str, Table], minutes: float | None) -> dict[str, Any]:
    """`minutes` is how long an upload is kept, or None where there are no uploads."""
    uploads = minutes is not None and {
        "maxBytes": MAX_BYTES,
        "limits": f"Up to {MAX_BYTES >> 20} MB, {MAX_FEATURES:,} features, and {MAX_CELLS // 10**6} million feature "
        "cells (rows × features, once categories are 0/1 columns). Only you can see your table. It is never written "
        f"to the server’s disk, and is forgotten when you remove it, or {minutes:g} minutes after you leave the lab.",
    }
    return {
        "kind": "lab",
        "id": "lab",
        "published": [[name, table.title] for name, table in published.items()],
        "uploads": uploads,
        "folds": {"options": links.FOLDS, "label": f"Folds (under {TINY} rows: leave-one-out)"},
        "downloads": [[name, download.label] for name, download in exports.DOWNLOADS.items()],
    }


def fitted(result: Result, changes: State) -> dict[str, Any]:
    return {"figure": figure(result, changes), "warning": result.analysis.warning(), "report": report(result)}


def figure(result: Result, changes: State) -> dict[str, Any]:
    """A lesson that has only its last step."""
    table, analysis, view = result.table, result.analysis, result.view
    size = f"{count(analysis.problem.n, 'row')}, {count(analysis.problem.d, 'feature')}"
    lost = len(table.lines) - analysis.problem.n
    opening = protocol.opening(view, changes)
    text = in_words(result, opening["frame"]["numbers"])
    step = {"id": "explore", "headline": escape(analysis.verdict()), "text": text, "numbers": []}
    return {
        "kind": "lesson",
        "id": view.name,
        "path": "lab",
        "title": f"Predicting {quote(analysis.data.target)}",
        "kicker": f"{table.title}: {size}" + f" ({count(lost, 'row')} with gaps left out)" * bool(lost),
        "steps": [protocol.offer(view) | step],
        "step": step["id"],
        "opening": opening,
        "previous": "check",
        "table": {"private": not table.name, "query": links.to_query(table, analysis.settings) if table.name else {}},
    }


def in_words(result: Result, numbers: Mapping[str, str]) -> str:
    """How good the fit is. The browser keeps its numbers up to date."""
    table, target = result.table, result.analysis.data.target
    live = {name: f'<span data-number="{name}">{text}</span>' for name, text in numbers.items()}
    unit = table.unit if target == table.target and table.unit else f"in the units of {quote(target)}"
    return (
        f"<p>On a row that it has not seen, this fit typically misses by {live['miss']} {escape(unit)}.<br>That is "
        f"{live['against']} the {sig(math.sqrt(result.analysis.guessing))} of always guessing the average.</p>"
    )


def at_price(analysis: Analysis, lam: float) -> dict[str, str]:
    """What changes with λ, under the figure."""
    return {
        "heading": f"Take it away, at λ = {sig(lam, 6)}",
        "html": weights_table(analysis, lam) + elsewhere(analysis, lam),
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
    remarks += ["A category’s columns add up to 1, so one can stand in for the others."] * bool(analysis.data.spare)
    remarks += ["OLS has many equally good answers here, and this is the shortest."] * (not fits.unique[0])
    return (
        '<h2>OLS beside ridge</h2><table class="weights"><thead><tr><th rowspan="2">Feature</th>'
        '<th colspan="2">Per original unit</th><th colspan="2">Per standard deviation</th></tr>'
        f"<tr>{'<th>OLS</th><th>Ridge</th>' * 2}</tr></thead><tbody>{body}</tbody></table><p>{' '.join(remarks)}</p>"
    )


def elsewhere(analysis: Analysis, lam: float) -> str:
    calls = "".join(f"<p>{escape(need)}</p><pre>{escape(call)}</pre>" for need, call in exports.calls(analysis, lam))
    return f"<h2>The same fit elsewhere</h2><p>Use the same rows and 0/1 columns: the script holds them.</p>{calls}"


def report(result: Result) -> str:
    table, analysis, settings = result.table, result.analysis, result.analysis.settings
    used = {settings.target, *settings.features}
    unused: dict[str, list[str]] = {}
    for column in table.columns:
        if column.name not in used:
            unused.setdefault(column.reason or "was not chosen", []).append(quote(column.name))
    notes = [
        *table.about,
        *(
            f"Left out {some(names)}: {'it' if len(names) == 1 else 'each'} {reason}."
            for reason, names in unused.items()
        ),
        *analysis.data.notes,
        f"The features are {'' if settings.standardize else 'not '}standardised, and there is "
        f"{'a free' if settings.intercept else 'no'} intercept. Errors come from {analysis.method} cross-validation, "
        "refitted from scratch for each fold.",
    ]
    return f"<h2>What was fitted</h2>{bullets(notes)}{rows_left_out(analysis.data.dropped)}"


def rows_left_out(dropped: Mapping[str, Indices]) -> str:
    causes = [f"{cause[0].upper()}{cause[1:]}: {runs(lines)}." for cause, lines in dropped.items()]
    causes[CAUSES:] = ["The download has the rest."] * (len(causes) > CAUSES)
    return f"<h2>Rows left out, by their number in the file</h2>{bullets(causes)}" * bool(causes)


def runs(lines: Indices) -> str:
    """Write "2, 5–9, 12"."""
    breaks = np.diff(lines) != 1
    firsts, lasts = lines[np.r_[True, breaks]], lines[np.r_[breaks, True]]
    pairs = zip(firsts[:RUNS], lasts[:RUNS], strict=True)
    written = ", ".join(f"{first}" if first == last else f"{first}–{last}" for first, last in pairs)
    return written + " and more, which the download lists" * (len(firsts) > RUNS)


def bullets(texts: list[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(text)}</li>' for text in texts)}</ul>"
