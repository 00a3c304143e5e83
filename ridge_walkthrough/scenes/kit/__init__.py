"""What scenes are made of: controls, panels of marks, and the frame that holds them. Text is in kit.words."""

from ridge_walkthrough.scenes.kit.controls import Cells, Choice, Control, Points, Seed, Slider, State, Toggle, Trail
from ridge_walkthrough.scenes.kit.frame import Action, Frame, Readout, Scene
from ridge_walkthrough.scenes.kit.panel import Axis, Drive, Panel
from ridge_walkthrough.scenes.kit.solid import CAMERA, Solid
from ridge_walkthrough.scenes.kit.view import Picture, View

__all__ = [
    "CAMERA",
    "Action",
    "Axis",
    "Cells",
    "Choice",
    "Control",
    "Drive",
    "Frame",
    "Panel",
    "Picture",
    "Points",
    "Readout",
    "Scene",
    "Seed",
    "Slider",
    "Solid",
    "State",
    "Toggle",
    "Trail",
    "View",
]
