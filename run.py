"""Set up a private environment in .venv if need be, then run the app or its tests.

python run.py [options of ridge-walkthrough]
python run.py test [options of pytest]
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def python(*arguments: str) -> None:
    """Run the environment's Python, and stop with its status if it fails."""
    if status := subprocess.call([PYTHON, *arguments], cwd=ROOT):
        sys.exit(status)


def install(requirements: str) -> None:
    """Do nothing, and so need no internet, if these very requirements have been installed before."""
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    wanted = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    receipt = VENV / f"installed-{requirements}"
    if not receipt.exists() or receipt.read_bytes() != wanted:
        print(f"Installing {requirements} into {VENV}", flush=True)
        python("-m", "pip", "install", "--quiet", "-r", requirements)
        receipt.write_bytes(wanted)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Ridge Walkthrough needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        if not shutil.which("chromium"):
            python("-m", "playwright", "install", "chromium")
        python("-m", "pytest", *arguments[1:])
    else:
        install("requirements.txt")
        python("-m", "ridge_walkthrough.hosts.streamlit.launcher", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
