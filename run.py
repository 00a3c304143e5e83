"""Set up a private environment in .venv if need be, then run the app, build the static site or run the tests.

python run.py [options of ridge-walkthrough]
python run.py build DIR [options of ridge-walkthrough build]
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


def python(*arguments: str, cwd: Path | None = ROOT) -> None:
    """Run the environment's Python, and stop with its status if it fails."""
    if status := subprocess.call([PYTHON, *arguments], cwd=cwd):
        sys.exit(status)


def is_whole() -> bool:
    """An interrupted set-up leaves no pip, and a Python that has been upgraded or moved leaves a dead link."""
    try:
        return subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False


def install(requirements: str) -> None:
    """Do nothing, and so need no internet, if these very requirements have been installed before."""
    if not is_whole():
        try:
            venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=True)  # linked, as by python -m venv
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Could not set up {VENV}: {error}\nOn Debian or Ubuntu, install python3-venv first.")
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
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the tests run side by side
        python("-m", "pytest", "--numprocesses=3", "--dist=worksteal", *arguments[1:])
    else:
        install("requirements.txt")
        os.environ["PYTHONPATH"] = str(ROOT)  # so that paths in the arguments are from where the user stands
        python("-P", "-m", "ridge_walkthrough.hosts.command", *arguments, cwd=None)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
