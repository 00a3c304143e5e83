"""An analysis of a published table as a URL's query, and back. A visitor's own table never comes here."""

from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import unquote

from ridge_walkthrough.lab.table import Settings, Table

FOLDS = (5, 10, 20)


def to_query(table: Table, settings: Settings) -> dict[str, str]:
    """Only what differs from the defaults."""

    def written(each: Settings) -> dict[str, str]:
        return {
            "target": each.target,
            "features": "-".join(name.replace("%", "%25").replace("-", "%2D") for name in each.features),
            "standardize": str(int(each.standardize)),
            "intercept": str(int(each.intercept)),
            "folds": str(each.folds),
        }

    usual = written(replace(table.usual(settings.target), target=table.usual().target))
    return {"data": table.name} | {name: text for name, text in written(settings).items() if text != usual[name]}


def from_query(table: Table, query: Mapping[str, str]) -> Settings:
    """Whatever makes no sense keeps its default."""
    usual = table.usual(query["target"] if query.get("target") in table.targets else None)
    asked = set(map(unquote, query.get("features", "").split("-")))
    return Settings(
        usual.target,
        tuple(c.name for c in table.columns if c.name in asked and c.name != usual.target) or usual.features,
        standardize=query.get("standardize") != "0",
        intercept=query.get("intercept") != "0",
        folds=next((folds for folds in FOLDS if str(folds) == query.get("folds")), usual.folds),
    )
