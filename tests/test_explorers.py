"""nbval never moves a control, so these tests do."""

import itertools
import re

import pytest

from tools.explorers import all_explorers

EXPLORERS = all_explorers()


def move(explorer, **settings):
    for name, value in settings.items():
        explorer.widgets[name].value = value
    assert explorer.error == "", settings
    assert explorer.readout.line
    assert not re.search(r"(?i)(?<![a-z])(nan|inf)(?![a-z])", explorer.readout.line)
    return explorer.image.value


@pytest.mark.parametrize("name", EXPLORERS)
def test_every_value_draws_and_every_control_matters(name):
    explorer = EXPLORERS[name]()
    assert explorer.alt
    start, first_frame = explorer.settings, explorer.image.value
    ends = {}
    for key, control in explorer.controls.items():
        values = control.options(start)
        frames = {move(explorer, **{key: value}) for value in values}
        assert len(frames) > 1, f"{key} changes nothing at the starting settings"
        move(explorer, **start)
        ends[key] = (values[0], values[-1])
    for corner in itertools.islice(itertools.product(*ends.values()), 16):
        move(explorer, **dict(zip(ends, corner, strict=True)))
    # Frames are cached, so a picture must not depend on the path that led to it.
    explorer._frame.cache_clear()
    assert move(explorer, **start) == first_frame
