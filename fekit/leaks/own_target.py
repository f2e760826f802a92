"""Does a row's feature depend on that row's own target?

The proof is an experiment on one row: change its target alone, and its feature moves. Honest
lags and out-of-fold means pass that by construction. Changing many targets at once proves
nothing, but shows which rows are worth such an experiment.
"""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from fekit.leaks.edits import ROUNDS, in_round, random_patterns, take_turns
from fekit.leaks.outputs import Change, Output, deviation, plain_values
from fekit.leaks.report import FAINT, Leak, show
from fekit.leaks.subjects import Subject

MOST_SINGLE_ROWS = 16
MOST_TIPPING_SEARCHES = 2
# Longer than the usual windows, and a multiple of no usual season.
COMB_SPACING = 31
MOST_TRACKED_CELLS = 30_000_000
# In standard errors. Rows that depend on each other widen the spread, so it is set high.
BEYOND_CHANCE = 7


class Response:
    """How closely each row of one column follows the rounds in which its target changed."""

    def __init__(self, length: int) -> None:
        self.moved = np.zeros(length, dtype=np.uint32)
        self.total, self.squares, self.contrast = np.zeros((3, length), dtype=np.float32)
        self.moved_in_comb = np.zeros(length, dtype=bool)
        self._unit = 0.0

    def add(self, change: Change, number: int, changed: np.ndarray) -> None:
        size = np.ones(len(change.rows))
        if change.before.dtype == change.after.dtype == float:
            with np.errstate(all="ignore"):
                size = np.nan_to_num(change.after - change.before, nan=1, posinf=1, neginf=-1)
                self._unit = self._unit or float(abs(size).max())
                size = np.clip(size / self._unit, -1e9, 1e9)
        self.moved[change.rows] |= np.uint32(1 << number)
        self.total[change.rows] += size
        self.squares[change.rows] += size**2
        self.contrast[change.rows] += np.where(changed[change.rows], size, -size)

    def likeliest_rows(self, patterns: np.ndarray) -> np.ndarray:
        rows = np.flatnonzero(self.moved)
        variation = np.maximum(self.squares[rows] - self.total[rows] ** 2 / ROUNDS, 1e-30)
        correlation = abs(self.contrast[rows]) / np.sqrt(variation * ROUNDS)
        always_moved = self.moved[rows] & patterns[rows] == patterns[rows]
        score = np.minimum(correlation, 1).round(3) + always_moved + self.moved_in_comb[rows]
        return rows[np.argsort(-score, kind="stable")[:MOST_SINGLE_ROWS]]


