"""An explorer's controls. Each has a finite list of values, so a test can visit them all."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import ipywidgets
import numpy as np


class Control:
    """A labelled choice among `values`, at `start` or else the first of them."""

    def __init__(self, label: str, values: Iterable[Any], start: Any = None) -> None:
        self.label = label
        self.values = [item.item() if isinstance(item, np.generic) else item for item in values]
        self.start = start

    def options(self, earlier: Mapping[str, Any]) -> list[Any]:
        """The values on offer, given the settings of the controls before this one."""
        return self.values

    def widget(self, earlier: Mapping[str, Any]) -> ipywidgets.ValueWidget:
        options = self.options(earlier)
        widget = self._build(options, options[0] if self.start is None else self.start)
        widget.description = self.label
        widget.style.description_width = "initial"
        widget.layout.margin = "2px 16px 2px 0"
        return widget

    def _build(self, options: list[Any], start: Any) -> ipywidgets.ValueWidget:
        raise NotImplementedError


class Slider(Control):
    """Ordered values, usually numbers."""

    def _build(self, options: list[Any], start: Any) -> ipywidgets.ValueWidget:
        labelled = [
            (f"{item:g}" if isinstance(item, float) else str(item), item) for item in options
        ]
        # The label shares this width, and must not squeeze the track.
        layout = {"width": f"{20 + len(self.label) // 2}em", "max_width": "100%"}
        return ipywidgets.SelectionSlider(options=labelled, value=start, layout=layout)


class Choice(Control):
    """A drop-down list. Given a function of the earlier controls' settings, it follows them."""

    def __init__(
        self,
        label: str,
        values: Iterable[Any] | Callable[[Mapping[str, Any]], Iterable[Any]],
        start: Any = None,
    ) -> None:
        self.follow = values if callable(values) else None
        super().__init__(label, () if callable(values) else values, start)

    def options(self, earlier: Mapping[str, Any]) -> list[Any]:
        return list(self.follow(earlier)) if self.follow else self.values

    def _build(self, options: list[Any], start: Any) -> ipywidgets.ValueWidget:
        return ipywidgets.Dropdown(options=options, value=start, layout={"width": "max-content"})


class Toggle(Control):
    """On or off."""

    def __init__(self, label: str, start: bool = False) -> None:
        super().__init__(label, [False, True], start)

    def _build(self, options: list[Any], start: Any) -> ipywidgets.ValueWidget:
        return ipywidgets.Checkbox(value=start, indent=False, layout={"width": "max-content"})


class TextBox(Control):
    """Free text. The values are examples: the first is shown, and tests type them all."""

    def _build(self, options: list[Any], start: Any) -> ipywidgets.ValueWidget:
        return ipywidgets.Text(value=start, layout={"width": "46em", "max_width": "100%"})
