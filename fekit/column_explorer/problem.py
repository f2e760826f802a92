"""What is predicted, from which rows, and how it is scored: the fixed part of the code shown."""

from collections.abc import Hashable
from contextlib import suppress

import numpy as np
import pandas as pd

from fekit.column_explorer.code import evaluate, reference, run
from fekit.errors import FekitError
from fekit.user_table import holds_classes, named_column, require_table, time_steps

FOLDS = 5
FEWEST_ROWS, MOST_ROWS, MOST_CLASSES = 20, 5000, 30
ENOUGH_OF_A_CLASS = 50
TIME_READERS = (
    "{}",
    "{}.cat.codes",
    "pd.to_numeric({}.astype(str))",
    "pd.to_datetime({}.astype(str), format='ISO8601', utc=True)",
    "pd.to_datetime({}.astype(str), utc=True)",
    "pd.to_datetime({}.astype(str), dayfirst=True, utc=True)",
)


class Problem:
    """`lines` is code that turns `data` into `rows`, `y` and `folds`; `notes` say what it drops."""

    def __init__(self, data: pd.DataFrame, target: Hashable, time: Hashable | None) -> None:
        require_table(data)
        answers = named_column(data, target, "target")
        self.data = self.rows = data.copy(deep=False)
        self.target, self.time = target, time
        self.target_place = list(data.columns).index(target)
        self.lines = ["rows = data"]
        self.notes: list[str] = []
        self._y = reference(data, self.target_place)
        self.classes = self._read_target(answers)
        when = None if time is None else self._read_time(time)
        if self.classes:
            self._drop_rare_classes()
        if len(self.rows) < FEWEST_ROWS:
            raise FekitError(
                f"Cross-validation needs {FEWEST_ROWS} usable rows or more, and data has "
                f"{len(self.rows)}. {' '.join(self.notes)}".strip()
            )
        if len(self.rows) > MOST_ROWS:
            self._sample()
        self.lines.append(f"y = {self._y}.astype({'str' if self.classes else 'float'})")
        levels = evaluate(self._y, rows=self.rows).nunique()
        if levels < 2:
            raise FekitError(f"target={target!r} has one value in the usable rows.")
        self.scoring, self.measure = "r2", "R²"
        if self.classes and levels == 2:
            self.scoring, self.measure = "roc_auc", "AUC"
        elif self.classes:
            self.scoring, self.measure = "balanced_accuracy", "balanced accuracy"
        self._add_folds(when)

    def _read_target(self, answers: pd.Series) -> bool:
        named = f"target={self.target!r}"
        if answers.dtype.kind in "mMc" or isinstance(answers.dtype, pd.PeriodDtype):
            raise FekitError(f"{named} holds {answers.dtype}. Convert it to numbers or classes.")
        usable = f"{self._y}.notna()"
        if answers.dtype.kind == "f" and np.isinf(answers).any():
            usable = f"np.isfinite({self._y}.astype(float))"
        self._keep(usable, "have no usable target")
        answers = evaluate(self._y, rows=self.rows)
        classes = holds_classes(answers)
        levels = (answers.astype(str) if classes else answers).nunique()
        if levels < 2:
            raise FekitError(f"{named} holds fewer than two different values.")
        if classes and levels > MOST_CLASSES:
            raise FekitError(
                f"{named} has {levels:,} classes, and the limit is {MOST_CLASSES}. If these are "
                "numbers stored as text, convert them with pd.to_numeric first."
            )
        return classes

    def _read_time(self, time: Hashable) -> str:
        time_steps(self.data, time)  # refuses times that cannot be read
        if time == self.target:
            raise FekitError("time and target must be different columns.")
        if time in self.data.columns:
            column = reference(self.data, list(self.data.columns).index(time))
        else:
            column = f"rows.index.get_level_values({self.data.index.names.index(time)}).to_series()"
        self._keep(f"{column}.notna().to_numpy()", "have no time")
        steps = time_steps(self.rows, time)
        for reader in TIME_READERS:
            when = f"pd.factorize({reader.format(column)}, sort=True)[0]"
            with suppress(AttributeError, TypeError, ValueError):
                if np.array_equal(evaluate(when, rows=self.rows), steps):
                    return when
        raise FekitError(f"Convert time={time!r} with pd.to_datetime first.")

    def _apply(self, line: str) -> None:
        self.lines.append(line)
        self.rows = run(line, rows=self.rows)["rows"]

    def _keep(self, condition: str, reason: str) -> None:
        if dropped := int((~evaluate(condition, rows=self.rows)).sum()):
            self._apply(f"rows = rows[{condition}]")
            self.notes.append(f"Left out: {dropped:,} of the rows, which {reason}.")

    def _drop_rare_classes(self) -> None:
        size = f"{self._y}.astype(str).pipe(lambda y: y.map(y.value_counts()))"
        self._keep(f"{size} >= {FOLDS}", f"are in classes of fewer than {FOLDS} rows")

    def _sample(self) -> None:
        total, how = len(self.rows), ""
        sizes = (
            evaluate(self._y, rows=self.rows).astype(str).value_counts() if self.classes else None
        )
        if sizes is not None and sizes.min() * MOST_ROWS / total < ENOUGH_OF_A_CLASS:
            each = MOST_ROWS // len(sizes)
            self._apply("rows = rows.sample(frac=1, random_state=0)")
            self._apply(f"rows = rows.groupby({self._y}.astype(str).to_numpy()).head({each})")
            how = f", at most {each:,} from each class so that rare ones stay"
        else:
            self._apply(f"rows = rows.sample({MOST_ROWS}, random_state=0)")
        self.notes.append(f"Uses a random sample of {len(self.rows):,} of {total:,} rows{how}.")

    def _add_folds(self, when: str | None) -> None:
        if when is None:
            splitter = "StratifiedKFold" if self.classes else "KFold"
            self.lines.append(f"folds = {splitter}({FOLDS}, shuffle=True, random_state=0)")
            return
        times = evaluate(when, rows=self.rows).max() + 1
        if times < 3:
            raise FekitError(f"Forward-only folds need three different values of {self.time!r}.")
        count = min(FOLDS, times - 1)
        self.lines += [
            f"step = {when}",
            "folds = [  # train on the past; rows of the same time stay together",
            "    (np.flatnonzero(np.isin(step, past)), np.flatnonzero(np.isin(step, ahead)))",
            f"    for past, ahead in TimeSeriesSplit({count}).split(np.unique(step))",
            "]",
        ]