class OwnTargetSearch:
    """`reacting` ends up with every column that reads any target, and `leaks` with the findings.

    `lost` columns never move, but are left out of the result when the targets change.
    """

    def __init__(self, subject: Subject, skip: set, is_fitted: bool) -> None:
        self.subject, self.target, self.is_fitted = subject, subject.bench.target, is_fitted
        self.levels = subject.targets
        self.rng = np.random.default_rng(20_240_229)
        self.settled = set(skip)
        self.leaks: dict[Hashable, Leak] = {}
        self.reacting: list[Hashable] = []
        self.lost: list[Hashable] = []
        self.completed = 0
        self.fitted_weights: list[Hashable] = []
        self._felt_one_row: set[Hashable] = set()

    def run(self, steps: np.ndarray | None) -> None:
        everyone, top = self.subject.all_rows, self.levels.count - 1
        # Each version of the target trips other thresholds.
        versions = [self.levels.distant(), self.rng.integers(top + 1, size=len(everyone))]
        versions += [np.full(len(everyone), top), np.zeros(len(everyone), dtype=int)]
        reacting: dict[Hashable, tuple[int, np.ndarray]] = {}
        refused, names = 0, self.subject.baseline.names
        kept = names
        for codes in versions:
            output = self._run(everyone, codes)
            refused += output is None
            kept = kept.intersection(output.names, sort=False) if output else kept
            for change in self._changes(output):
                most_moved = change.rows[np.argmax(self.subject.baseline.sizes(change))]
                reacting.setdefault(change.column, (most_moved, codes))
        self.lost = list(names.difference([*kept, *reacting, *self.settled], sort=False))
        if not reacting and refused < len(versions):
            return

        patterns = random_patterns(len(everyone), self.rng)
        responses = self._screen(patterns, versions[0])
        self.reacting = list({**reacting, **responses})
        anywhere = self.rng.choice(everyone, 3, replace=False)
        self._try_rows(list(anywhere), versions[0])
        if steps is not None and any(map(self._is_open, responses)):
            self._comb(steps, versions[0], responses)
        queues = {name: response.likeliest_rows(patterns) for name, response in responses.items()}
        self._try_likeliest(queues, set(anywhere), versions[0])
        self._try_thresholds(reacting)
        for name, response in responses.items():
            if name in self.subject.unrepeatable:
                self._judge_noisy(name, response, versions[0])

    def _try_likeliest(
        self, queues: dict[Hashable, np.ndarray], tried: set[int], codes: np.ndarray
    ) -> None:
        for _ in range(MOST_SINGLE_ROWS):
            waiting = [queue for name, queue in queues.items() if self._is_open(name)]
            rows = [row for row in take_turns(waiting, len(tried) + 1) if row not in tried][:1]
            self._try_rows(rows, codes)
            tried.update(rows)

    def _try_thresholds(self, reacting: dict[Hashable, tuple[int, np.ndarray]]) -> None:
        """`reacting` has each column's most moved row, and the targets that moved it."""
        for name, (moved, codes) in list(reacting.items())[:MOST_SINGLE_ROWS]:
            if self._is_open(name) and (name in self.leaks or name not in self._felt_one_row):
                self._try_rows([moved], codes)
        stepped = [n for n in reacting if self._is_open(n) and n not in self._felt_one_row]
        for name in stepped[:MOST_TIPPING_SEARCHES]:
            self._find_tipping_row(name, reacting[name][1])

    def _is_open(self, name: Hashable) -> bool:
        return name not in self.settled and name not in self.subject.unrepeatable

    def _run(self, rows: np.ndarray, codes: np.ndarray) -> Output | None:
        output = self.subject.run(self.subject.with_targets(rows, codes[rows]))
        self.completed += output is not None
        return output

    def _changes(self, output: Output | None) -> list[Change]:
        return list(self.subject.baseline.changes(output, skip=self.settled)) if output else []

    def _screen(self, patterns: np.ndarray, codes: np.ndarray) -> dict[Hashable, Response]:
        responses: dict[Hashable, Response] = {}
        room = max(MOST_TRACKED_CELLS // len(patterns), 10)
        for number in range(ROUNDS):
            changed = in_round(patterns, number)
            for change in self._changes(self._run(np.flatnonzero(changed), codes)):
                if change.column not in responses and len(responses) < room:
                    responses[change.column] = Response(len(patterns))
                if change.column in responses:
                    responses[change.column].add(change, number, changed)
        return responses

    def _comb(
        self, steps: np.ndarray, codes: np.ndarray, responses: dict[Hashable, Response]
    ) -> None:
        """Change times so far apart that an honest window at one holds none of the others."""
        for offset in range(min(COMB_SPACING, steps.max() + 1)):
            changed = steps % COMB_SPACING == offset
            for change in self._changes(self._run(np.flatnonzero(changed), codes)):
                if change.column in responses:
                    responses[change.column].moved_in_comb[change.rows[changed[change.rows]]] = True

    def _try_rows(self, rows: list[int], codes: np.ndarray) -> None:
        for row in rows:
            self._try_row(row, codes, np.array([], dtype=int), self.subject.baseline)

    def _try_row(self, row: int, codes: np.ndarray, others: np.ndarray, before: Output) -> None:
        """Change `row` on top of `others`, whose features are `before`."""
        after = self._run(np.append(others, row), codes)
        if after is None:
            return
        changes = list(before.changes(after, skip=self.settled | self.subject.unrepeatable))
        self._felt_one_row.update(change.column for change in changes)
        own = [change.column for change in changes if self._reaches(change, row)]
        if not own:
            return
        # Chance that touches few rows can slip through the first repeats.
        again = [
            (before, self._run(others, codes)),
            (after, self._run(np.append(others, row), codes)),
        ]
        flukes = {c.column for first, second in again if second for c in first.changes(second)}
        for name in own:
            if name in flukes:
                continue
            if self.is_fitted and all(self._weighs_inputs(o, name) for o in (before, after)):
                self.settled.add(name)
                self.fitted_weights.append(name)
            else:
                context = f", with {len(others):,} other targets changed in both runs"
                self._accuse(name, row, codes, before, after, context if len(others) else "")

    def _reaches(self, change: Change, row: int) -> bool:
        """Did `row` move? Adding its target to a sum and taking it out again leaves a trace."""
        own = change.rows == row
        if not own.any() or not change.before.dtype == change.after.dtype == float:
            return bool(own.any())
        with np.errstate(all="ignore"):
            sizes = abs(change.after - change.before)
        trace = 0.05 if str(self.levels.column.dtype).lower() == "float32" else 1e-7
        return not sizes[own][0] < trace * np.nan_to_num(sizes, posinf=0).max()

    def _find_tipping_row(self, name: Hashable, codes: np.ndarray) -> None:
        """A median or a rounded mean ignores most single rows, so find one that tips it."""
        order = np.argsort(self.levels.codes, kind="stable")
        still, moving, before = 0, len(order), self.subject.baseline
        for _ in range(ROUNDS):
            if moving - still == 1 or name in self.settled:
                break
            middle = (still + moving) // 2
            output = self._run(order[:middle], codes)
            if output is None:
                return
            if any(change.column == name for change in self._changes(output)):
                moving = middle
            else:
                still, before = middle, output
        self._try_row(order[still], codes, order[:still], before)

    def _judge_noisy(self, name: Hashable, response: Response, codes: np.ndarray) -> None:
        """Noise that cannot be seeded hides one row's response, but not that of all rows."""
        push = response.contrast.astype(float) * np.sign(codes - self.levels.codes)
        if abs(push.sum()) <= BEYOND_CHANCE * np.sqrt((push**2).sum()):
            return
        row = int(np.argmax(push * np.sign(push.sum())))
        after = self._run(np.array([row]), codes)
        if after and name in after.names and after.places[row] >= 0:
            context = " (the column is noisy, but follows the target over many rows)"
            self._accuse(name, row, codes, self.subject.baseline, after, context)

    def _weighs_inputs(self, output: Output, name: Hashable) -> bool:
        """Is the column one input, or a weighted sum of inputs, as from a selector or a line?"""
        values = output.column(name)[:2000]
        table = self.subject.data.drop(columns=[self.target]).iloc[output.rows[:2000]]
        inputs = [plain_values(column) for _, column in table.items()]
        inputs = [column for column in inputs if column.dtype == float]
        if values.dtype != float or not inputs:
            return False
        if any(np.array_equal(column, values, equal_nan=True) for column in inputs):
            return True
        design = np.column_stack([np.ones(len(values)), *filter(_is_finite, inputs)])
        # With no more distinct values than weights, a table of target means would fit too.
        if not _is_finite(values) or len(pd.unique(values)) <= 2 * design.shape[1]:
            return False
        residuals = values - design @ np.linalg.lstsq(design, values)[0]
        return bool(abs(residuals).max() <= 1e-7 * values.std())

    def _accuse(
        self, name: Hashable, row: int, codes: np.ndarray, old: Output, new: Output, context: str
    ) -> None:
        changed = self.levels.edited(np.array([row]), codes[row]).iloc[row]
        experiment = (
            f"its own {self.target} was changed from {show(self.levels.column.iloc[row])} "
            f"to {show(changed)}{context}"
        )
        label = self.subject.data.index[row]
        before, after = (output.column(name)[output.places[[row]]] for output in (old, new))
        size = old.sizes(Change(name, np.array([row]), before, after))[0]
        if before.dtype == float and np.isfinite([*before, *after]).all():
            size /= self._target_move(row, codes[row])
        leak = Leak("own_target", name, label, before[0], after[0], experiment, min(size, 1.0))
        # A faint leak in most rows may hide a large one in a few, so the search goes on.
        if name not in self.leaks or leak.size > 2 * self.leaks[name].size:
            self.leaks[name] = leak
        if self.leaks[name].size >= FAINT:
            self.settled.add(name)

    def _target_move(self, row: int, code: int) -> float:
        """How far a row's target was changed, in the target's standard deviations."""
        old = plain_values(self.levels.column)
        new = plain_values(self.levels.edited(np.array([row]), code))[row]
        if old.dtype != float:
            return 2.0  # as from one of two equal classes to the other
        move = abs(new - old[row]) / deviation(old)
        return float(move) if np.isfinite(move) and move else 1.0


def _is_finite(values: np.ndarray) -> bool:
    return bool(np.isfinite(values).all())
