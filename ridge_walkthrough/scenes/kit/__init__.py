"""What scenes are made of: controls, panels of marks, and the frame that holds them. Text is in kit.words."""

from ridge_walkthrough.scenes.kit.controls import Choice, Control, Points, Seed, Slider, State, Toggle
from ridge_walkthrough.scenes.kit.frame import Action, Frame, Notice, Readout, Scene
from ridge_walkthrough.scenes.kit.panel import Axis, Drive, Panel
from ridge_walkthrough.scenes.kit.solid import CAMERA, Solid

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
]
