"""Does a row's feature read the targets of other rows before they are known?

The proof is to change the targets that are still unknown at one time, and see a feature of
that time move.
"""

from collections.abc import Hashable

import numpy as np

from fekit.leaks.edits import ROUNDS, Levels, in_round, random_patterns, take_turns, with_column
from fekit.leaks.outputs import Output
from fekit.leaks.own_target import Response
from fekit.leaks.report import Leak
from fekit.leaks.subjects import Subject
from fekit.leaks.timeline import Timeline

SPREAD = (0.5, 0.75, 0.25, 1.0, 0.9, 0.1, 0.62, 0.37, 0.0)
MOST_AIMED_STEPS = 20


class UnknownTargetSearch:
    """Watches `columns`, which read some target but not that of their own row."""

    def __init__(self, subject: Subject, timeline: Timeline, columns: set[Hashable]) -> None:
        self.subject, self.timeline, self.steps = subject, timeline, timeline.steps
        self.target = subject.bench.target
        self.levels = subject.targets
        self.rng = np.random.default_rng(20_240_229)
        self.waiting = set(columns)
        self.leaks: dict[Hashable, Leak] = {}

    def in_fit(self) -> None:
        """A fitted step must not hand training rows the targets of later ones."""
        for step in _spread(np.arange(self.timeline.last)):
            if self.waiting:
                which = f"the targets after {self.timeline.label(step)} were changed"
                judged = (self.steps >= 0) & (self.steps <= step)
                self._judge(self._run(self.steps > step), judged, "later_targets", which)

    def in_table(self, hints: list[np.ndarray]) -> None:
        """`hints` are rows that are likely to read others of their own time."""
        rows_until = np.append(0, np.cumsum(np.bincount(self.steps[self.steps >= 0])))
        unknown = rows_until[1:] - rows_until[self.timeline.first_unknown]
        crowded = np.flatnonzero(unknown > 1)
        few = len(crowded) <= len(SPREAD) + MOST_AIMED_STEPS
        tried = list(dict.fromkeys([*_spread(crowded), *crowded[: len(crowded) * few]]))
        for step in tried:
            self._try_step(step)
        if few or not self.waiting:
            return
        densest = crowded[np.argsort(-unknown[crowded], kind="stable")[:3]]
        hints = [self.rng.permutation(rows)[:MOST_AIMED_STEPS] for rows in hints]
        queues = [*self._screen(), *(self.steps[rows] for rows in hints), densest]
        queues = [queue[np.isin(queue, crowded) & ~np.isin(queue, tried)] for queue in queues]
        for step in take_turns(queues, MOST_AIMED_STEPS):
            self._try_step(step)

    def in_side_tables(self, columns: set[Hashable]) -> None:
        """A side table that has a column of the target's name holds targets too."""
        self.waiting = columns - set(self.leaks)
        for name, side in self.subject.bench.sides.items():
            if side.reached is None or side.known_from is None or self.target not in side.data:
                continue
            levels = Levels(side.data[self.target])
            for step in _spread(np.arange(self.timeline.last + 1)):
                first = self.timeline.first_unknown[step]
                rows = np.flatnonzero((side.reached >= first) & (side.known_from <= step))
                if len(rows) and self.waiting:
                    column = levels.edited(rows, levels.distant()[rows])
                    sides = {name: with_column(side.data, self.target, column)}
                    output = self.subject.run(self.subject.data, sides=sides)
                    which = self._describe(step, f" in {name!r}")
                    self._judge(output, self.timeline.unknown_at(step), "unknown_targets", which)

    def _try_step(self, step: int) -> None:
        unknown = self.timeline.unknown_at(step)
        # A mean of the others can stay put when all of them change, so each is also set high.
        for codes in (self.levels.distant(), np.full(len(unknown), self.levels.count - 1)):
            if self.waiting:
                output = self._run(unknown, codes)
                self._judge(output, unknown, "unknown_targets", self._describe(step))

    def _describe(self, step: int, where: str = "") -> str:
        first, last = map(self.timeline.label, (self.timeline.first_unknown[step], step))
        name = self.timeline.name
        period = f"of {name} {last}" if first == last else f"from {name} {first} to {last}"
        return f"the targets {period}{where} were changed"

    def _run(self, changed: np.ndarray, codes: np.ndarray | None = None) -> Output | None:
        codes = self.levels.distant() if codes is None else codes
        return self.subject.run(self.subject.with_targets(np.flatnonzero(changed), codes[changed]))

    def _judge(self, output: Output | None, rows: np.ndarray, cause: str, experiment: str) -> None:
        for change in self.subject.baseline.changes(output, rows) if output else ():
            if change.column in self.waiting:
                self.waiting.remove(change.column)
                self.leaks[change.column] = self.subject.leak(cause, change, experiment)

    def _screen(self) -> list[np.ndarray]:
        """For each column, the steps of the rows that follow the targets of their own period.

        Within a period, no target is known to any other row.
        """
        periods, start = np.zeros(self.timeline.last + 1, dtype=int), 0
        for step, first in enumerate(self.timeline.first_unknown):
            start = step if first > start else start
            periods[step] = start
        patterns = random_patterns(len(periods), self.rng)[periods[self.steps]]
        responses: dict[Hashable, Response] = {}
        for number in range(ROUNDS):
            changed = in_round(patterns, number)
            output = self._run(changed)
            for change in self.subject.baseline.changes(output) if output else ():
                if change.column in self.waiting:
                    if change.column not in responses:
                        responses[change.column] = Response(len(patterns))
                    responses[change.column].add(change, number, changed)
        ends = np.searchsorted(periods, periods, side="right") - 1
        return [ends[self.steps[each.likeliest_rows(patterns)]] for each in responses.values()]


def _spread(steps: np.ndarray) -> list[int]:
    places = [round(share * (len(steps) - 1)) for share in SPREAD] if len(steps) else []
    return list(dict.fromkeys(int(steps[place]) for place in places))
