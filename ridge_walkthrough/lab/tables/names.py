"""Column names that can be drawn, and told from one another."""

import re
from collections import defaultdict
from collections.abc import Sequence
from os.path import commonprefix


def one_line(text: str) -> str:
    """Make one space of each run of spaces and control characters. SVG cannot hold those."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+", " ", text).strip()


def distinct(names: Sequence[str]) -> list[str]:
    """Number the repeats, as "x", "x (2)", "x (3)", without taking a name that is already in use."""
    taken = set(names)
    copies: dict[str, int] = {}
    result = []
    for name in names:
        if name in copies:
            while (numbered := f"{name} ({copies[name]})") in taken:
                copies[name] += 1
            taken.add(numbered)
            result.append(numbered)
        else:
            copies[name] = 2
            result.append(name)
    return result


def shortened(names: Sequence[str], length: int) -> list[str]:
    """Cut each name to about this length. Where some start alike, keep the part that tells them apart."""
    short = [name if len(name) <= length else f"{name[: length - 1]}…" for name in names]
    alike = defaultdict(list)
    for at, name in enumerate(short):
        alike[name].append(at)
    for group in (group for group in alike.values() if len(group) > 1):
        shared = commonprefix([names[at] for at in group])  # noqa: RUF071 (names, not paths)
        start = len(re.sub(r"[^\W_]{1,6}$|$", "", shared, count=1))  # back to the start of a word, if that is near
        if start:
            for at, rest in zip(group, shortened([names[at][start:] for at in group], length - 1), strict=True):
                first, end = names[at][start:].split(" ")[0][: length // 3], rest.lstrip("…")
                short[at] = f"…{first}…{end}" if rest.startswith("…") else f"…{end}"
    return distinct(short)
