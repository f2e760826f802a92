import pytest

from fekit.widgets import Choice, Explorer, Slider
from fekit.widgets.explorer import CACHED_FRAMES


class Dot(Explorer):
    controls = {
        "height": Slider("Height", range(CACHED_FRAMES + 5), start=1),
        "parity": Choice("Parity", lambda earlier: ["odd" if earlier["height"] % 2 else "even"]),
    }
    alt = "A dot."
    size = (1, 1)

    def draw(self, figure):
        self.calls = 0
        axes = figure.subplots()
        axes.set_axis_off()
        (self.dot,) = axes.plot([0], [0], "o")
        axes.set_ylim(0, 10)
        return [self.dot]

    def update(self, height, parity):
        self.calls += 1
        self.dot.set_ydata([10 / height])
        return f"<b>{height}</b> is {parity}"


@pytest.fixture
def dot():
    return Dot()


def test_the_bundle_has_the_view_a_picture_and_a_line(dot):
    bundle, metadata = dot._repr_mimebundle_()
    assert bundle["text/plain"] == "<b>1</b> is odd"
    assert bundle["image/png"].startswith("iVBOR")
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert metadata["image/png"]["alt"] == "A dot."
    assert "<b>" not in dot.caption.value


def test_a_choice_follows_the_control_before_it(dot):
    dot.widgets["height"].value = 2
    assert dot.readout.line.endswith("is even")


def test_an_error_shows_in_the_explorer_and_then_clears(dot):
    dot.widgets["height"].value = 0
    assert "ZeroDivisionError" in dot.caption.value
    dot.widgets["height"].value = 3
    assert "ZeroDivisionError" not in dot.caption.value


def test_frames_are_cached_within_a_bound(dot):
    slider = dot.widgets["height"]
    slider.value = 2
    calls = dot.calls
    slider.value = 1
    assert dot.calls == calls
    for height in range(2, CACHED_FRAMES + 5):
        slider.value = height
    calls = dot.calls
    slider.value = 1
    assert dot.calls == calls + 1
