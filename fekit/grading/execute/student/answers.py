"""Try a notebook's answers on the grading inputs, and send the results to the grader."""

import os
import pickle
import random
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from json import dumps
from os import _exit, getpid
from typing import Any

import numpy as np

from fekit.checking.running import Attempt, run_answer
from fekit.checking.verdict import Status, Verdict
from fekit.grading.execute.student.channel import Channel
from fekit.grading.execute.student.protocol import MOST_CHECKS, Job, Moment, Place, Trial

_MISSING = object()


class Answers:
    """`step` is entered around each trial, and announces it. `names` are the notebook's."""

    def __init__(
        self, job: Job, channel: Channel, names: dict[str, Any], step: Callable[[Trial], Any]
    ) -> None:
        self._job, self._channel, self._names, self._step = job, channel, names, step
        self._checks: Counter[str] = Counter()
        self._first_outcomes: dict[tuple[str, Place], str] = {}
        self._is_running = False

    def accepts_check(self, exercise: object) -> bool:
        """Whether a check called here and now is one that the grader can be told of."""
        return (
            isinstance(exercise, str)
            and exercise in self._job.questions
            and self._checks[exercise] < MOST_CHECKS
            and not self._is_running
            and getpid() == self._channel.owner
            and threading.current_thread() is threading.main_thread()
        )

    def check(self, exercise: str, answer: Any, place: Place) -> Verdict:
        """Try `answer` in the notebook's own process, as `fekit.check` does in Jupyter."""
        self._checks[exercise] += 1
        trial = Trial(exercise, Moment.CHECK, place)
        if trial in self._job.left_out:
            return Verdict(exercise, Status.ERROR, "")
        with self._step(trial):
            has_own_name = answer is self._find(exercise)
            attempt = self._send_attempt(exercise, answer, has_own_name=has_own_name)
            reply = self._channel.receive()
        if has_own_name:
            self._first_outcomes[exercise, place] = dumps(attempt["outcomes"][0])
        return Verdict(exercise, Status(reply["status"]), "", credit=reply["credit"])

    def try_by_name(self, trial: Trial, isolate: bool) -> None:
        """Try whatever has the answer's name. With `isolate` it leaves no trace, if that can be."""
        with self._step(trial):
            answer = self._find(trial.exercise)
            if trial.moment is Moment.RECHECK:
                self._channel.send(changed=self._has_changed(trial, answer))
            elif answer is _MISSING:
                self._channel.send(missing=True)
            # A fork would lose the notebook's threads, which the answer may be counting on.
            elif isolate and self._job.may_fork and threading.active_count() == 1:
                self._send_from_a_fork(trial.exercise, answer)
            else:
                self._send_attempt(trial.exercise, answer)

    def _find(self, exercise: str) -> Any:
        return self._names.get(self._job.questions[exercise].name, _MISSING)

    def _has_changed(self, trial: Trial, answer: Any) -> bool:
        before = self._first_outcomes.get((trial.exercise, trial.place))
        if before is None:
            return False
        return before != dumps(self._run(trial.exercise, answer, cases=1)["outcomes"][0])

    def _send_from_a_fork(self, exercise: str, answer: Any) -> None:
        if child := os.fork():
            with suppress(ChildProcessError):  # the notebook may have set SIGCHLD to be ignored
                os.waitpid(child, 0)
            return
        try:
            self._channel.owner = getpid()
            self._send_attempt(exercise, answer, is_isolated=True)
        finally:
            _exit(0)

    def _send_attempt(self, exercise: str, answer: Any, **facts: bool) -> Attempt:
        attempt = self._run(exercise, answer)
        text = dumps(attempt)
        self._channel.send(attempt=facts)
        self._channel.send_line(text)
        return attempt

    def _run(self, exercise: str, answer: Any, cases: int | None = None) -> Attempt:
        scripts = pickle.loads(self._job.questions[exercise].scripts)[:cases]
        self._is_running = True
        try:
            with seeded():
                return run_answer(answer, scripts)
        finally:
            self._is_running = False


@contextmanager
def seeded() -> Iterator[None]:
    """Seed the global generators for a block, so that regrading gives the same marks."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    random.seed(0)
    np.random.seed(0)
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
