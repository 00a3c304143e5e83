"""One module per picture: state in, frame out. They import only numpy, ridge_core and the standard library."""

from importlib import import_module

from ridge_walkthrough.scenes.kit import Scene


def load(name: str) -> Scene:
    """The SCENE of the module with this name; "two-bowls" is two_bowls.py."""
    return import_module(f"{__name__}.{name.replace('-', '_')}").SCENE
