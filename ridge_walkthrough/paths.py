"""Where the site's files are: inside the package once installed, and beside it in a clone."""

import tomllib
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parent
SITE = PACKAGE / "_site" if (PACKAGE / "_site").is_dir() else PACKAGE.parent
ASSETS = SITE / "assets"


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / f"{name}.toml").read_text(encoding="utf-8-sig"))
