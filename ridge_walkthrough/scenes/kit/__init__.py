"""What scenes are made of: controls, panels of marks, words and numbers, and the frame that holds them."""

from ridge_walkthrough.scenes.kit.controls import Choice, Control, Points, Seed, Slider, State, Toggle
from ridge_walkthrough.scenes.kit.frame import Action, Frame, Notice, Readout, Scene
from ridge_walkthrough.scenes.kit.panel import Axis, Drive, Panel
from ridge_walkthrough.scenes.kit.solid import CAMERA, Solid
from ridge_walkthrough.scenes.kit.words import equation, fraction, num, pair, sig, signed, sub, term

__all__ = [
    "CAMERA",
    "Action",
    "Axis",
    "Choice",
    "Control",
    "Drive",
    "Frame",
    "Notice",
    "Panel",
    "Points",
    "Readout",
    "Scene",
    "Seed",
    "Slider",
    "Solid",
    "State",
    "Toggle",
    "equation",
    "fraction",
    "num",
    "pair",
    "sig",
    "signed",
    "sub",
    "term",
]
