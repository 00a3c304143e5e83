"""Column names that differ from one another."""

from collections.abc import Sequence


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
