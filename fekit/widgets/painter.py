"""Turn a figure into PNG frames, repainting only the artists that move."""

import io
from collections.abc import Iterable
from typing import Any

import matplotlib
import seaborn as sns
from cycler import cycler
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

COLOURS: list[str] = sns.color_palette("colorblind").as_hex()
_DPI = 100


def house_style() -> Any:
    """A context in which explorers look the same whatever theme the notebook has set."""
    style = {
        **sns.axes_style("whitegrid"),
        **sns.plotting_context("notebook", font_scale=0.85),
        "axes.prop_cycle": cycler(color=COLOURS),
        "font.sans-serif": ["DejaVu Sans"],
        "grid.color": "0.9",
    }
    return matplotlib.rc_context(style)


def new_figure(size: tuple[float, float]) -> Figure:
    """A figure that pyplot does not know of, so that no cell shows it a second time."""
    return Figure(figsize=size, dpi=_DPI, layout="constrained", facecolor="white")


class Painter:
    """Paints the fixed parts of a figure once, and `moving` over them for each frame."""

    def __init__(self, figure: Figure, moving: Iterable[Artist]) -> None:
        self._canvas = FigureCanvasAgg(figure)
        self._moving = sorted(moving, key=lambda artist: artist.get_zorder())
        # Lay out once, with everything in place; a layout that shifted would tear the frame.
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        for artist in self._moving:
            artist.set_animated(True)
        # Axes ignore `animated` on their images, and a hidden title would be moved off the page.
        shown = [image for axes in figure.axes for image in axes.images if image.get_animated()]
        shown = [image for image in shown if image.get_visible()]
        for image in shown:
            image.set_visible(False)
        self._canvas.draw()
        self._background = self._canvas.copy_from_bbox(figure.bbox)
        for image in shown:
            image.set_visible(True)

    def paint(self) -> bytes:
        self._canvas.restore_region(self._background)
        for artist in self._moving:
            self._canvas.figure.draw_artist(artist)
        size = self._canvas.get_width_height()
        pixels = Image.frombytes("RGB", size, bytes(self._canvas.buffer_rgba()), "raw", "RGBX")
        png = io.BytesIO()
        pixels.save(png, "png", compress_level=1)
        return png.getvalue()
