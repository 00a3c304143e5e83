"""Where the site's files are: inside the package once installed, and beside it in a clone."""

from pathlib import Path

PACKAGE = Path(__file__).parent
SITE = PACKAGE / "_site" if (PACKAGE / "_site").is_dir() else PACKAGE.parent
ASSETS = SITE / "assets"
