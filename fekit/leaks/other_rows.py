"""Does a row's feature depend on rows that it should not see: later ones, or any others?

The proof is to take those rows away, or give them other values, and see the feature move.
"""

from collections.abc import Hashable
from contextlib import suppress

import numpy as np
import pandas as pd

from fekit.leaks.edits import ROUNDS, Scrambler, in_round, random_patterns, take_turns, with_column
from fekit.leaks.outputs import Change, Output
from fekit.leaks.report import ABSENT, Leak, show
from fekit.leaks.subjects import Subject

RANDOM_SPLITS = 8
MOST_LONE_ROWS = 12
SPREAD_CUTS = (0.5, 0.75, 0.25, 0.9, 0.1, 0.62, 0.37, 1.0, 0.0)
MOST_AIMED_CUTS = 20
MOST_EXTREME_CUTS = 4


class RowSearch:
    def __init__(
        self,
        subject: Subject,
        target: Hashable,
        time: Hashable,
        steps: np.ndarray | None,
        skip: set,
    ) -> None:
        self.subject, self.data, self.target, self.time = subject, subject.data, target, time
        self.kind = "other_rows" if time is None else "future"
        self.rng = np.random.default_rng(20_240_229)
        self.settled = set(skip) | subject.unrepeatable
        self.leaks: list[Leak] = []
        self.columns_vary = False
        self.completed = 0
        self.scrambler = Scrambler(self.data, target, time, steps)
        self.noise, self.loses_order = self._bound_to_position()
        # Removing rows moves these for an innocent reason, so they are tested by changing rows.
        self.shape_bound = subject.random | self.noise

    def _bound_to_position(self) -> tuple[set[Hashable], bool]:
        """Columns whose values stay in place when the rows are shuffled.

        Those that also ignore what the rows hold are seeded noise. Any other shows that the
        code sorts the rows and drops their index.
        """
        baseline = self.subject.baseline
        shuffled = self.subject.reordered(self.rng.permutation(len(self.data)))
        if shuffled is None or np.array_equal(baseline.rows, shuffled.rows):
            return set(), False
        in_place = set()
        for change in baseline.changes(shuffled):
            values, others = baseline.column(change.column), shuffled.column(change.column)
            if values.dtype == others.dtype == float and np.array_equal(values, others, True):
                moves = np.diff(values)
                if (moves < 0).any() and (moves > 0).any():  # a row counter is no noise
                    in_place.add(change.column)
        if not in_place:
            return set(), False
        everyone = np.ones(len(self.data), dtype=bool)
        scrambled = self.subject.run(self.scrambler.scrambled(everyone, keys_too=True))
        reading = {c.column for c in baseline.changes(scrambled)} if scrambled else in_place
        return (set(), True) if in_place & reading else (in_place, False)

    def without_time(self) -> list[Leak]:
        rows = self.subject.all_rows
        halves = [rows < len(rows) // 2, rows % 2 == 0]
        halves += [self.rng.permutation(halves[0]) for _ in range(RANDOM_SPLITS)]
        for half in halves:
            for kept in (half, ~half):
                self._keep_only(kept, kept, "the other half of the rows")
        # A mode or a median survives any halving, but not being computed from one row.
        anywhere = self.rng.choice(rows, 3, replace=False)
        for row in take_turns([anywhere, *self._gaps(), *self._extremes()], MOST_LONE_ROWS):
            self._keep_only(rows == row, rows == row, "all the other rows")
        return self.leaks

    def with_time(self, steps: np.ndarray) -> list[Leak]:
        self.shape_bound |= self._depends_on_tie_order(steps)
        last = int(steps.max()) - 1
        cuts = list(dict.fromkeys(round(share * last) for share in SPREAD_CUTS))
        if last < len(SPREAD_CUTS) + MOST_AIMED_CUTS:
            cuts += [cut for cut in range(last + 1) if cut not in cuts]
        for cut in cuts:
            self._cut(steps, cut)
        if len(cuts) <= last:
            # Changed keys regroup the rows and blur everything else, so they get their own pass.
            suspects = self._looking_ahead(steps, keys_too=False)
            if self.scrambler.has_keys:
                suspects += self._looking_ahead(steps, keys_too=True)
            queues = [steps[rows] for rows in (*suspects, *self._gaps())]
            queues = [queue[(queue >= 0) & (queue <= last)] for queue in queues]
            for cut in take_turns(queues, MOST_AIMED_CUTS):
                if cut not in cuts:
                    self._cut(steps, cut)
        # A mode can outlast the removal of later rows, and still follow their values.
        first_gaps = [steps[(steps >= 0) & c.isna().to_numpy()] for _, c in self.data.items()]
        early = [last // 4, *(min(int(gaps.min()), last) for gaps in first_gaps if len(gaps))]
        for cut in list(dict.fromkeys(early))[:MOST_EXTREME_CUTS]:
            for end, extreme in ((0, "lowest"), (-1, "highest")):
                table = self.scrambler.scrambled(steps > cut, end=end)
                description = f"{self._after(steps, cut)} were given the {extreme} values"
                self._experiment(table, None, (steps >= 0) & (steps <= cut), description)
        return self.leaks

    def _cut(self, steps: np.ndarray, cut: int) -> None:
        kept = steps <= cut
        self._keep_only(kept, kept & (steps >= 0), self._after(steps, cut))

    def _after(self, steps: np.ndarray, cut: int) -> str:
        if self.time in self.data.columns:
            times = self.data[self.time].array
        else:
            times = self.data.index.get_level_values(self.time)
        return f"the rows after {show(times[int(np.argmax(steps == cut))])}"

    def _keep_only(self, kept: np.ndarray, judged: np.ndarray, others: str) -> None:
        baseline, rows = self.subject.baseline, np.flatnonzero(kept)
        output = self._experiment(self.data, rows, judged, f"{others} were removed")
        complete = (
            output is not None and (output.places[baseline.rows] >= 0)[judged[baseline.rows]].all()
        )
        if complete and not self.shape_bound - self.settled:
            return
        for keys_too in (False, True):
            table = self.scrambler.scrambled(~kept, keys_too=keys_too)
            if keys_too and self.time in table.columns:
                table = self._postponed(table, ~kept)
            self._experiment(table, None, judged, f"{others} were given other values")

    def _postponed(self, table: pd.DataFrame, later: np.ndarray) -> pd.DataFrame:
        """Move later rows later still, which keeps their order in any sort."""
        times = table[self.time]
        with suppress(TypeError, ValueError, OverflowError):
            return with_column(
                table, self.time, times.mask(later, times + (times.max() - times.min()))
            )
        return table

    def _experiment(
        self, table: pd.DataFrame, rows: np.ndarray | None, judged: np.ndarray, description: str
    ) -> Output | None:
        baseline, output = self.subject.baseline, self.subject.run(table, rows)
        if output is None:
            return None
        self.completed += 1
        skip = self.settled if rows is None else self.settled | self.shape_bound
        changes = [*baseline.changes(output, judged, skip), *self._vanished(output, judged, skip)]
        if changes:
            # Chance that touches few rows can slip through the first repeats.
            again = [
                (baseline, self.subject.run(self.data)),
                (output, self.subject.run(table, rows)),
            ]
            flukes = {c.column for first, second in again if second for c in first.changes(second)}
            for change in changes:
                self.settled.add(change.column)
                if change.column not in flukes:
                    self._accuse(change, description)
        return output

    def _vanished(self, output: Output, judged: np.ndarray, skip: set) -> list[Change]:
        """Lost columns that held something. An indicator for a level that is gone held nothing."""
        baseline = self.subject.baseline
        lost = baseline.names.difference(output.names, sort=False)
        self.columns_vary |= len(lost) > 0
        changes = []
        for name in [] if baseline.is_sparse else lost:
            values = baseline.column(name)
            if name in skip or values.dtype != float or np.isin(values, (0, 1)).all():
                continue
            held = judged[baseline.rows] & (np.nan_to_num(values) != 0)
            if held.any():
                absent = np.full(1, ABSENT, dtype=object)
                changes.append(Change(name, baseline.rows[held][:1], values[held][:1], absent))
        return changes

    def _accuse(self, change: Change, experiment: str) -> None:
        clearest = 0
        if change.before.dtype == change.after.dtype == float:
            with np.errstate(all="ignore"):
                gaps = np.nan_to_num(abs(change.after - change.before), posinf=0)
            # The first of the large ones, so that rounding cannot decide which row is shown.
            clearest = int(np.argmax(gaps >= 0.9 * gaps.max()))
        label = self.data.index[change.rows[clearest]]
        values = change.before[clearest], change.after[clearest]
        self.leaks.append(Leak.of(self.kind, change.column, label, *values, experiment))

    def _gaps(self) -> list[np.ndarray]:
        """For each column, some rows with a missing value: the likeliest to be filled in."""
        gaps = [np.flatnonzero(column.isna()) for _, column in self.data.items()]
        return [
            np.append(rows[:1], self.rng.permutation(rows[1:])[:MOST_AIMED_CUTS]) for rows in gaps
        ]

    def _extremes(self) -> list[list[int]]:
        numbers = self.data.select_dtypes("number").items()
        return [[c.argmax(), c.argmin()] for _, c in numbers if c.notna().any()]

    def _depends_on_tie_order(self, steps: np.ndarray) -> set[Hashable]:
        """An unstable sort orders tied rows anew whenever the table's length changes."""
        if steps.max() + 1 == len(steps):
            return set()
        columns: set[Hashable] = set()
        for tie_break in (-self.subject.all_rows, self.rng.random(len(steps))):
            rows = np.empty_like(steps)
            rows[np.argsort(steps, kind="stable")] = np.lexsort((tie_break, steps))
            if output := self.subject.reordered(rows):
                columns |= {change.column for change in self.subject.baseline.changes(output)}
        return columns

    def _looking_ahead(self, steps: np.ndarray, keys_too: bool) -> list[np.ndarray]:
        """For each column, the rows likeliest to read a later row.

        Every time is changed in its own pattern of rounds, so the rounds in which a feature
        moves spell out which time it reads.
        """
        patterns = random_patterns(int(steps.max()) + 1, self.rng)
        own = patterns[steps]
        moved: dict[Hashable, np.ndarray] = {}
        for number in range(ROUNDS):
            table = self.scrambler.scrambled(in_round(own, number), keys_too=keys_too)
            output = self.subject.run(table)
            for change in (
                self.subject.baseline.changes(output, skip=self.settled) if output else ()
            ):
                if change.column not in moved:
                    moved[change.column] = np.zeros(len(steps), dtype=np.uint32)
                moved[change.column][change.rows] |= np.uint32(1 << number)
        by_pattern = np.argsort(patterns)
        queues = []
        for rounds in moved.values():
            rows = np.flatnonzero(rounds & ~own)
            seen, step = rounds[rows], steps[rows]
            found = np.searchsorted(patterns[by_pattern], seen).clip(max=len(patterns) - 1)
            source = by_pattern[found]
            reads_one = patterns[source] == seen
            # A feature that reads several times moves in all the rounds of each of them.
            covers_next = np.zeros(len(rows), dtype=bool)
            for ahead in (1, 2, 3):
                following = patterns[np.minimum(step + ahead, len(patterns) - 1)]
                covers_next |= seen & following == following
            score = np.where(covers_next, ROUNDS - np.bitwise_count(seen).astype(int), 0)
            score = np.where(reads_one, np.where(source > step, ROUNDS, -1), score)
            best = np.argsort(-score, kind="stable")[:MOST_AIMED_CUTS]
            # Where few rows read others at all, each of them deserves a look.
            least = 0 if len(rows) <= MOST_AIMED_CUTS else 1
            queues.append(rows[best[score[best] >= least]])
        return queues
