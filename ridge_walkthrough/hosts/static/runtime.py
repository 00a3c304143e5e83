"""The Python that the reader's browser runs: Pyodide and numpy, and our own code with its data.

The large files are gzipped here and unpacked by the worker. So they travel small from a host that compresses
nothing, and need no MIME type.
"""

import gzip
import io
import json
import pickle
import re
import tarfile
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.hosts.static import parts
from ridge_walkthrough.lab.table import Table
from ridge_walkthrough.scenes.kit import ahead

NUMPY_USED = re.compile(
    r"(?!.*/(tests|f2py|fft|polynomial|testing|_examples|_pyinstaller)/|.*(_tests|lapack_lite)\.).*\.(py|so)"
)
LIBRARY_UNUSED = re.compile(
    r"(unittest|multiprocessing|xmlrpc|wsgiref|sqlite3|_pyrepl|curses|dbm|pydoc_data|xml/dom|xml/etree)/"
    r"|(pdb|bdb|pydoc|doctest|_pydecimal|_pydatetime|_pyio|mailbox|imaplib|smtplib|ftplib|pickletools|optparse)\.py"
    r"|(argparse|configparser|difflib|statistics)\.py|encodings/(cp(?!437)|iso|mac_|koi|euc|gb|big5|kz|ptcp|tis|palm|hp)"
)
OURS = re.compile(r"(?!_site/|classroom/|hosts/streamlit/).*\.py")


def python() -> dict[str, bytes]:
    """It changes only with the pinned parts, so a reader keeps it from one build to the next."""
    pyodide = parts.PYODIDE.files()
    library = io.BytesIO()  # unpacked, it compresses better as a whole, and imports sooner
    with zipfile.ZipFile(io.BytesIO(pyodide["python_stdlib.zip"])) as packed, zipfile.ZipFile(library, "w") as stored:
        for member in packed.infolist():
            if not LIBRARY_UNUSED.match(member.filename):
                stored.writestr(member, packed.read(member.filename), zipfile.ZIP_STORED)
    numpy = {name: content for name, content in parts.NUMPY.files().items() if NUMPY_USED.fullmatch(name)}
    return {
        "pyodide.js": pyodide["pyodide.mjs"],
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "lock.json": json.dumps(json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}).encode(),
        "wasm.bin": gzipped(pyodide["pyodide.asm.wasm"]),
        "stdlib.bin": gzipped(library.getvalue()),
        "numpy.bin": archive(numpy),
    }


def ours(tables: Mapping[str, Table]) -> bytes:
    """The views come ready made, without their scenes, so that the worker reads no lesson and imports one scene."""
    found = sources("ridge_core") | sources("ridge_walkthrough") | sources("segno")
    for name, lesson in lessons().items():
        kinds = lesson.views, lesson.exercises
        bare = [{key: replace(view, scene=None) for key, view in views.items()} for views in kinds]  # type: ignore[arg-type]
        found[f"ridge_walkthrough/built/lessons/{name}"] = pickle.dumps(bare, 4)
    found["ridge_walkthrough/built/ahead"] = pickle.dumps({name: work() for name, work in ahead.WORKS.items()}, 4)
    return archive(found | {"ridge_walkthrough/built/tables": pickle.dumps(dict(tables), 4)})


def sources(package: str) -> dict[str, bytes]:
    root = Path(str(files(package)))
    paths = {path.relative_to(root).as_posix(): path for path in sorted(root.rglob("*.py"))}
    return {f"{package}/{name}": path.read_bytes() for name, path in paths.items() if OURS.fullmatch(name)}


def archive(contents: Mapping[str, bytes]) -> bytes:
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as tar:
        for name, content in contents.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return gzipped(packed.getvalue())


def gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)
