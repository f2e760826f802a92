"""Keep what `%debug` needs in order to open in a learner's own frame after a failed check."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType, TracebackType
from typing import Any

from fekit.checking.own_code import is_own_frame


class WrongResult(Exception):
    """Stands for a failure that raised nothing. The debugger opens where the answer returned."""


class Witness:
    """Watches an answer run on one case."""

    def __init__(self, answer: Any) -> None:
        self._answer = answer
        self._frames: list[tuple[FrameType, int, int]] = []
        self._returned_from: FrameType | None = None
        self._error: BaseException | None = None

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Note the first frame of the learner's that a call enters. Its variables outlive it."""
        is_free = sys.getprofile() is None
        if is_free:
            sys.setprofile(self._on_event)
        try:
            yield
        finally:
            if is_free:
                sys.setprofile(None)

    def saw(self, error: BaseException) -> None:
        self._error, step = error, error.__traceback__
        while step:
            if is_own_frame(step.tb_frame, self._answer):
                self._frames.append((step.tb_frame, step.tb_lasti, step.tb_lineno))
            step = step.tb_next

    def offer_to_debugger(self) -> bool:
        """Make the learner's frames the latest traceback. False if there are none."""
        frames, last = self._frames, self._returned_from
        if not frames and last:
            frames = [(last, last.f_lasti, last.f_lineno)]
        traceback = None
        for frame in reversed(frames):
            traceback = TracebackType(traceback, *frame)
        if traceback is None:
            return False
        error = (self._error or WrongResult()).with_traceback(traceback)
        error.__cause__ = error.__context__ = None
        latest = {"type": type(error), "value": error, "exc": error, "traceback": traceback}
        vars(sys).update({f"last_{name}": value for name, value in latest.items()})
        return True

    def _on_event(self, frame: FrameType, event: str, _argument: Any) -> None:
        if event == "call" and is_own_frame(frame, self._answer):
            self._returned_from = frame
            sys.setprofile(None)
