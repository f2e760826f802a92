"""Call the user's function or transformer on a copy of some rows, and line its result up."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone

from fekit.errors import FekitError
from fekit.leaks.chance import Folds, held_still
from fekit.leaks.estimators import feature_steps, transformed, with_honest_steps_frozen
from fekit.leaks.outputs import Output, plain_values

# Takes a table; returns the features and, if they carry none themselves, their names.
Compute = Callable[[pd.DataFrame], tuple[Any, Any]]


class Subject:
    """One way of computing features, with its result on the untouched table."""

    def __init__(self, compute: Compute, data: pd.DataFrame, tally: list[str | None]) -> None:
        self.compute, self.data, self.tally = compute, data, tally
        self.all_rows = np.arange(len(data))
        self._folds: Folds = {}
        self._relabel: bool | None = None  # decided when repeated labels first get in the way
        self._keeps_index: bool | None = None
        self.baseline = self._call(data, self.all_rows, 0)
        # Each call leaves an entry in the tally: None, or the error that it raised.
        tally.append(None)
        if len(self.baseline.rows) < len(data) and pd.api.types.is_integer_dtype(data.index):
            self._require_labels_kept()
        repeats = [self.run(data), self.run(data)]
        self.unrepeatable = self._moved_in(repeats)
        self.random = self.unrepeatable | self._moved_in([self.run(data, seed=1)])

    def _require_labels_kept(self) -> None:
        """With rows dropped, labels numbered afresh would pass for those of other rows."""
        moved = self.data.set_axis(self.data.index + len(self.data))
        self._call(moved, self.all_rows.copy(), 0)
        self.tally.append(None)

    def _moved_in(self, outputs: list[Output | None]) -> set[Hashable]:
        return {c.column for output in outputs if output for c in self.baseline.changes(output)}

    def run(
        self, table: pd.DataFrame, rows: np.ndarray | None = None, seed: int = 0
    ) -> Output | None:
        """Features of those `rows` of `table`, or None if the user's code refuses them."""
        try:
            part = table if rows is None else table.iloc[rows]
            output = self._call(part, self.all_rows if rows is None else rows, seed)
        except Exception as error:
            self.tally.append(type(error).__name__)
            return None
        self.tally.append(None)
        return output

    def reordered(self, rows: np.ndarray) -> Output | None:
        """Features of the rows in another order. Code may fairly insist on sorted rows."""
        output = self.run(self.data, rows)
        self.tally[-1] = None
        return output

    def _compute(self, table: pd.DataFrame, rows: np.ndarray, seed: int) -> tuple[Any, Any]:
        with held_still(seed, self._folds if rows is self.all_rows and not seed else {}):
            values, names = self.compute(table.copy())
        if isinstance(values, pd.Series):
            values = values.to_frame("feature" if values.name is None else values.name)
        return values, names

    def _call(self, table: pd.DataFrame, rows: np.ndarray, seed: int) -> Output:
        if self._relabel:
            table = table.set_axis(rows)
        values, names = self._compute(table, rows, seed)
        if isinstance(values, pd.DataFrame):
            if self._only_looks_reordered(values, table):
                return self._output(values, values.columns, rows)
            if not table.index.is_unique and not _same_order(values, table):
                if _is_renumbered(values):
                    return self._output(values, values.columns, rows[_by_position(values, table)])
                return self._call_with_unique_labels(table, values, rows, seed)
            return self._output(values, values.columns, rows[_positions(values, table)])
        if not sparse.issparse(values):
            if not isinstance(values, np.ndarray | list | pd.api.extensions.ExtensionArray):
                kind = "None" if values is None else f"a {type(values).__name__}"
                raise FekitError(f"features must return a DataFrame, but it returned {kind}.")
            values = pd.DataFrame(values)
        if names is None or len(names) != values.shape[1]:
            names = pd.RangeIndex(values.shape[1])
        return self._output(values, pd.Index(names), rows[_by_position(values, table)])

    def _only_looks_reordered(self, values: pd.DataFrame, table: pd.DataFrame) -> bool:
        """A shifted column can hold the same values in another order. Labels 0..n-1 cannot
        show whether the index was kept or made afresh, so try other labels, once."""
        if not (_is_renumbered(values) and values.index.equals(table.index)):
            return False
        if self._keeps_index is None and _reordered_column(values, table) is not None:
            self._keeps_index = False
            self.tally.append(None)
            with suppress(Exception):
                moved = table.set_axis(table.index + 1)
                result, _ = self._compute(moved, np.arange(len(table)), 0)
                self._keeps_index = result.index.equals(moved.index)
        return bool(self._keeps_index)

    def _call_with_unique_labels(
        self, table: pd.DataFrame, values: pd.DataFrame, rows: np.ndarray, seed: int
    ) -> Output:
        if self._relabel is None:
            self._relabel = False
            self.tally.append(None)
            with suppress(Exception):
                relabelled, _ = self._compute(table.set_axis(rows), rows, seed)
                self._relabel = relabelled.set_axis(values.index).equals(values)
            if self._relabel:
                return self._call(table, rows, seed)
        # The code reads the index, so it must stay. Equal labels are matched in their order.
        places = _numbered(table.index).get_indexer(_numbered(values.index))
        if (places < 0).any() or _reordered_column(values, table.iloc[places]) is not None:
            raise FekitError(
                "The index has repeated labels and features reorders or relabels the rows, so "
                "its results cannot be matched to them. Use data.reset_index()."
            )
        return self._output(values, values.columns, rows[places])

    def _output(self, values: Any, names: pd.Index, rows: np.ndarray) -> Output:
        if not len(names) or (len(rows) == 0 and not hasattr(self, "baseline")):
            raise FekitError("features returned an empty table, so there is nothing to test.")
        if not names.is_unique:
            names = pd.Index([f"{n} ({k + 1})" if k else n for n, k in _numbered(names)])
        return Output(values, names.to_flat_index(), rows, len(self.data))


