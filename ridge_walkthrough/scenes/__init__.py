"""One module per picture: state in, frame out. They import only numpy, ridge_core and the standard library."""

from importlib import import_module
from pkgutil import iter_modules

from ridge_walkthrough.scenes.kit import Scene


def names() -> list[str]:
    return [module.name.replace("_", "-") for module in iter_modules(__path__) if not module.ispkg]


def load(name: str) -> Scene:
    """The SCENE of the module with this name; "two-bowls" is two_bowls.py."""
    return import_module(f"{__name__}.{name.replace('-', '_')}").SCENE
