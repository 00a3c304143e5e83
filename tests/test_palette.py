import itertools
import re
import tomllib

import numpy as np
import pytest

from ridge_walkthrough.paths import ASSETS, SITE

BLOCKS = (ASSETS / "css/1-theme.css").read_text(encoding="utf-8").split(":root")[1:]
THEMES = {
    theme: dict(re.findall(r"--(\w+): (#\w{6});", css)) for theme, css in zip(["light", "dark"], BLOCKS, strict=True)
}
# Machado, Oliveira and Fernandes (2009), at full severity: protanopia, deuteranopia and tritanopia.
BLINDNESSES = [
    [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
    [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.3039]],
]
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def linear(colour):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def lab(rgb):
    xyz = TO_XYZ @ rgb.clip(0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def palettes(theme):
    return [
        [THEMES[theme][name] for name in names]
        for names in (["data", "fee", "model", "ref"], [f"c{k}" for k in range(6)])
    ]


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("surface", ["paper", "tint"])
def test_every_colour_has_aa_contrast_as_text(theme, surface):
    for colour in itertools.chain(*palettes(theme), [THEMES[theme]["ink"], THEMES[theme]["link"]]):
        dark, light = sorted(TO_XYZ[1] @ linear(each) + 0.05 for each in (colour, THEMES[theme][surface]))
        assert light / dark >= 4.5, colour


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("vision", [np.eye(3), *BLINDNESSES])
def test_colours_stay_apart_under_colour_blindness(theme, vision):
    for palette in palettes(theme):
        for a, b in itertools.combinations(palette, 2):
            assert np.linalg.norm(lab(vision @ linear(a)) - lab(vision @ linear(b))) > 15, (a, b)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_streamlits_widgets_stand_on_our_surfaces(theme):
    theirs = tomllib.loads((SITE / ".streamlit/config.toml").read_text())["theme"][theme]
    names = {"paper": "background", "tint": "secondaryBackground", "ink": "text", "rule": "border", "link": "link"}
    assert {ours: theirs[f"{name}Color"] for ours, name in names.items()}.items() <= THEMES[theme].items()