def _numbered(labels: pd.Index) -> pd.MultiIndex:
    flat = labels.to_flat_index()
    codes = pd.Series(pd.factorize(flat)[0])
    return pd.MultiIndex.from_arrays([flat, codes.groupby(codes).cumcount()])


def _is_renumbered(values: pd.DataFrame) -> bool:
    return isinstance(values.index, pd.RangeIndex) and values.index.equals(
        pd.RangeIndex(len(values))
    )


def _same_order(values: pd.DataFrame, table: pd.DataFrame) -> bool:
    return values.index.equals(table.index) and _reordered_column(values, table) is None


def _reordered_column(values: pd.DataFrame, table: pd.DataFrame) -> Hashable | None:
    """A column that came through with the same values in another order, if there is one."""
    if not (values.columns.is_unique and table.columns.is_unique):
        return None
    for name in values.columns.intersection(table.columns):
        if values[name].dtype.kind in "iufM" and not values[name].array.equals(table[name].array):
            new, old = plain_values(values[name]), plain_values(table[name])
            if new.dtype != old.dtype or np.array_equal(new, old, equal_nan=True):
                continue
            if np.array_equal(np.sort(new), np.sort(old), equal_nan=True):
                return name
    return None


def _by_position(values: Any, table: pd.DataFrame) -> np.ndarray:
    if values.shape[0] != len(table):
        raise FekitError(
            f"features returned {values.shape[0]} rows for a table of {len(table)}, without "
            "the table's index. Keep the index, so that each result can be matched to its row."
        )
    if isinstance(values, pd.DataFrame) and (name := _reordered_column(values, table)) is not None:
        raise FekitError(
            f"features changed the order of the rows (see {name!r}) and dropped their index. "
            "Keep the index: leave out reset_index and ignore_index."
        )
    return np.arange(len(table))


def _positions(values: pd.DataFrame, table: pd.DataFrame) -> np.ndarray:
    if _is_renumbered(values) and len(values) == len(table):
        return _by_position(values, table)  # as after a merge
    if values.index.equals(table.index):
        return np.arange(len(table))
    index = values.index
    if index.nlevels > table.index.nlevels:  # groupby(...).rolling(...) puts its keys in front
        index = index.droplevel(list(range(index.nlevels - table.index.nlevels)))
    places = table.index.get_indexer(index)
    if (places < 0).any() or not index.is_unique:
        raise FekitError(
            "features must return one row for each row of the table, with the same index. "
            f"It returned {len(values)} rows for {len(table)}, with new or repeated labels. "
            "Leave out reset_index and ignore_index."
        )
    return places


def _failure(error: Exception) -> FekitError:
    if isinstance(error, FekitError):
        return error
    return FekitError(f"features fails on the untouched table: {type(error).__name__}: {error}")


def function_subject(function: Any, data: pd.DataFrame, tally: list[str | None]) -> Subject:
    try:
        return Subject(lambda table: (function(table), None), data, tally)
    except Exception as error:
        raise _failure(error) from error


def transformer_subjects(
    estimator: Any, data: pd.DataFrame, target: Hashable, time: Hashable, tally: list[str | None]
) -> tuple[Subject, Subject]:
    """The transformer as it is trained (`fit_transform`) and as it is used (`transform`)."""
    steps = feature_steps(estimator)
    if steps is None:
        raise FekitError(
            f"This {type(estimator).__name__} only predicts, so it has no features to test. "
            "Pass a transformer, or a pipeline with steps before its model."
        )
    # Most transformers expect a table without the target, and many cannot take a date.
    choices = [[target], *([[target, time]] if time in data.columns else []), []]
    errors = []
    for hidden in choices:
        try:
            return _fitted_subjects(steps, data, target, hidden, tally)
        except Exception as error:
            errors.append(error)
    raise _failure(errors[0]) from errors[0]


def _fitted_subjects(
    steps: Any, data: pd.DataFrame, target: Hashable, hidden: list, tally: list[str | None]
) -> tuple[Subject, Subject]:
    def train(model: Any, table: pd.DataFrame) -> tuple[Any, Any]:
        inputs, answers = table.drop(columns=hidden), table[target]
        if hasattr(model, "fit_transform"):
            return model.fit_transform(inputs, answers), _feature_names(model)
        model.fit(inputs, answers)
        return model.transform(inputs), _feature_names(model)

    fitted = clone(steps, safe=False)
    with held_still(0, {}):
        _, names = train(fitted, data.copy())
        answers = data[target] if hidden else None
        frozen = with_honest_steps_frozen(steps, fitted, lambda: data.drop(columns=hidden), answers)
    tally.append(None)
    return (
        Subject(lambda table: train(clone(frozen, safe=False), table), data, tally),
        Subject(
            lambda table: (transformed(fitted, table.drop(columns=hidden)), names), data, tally
        ),
    )


def _feature_names(model: Any) -> Any:
    try:
        return model.get_feature_names_out()
    except (AttributeError, TypeError, ValueError):
        return None
