"""The explorer class and its controls."""

from fekit.widgets.controls import Choice, Control, Slider, TextBox, Toggle
from fekit.widgets.explorer import Explorer, Readout
from fekit.widgets.painter import COLOURS

__all__ = ["COLOURS", "Choice", "Control", "Explorer", "Readout", "Slider", "TextBox", "Toggle"]
