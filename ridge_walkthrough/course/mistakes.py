"""Checks on what an author has written, so that a mistake is reported with its file, its place and its cause."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import MISSING, fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin

Entry = TypeVar("Entry")
KINDS = {str: "text in quotes", bool: "true or false", float: "a number", list: "a [list]", dict: "a table"}


@contextmanager
def in_file(name: str) -> Iterator[None]:
    """A ValueError in here stops the program, with no traceback."""
    try:
        yield
    except (ValueError, OSError) as error:
        raise SystemExit(f"Cannot use assets/{name}.toml: {getattr(error, 'strerror', error)}") from None


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def known(names: Iterable[str], among: Collection[str], what: str) -> None:
    for name in names:
        if name not in among:
            raise ValueError(f"there is no {what} called {name!r}. The choices are: {', '.join(among) or 'none'}")


def unique(names: list[str], what: str) -> None:
    for name in names:
        if names.count(name) > 1:
            raise ValueError(f"the {what} {name!r} is there twice")


def read_as(kind: type[Entry], value: Any) -> Entry:
    """A value from a TOML file as this type, which may hold lists, tables, alternatives and dataclasses."""
    origin, inner = get_origin(kind) or kind, get_args(kind)
    if kind is Any:
        return value
    if origin is UnionType:
        choices = [each for each in inner if each is not NoneType]
        return read_as(next((each for each in choices if is_written_as(each, value)), choices[0]), value)
    if not is_written_as(kind, value):
        raise ValueError(f"this must be {KINDS.get(origin, 'a table')}, not {value!r:.60}")
    if origin is list:
        value = [read_at(name_of(each, number), inner[0], each) for number, each in enumerate(value, 1)]
    elif origin is dict:
        value = {key: read_at(key, inner[1], each) for key, each in value.items()}
    elif is_dataclass(kind):
        types: dict[str, Any] = {each.name: each.type for each in fields(kind)}
        known(value, types, "key")
        for each in fields(kind):
            if each.name not in value and each.default is each.default_factory is MISSING:
                raise ValueError(f"the key {each.name!r} is missing")
        value = kind(**{key: read_at(key, types[key], each) for key, each in value.items()})
    return value


def read_at(place: str, kind: type[Entry], value: Any) -> Entry:
    with at(place):
        return read_as(kind, value)


def is_written_as(kind: type, value: Any) -> bool:
    written = dict if is_dataclass(kind) else get_origin(kind) or kind
    return type(value) is written or (written is float and type(value) is int)


def name_of(entry: Any, number: int) -> str:
    return repr(entry["id"]) if isinstance(entry, dict) and "id" in entry else f"number {number}"
