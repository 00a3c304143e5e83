"""Writes a build into a folder, and touches nothing there but an earlier build's own files."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

RECEIPT = "ridge-walkthrough.json"  # lists the files of the build that is there


class BuildError(Exception):
    """Its message names the cause and the fix."""


def check(folder: Path) -> set[str]:
    """The files of the earlier build in this folder, if it may be written to."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return set()
    with suppress(OSError, ValueError, KeyError, TypeError):
        names = set(json.loads((folder / RECEIPT).read_bytes())["files"])
        if all((folder / name).resolve().is_relative_to(folder.resolve()) for name in names):
            return names
    holding = f", and it holds {min(each.name for each in folder.iterdir())}" if folder.is_dir() else ""
    raise BuildError(f"{folder} is not a folder that this command made{holding}. Choose a new or empty one.")


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """In the order given, so that a host which is serving the folder never has a page without its parts."""
    earlier = check(folder)
    if theirs := [name for name in files if name not in earlier and (folder / name).exists()]:
        raise BuildError(f"{folder / theirs[0]} was not made by this command. Move it, or choose a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    note(folder, earlier | files.keys())  # so that an interrupted build can be run again
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):  # it still holds something
                (folder / parent).rmdir()
    note(folder, set(files))


def note(folder: Path, names: set[str]) -> None:
    (folder / RECEIPT).write_text(json.dumps({"files": sorted(names)}, indent=0), encoding="utf-8")
