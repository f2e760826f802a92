"""Chapter 4: categories."""

import functools
from typing import Any

import numpy as np
import pandas as pd

from fekit.checking import Case, Exercise, shuffled_index
from fekit.datasets import load

SCALES = [
    ["low", "medium", "high", "extreme"],
    ["poor", "fair", "good", "excellent"],
    ["never", "rarely", "sometimes", "often", "always"],
    ["S", "M", "L", "XL"],
]
PETS = ["cat", "dog", "ferret", "gecko", "hamster", "parrot", "rabbit", "snake"]


def _labels(rng: np.random.Generator, values: Any, name: str) -> pd.Series:
    return pd.Series(list(values), shuffled_index(rng, len(values)), name=name)


def _graded_values(rng: np.random.Generator) -> Case:
    order = SCALES[rng.integers(len(SCALES))]
    # One grade never occurs, and the highest comes first: no order can be read off the values.
    present = [grade for grade in order if grade != order[1]]
    values = [order[-1], *rng.permutation([*present, *rng.choice(present, 4)]).tolist()]
    return Case(values=_labels(rng, values, "grade"), order=list(order))


ordinal = Exercise(
    id="categorical.ordinal",
    name="ordinal",
    starter="""
        def ordinal(values, order):
            # Your code here.
            ...
    """,
    inputs=_graded_values,
    hints=[
        "Only `order` knows the right codes. Can you turn it into a look-up table?",
        "`enumerate(order)` pairs each level with its position. Put those in a dictionary, and "
        "pass it to `values.map`.",
    ],
)


@ordinal.reference
def _ordinal(values: pd.Series, order: list[str]) -> pd.Series:
    return values.map(order.index)


@ordinal.mistake(
    "These codes follow the alphabet, as every encoder's do until it is given the order.",
    only_present=[True, False],
)
def _alphabetical(values: pd.Series, order: list[str], only_present: bool) -> pd.Series:
    return _ordinal(values, sorted(set(values) if only_present else order))


@ordinal.mistake("These codes follow the order in which the levels first appear, not `order`.")
def _by_appearance(values: pd.Series, order: list[str]) -> pd.Series:
    return _ordinal(values, list(values.unique()))


@ordinal.mistake("The order is right, but these count from 1. The lowest level is 0.")
def _from_one(values: pd.Series, order: list[str]) -> pd.Series:
    return _ordinal(values, order) + 1


@ordinal.mistake(
    "A level that is absent from these values has been skipped, so the same grade would get "
    "different codes in different batches. Number `order` itself."
)
def _skips_absent(values: pd.Series, order: list[str]) -> pd.Series:
    return _ordinal(values, [level for level in order if level in set(values)])


def _pets_old_and_new(rng: np.random.Generator) -> Case:
    chosen = rng.choice(PETS, rng.integers(4, 6), replace=False).tolist()
    stranger, known = chosen[0], sorted(chosen[1:])
    # By the alphabet, by frequency and by first appearance, the levels come in three orders.
    train = [*known[1:], known[0], *rng.permutation([known[-1]] * 3 + [known[1]]).tolist()]
    test = rng.permutation([stranger, known[0], known[0], known[-1], known[-1]]).tolist()
    return Case(train=_labels(rng, train, "pet"), test=_labels(rng, test, "pet"))


one_hot = Exercise(
    id="categorical.one_hot",
    name="one_hot",
    starter="""
        def one_hot(train, test):
            # Your code here.
            ...
    """,
    inputs=_pets_old_and_new,
    named_columns=True,
    points=2,
    hints=[
        "`train` decides which columns exist, and `test` supplies the rows. What should the "
        "column for one level contain?",
        "`test == level` is one indicator column. Make one for each of `train.unique()`, and "
        "collect them in a frame.",
    ],
)


def _indicators(values: pd.Series, levels: Any) -> pd.DataFrame:
    return pd.DataFrame({level: values == level for level in sorted(set(levels))})


@one_hot.reference
def _one_hot(train: pd.Series, test: pd.Series) -> pd.DataFrame:
    return _indicators(test, train)


@one_hot.mistake(
    "The columns are the levels of `test`, so they would change with every batch. They must be "
    "the levels of `train`, even those that `test` lacks."
)
def _own_levels(train: pd.Series, test: pd.Series) -> pd.DataFrame:
    return _indicators(test, test)


@one_hot.mistake(
    "The unseen level has a column, so the levels came from both Series. A fitted model has no "
    "coefficient for it: that row should be all zeros."
)
def _levels_of_both(train: pd.Series, test: pd.Series) -> pd.DataFrame:
    return _indicators(test, [*train, *test])


@one_hot.mistake(
    "The first level has been dropped, so an unseen level looks exactly like it. Keep a column "
    "for every level of `train`."
)
def _drops_first(train: pd.Series, test: pd.Series) -> pd.DataFrame:
    return _one_hot(train, test).iloc[:, 1:]


@one_hot.mistake(
    "The indicators are right but sit under the wrong names. An encoder sorts its levels, while "
    "`unique()` and `value_counts()` do not. Take the names from the encoder's `categories_`.",
    by_frequency=[False, True],
)
def _mislabelled(train: pd.Series, test: pd.Series, by_frequency: bool) -> pd.DataFrame:
    names = train.value_counts().index if by_frequency else train.unique()
    return _one_hot(train, test).set_axis(list(names), axis="columns")


@one_hot.mistake(
    "Levels that `test` lacks have columns of NaN. No row has that level, so they should be 0."
)
def _gaps_for_absent(train: pd.Series, test: pd.Series) -> pd.DataFrame:
    return _indicators(test, test).reindex(columns=train.unique())


def _shuffled_bills(rng: np.random.Generator) -> Case:
    days = ["Sun", "Thur", "Sat", *rng.permutation(["Sun", "Sun", "Thur", "Fri"]).tolist()]
    index = pd.Index(np.roll(np.arange(len(days)), rng.integers(1, len(days))))
    bills = pd.DataFrame({"total_bill": rng.uniform(8, 45, len(days)).round(2), "day": days}, index)
    return Case(bills=bills)


attach = Exercise(
    id="categorical.attach",
    name="with_day_columns",
    starter="""
        def with_day_columns(bills):
            encoder = OneHotEncoder(sparse_output=False)
            indicators = encoder.fit_transform(bills[["day"]])
            days = pd.DataFrame(indicators, columns=bills["day"].unique())
            return bills.drop(columns="day").join(days)
    """,
    inputs=_shuffled_bills,
    named_columns=True,
    points=2,
    hints=[
        "Compare the result with `bills`, row by row. An array has neither column names nor row "
        "labels, and this code gets both wrong when it puts them back.",
        "The names are in `encoder.categories_[0]`, and the row labels in `bills.index`.",
    ],
)


def _attached(bills: pd.DataFrame, days: pd.DataFrame) -> pd.DataFrame:
    return bills.drop(columns="day").join(days)


@attach.reference
def _with_day_columns(bills: pd.DataFrame) -> pd.DataFrame:
    return _attached(bills, _indicators(bills["day"], bills["day"]))


@attach.mistake(
    "The names are right now, but each bill has another bill's day. The new frame's rows are "
    "numbered from 0, and `join` matches by label: give it `bills.index`."
)
def _renumbered(bills: pd.DataFrame) -> pd.DataFrame:
    return _attached(bills, _indicators(bills["day"], bills["day"]).reset_index(drop=True))


@attach.mistake(
    "The rows line up now, but the days are under the wrong names. `unique()` lists them as they "
    "first appear, and the encoder sorts them."
)
def _named_by_appearance(bills: pd.DataFrame) -> pd.DataFrame:
    days = _indicators(bills["day"], bills["day"])
    return _attached(bills, days.set_axis(list(bills["day"].unique()), axis="columns"))


@attach.mistake(
    "The days match the bills, but the rows have been renumbered, so the result no longer lines "
    "up with `bills` or with its target. Keep the index of `bills`."
)
def _resets_both(bills: pd.DataFrame) -> pd.DataFrame:
    return _with_day_columns(bills.reset_index(drop=True))


@functools.cache
def _neighbourhoods() -> list[str]:
    return sorted(load("ames")["Neighborhood"].unique())


def _common_and_rare_places(rng: np.random.Generator) -> Case:
    minimum = int(rng.integers(3, 6))
    common, on_the_line, just_under, rare, unseen = rng.choice(_neighbourhoods(), 5, False).tolist()
    counts = {common: minimum + 2, on_the_line: minimum, just_under: minimum - 1, rare: 1}
    train = [place for place, count in counts.items() for _ in range(count)]
    test = [common, on_the_line, just_under, unseen, *[rare] * minimum]
    train_places, test_places = (
        _labels(rng, rng.permutation(places).tolist(), "Neighborhood") for places in (train, test)
    )
    return Case(train=train_places, test=test_places, minimum=minimum)


pool_rare = Exercise(
    id="categorical.pool_rare",
    name="pool_rare",
    starter="""
        def pool_rare(train, test, minimum):
            # Your code here.
            ...
    """,
    inputs=_common_and_rare_places,
    points=2,
    hints=[
        "Make a list of the levels to keep, rather than of those to replace. Which of the two "
        "lists also deals with a level that you have never seen?",
        "Filter `train.value_counts()`, then use `test.where(test.isin(keep), ...)`.",
    ],
)


@pool_rare.reference
def _pool_rare(train: pd.Series, test: pd.Series, minimum: int) -> pd.Series:
    return test.where(test.map(train.value_counts()) >= minimum, "other")


@pool_rare.mistake(
    "The levels are counted in `test`. Whether the model has a column for a level was settled by "
    "`train`."
)
def _counts_test(train: pd.Series, test: pd.Series, minimum: int) -> pd.Series:
    return _pool_rare(test, test, minimum)


@pool_rare.mistake("A level with exactly `minimum` training rows has been pooled. It should stay.")
def _strictly_more(train: pd.Series, test: pd.Series, minimum: int) -> pd.Series:
    return _pool_rare(train, test, minimum + 1)


@pool_rare.mistake(
    "The rare levels are pooled, but one that `train` never had has slipped through. It is the "
    "rarest of all: list the levels to keep, not the levels to replace."
)
def _lets_unseen_through(train: pd.Series, test: pd.Series, minimum: int) -> pd.Series:
    return test.mask(test.map(train.value_counts()) < minimum, "other")


thermometer = Exercise(
    id="categorical.thermometer",
    name="step_columns",
    starter="""
        def step_columns(values, order):
            # Your code here.
            ...
    """,
    inputs=_graded_values,
    points=3,
    hints=[
        "A prediction is the intercept plus the coefficients of the columns that are 1. An "
        "excellent kitchen has climbed every step. Which columns must be 1 for it?",
        "Give each level except the lowest a column that asks: is the value at least this level?",
    ],
)


@thermometer.reference
def _steps(values: pd.Series, order: list[str]) -> pd.DataFrame:
    codes = _ordinal(values, order)
    return pd.DataFrame({level: codes >= code for code, level in enumerate(order) if code})


@thermometer.mistake(
    "These are ordinary indicators, so each coefficient compares a level with the lowest, not "
    "with the one just below. A high grade has to switch on the lower steps too.",
    start=[0, 1],
)
def _plain_indicators(values: pd.Series, order: list[str], start: int) -> pd.DataFrame:
    return pd.DataFrame({level: values == level for level in order[start:]})


@thermometer.mistake(
    "The idea is right, but the lowest level's column is 1 in every row. There is no step up to "
    "it: the intercept already does that job."
)
def _constant_column(values: pd.Series, order: list[str]) -> pd.DataFrame:
    return _steps(values, order).assign(**{order[0]: True})


@thermometer.mistake(
    "The zeros and ones are swapped, which makes the highest level the intercept and turns every "
    "step downward."
)
def _from_the_top(values: pd.Series, order: list[str]) -> pd.DataFrame:
    return ~_steps(values, order)


@thermometer.mistake("Each column asks whether the value is above its level. Ask: at least?")
def _strictly_above(values: pd.Series, order: list[str]) -> pd.DataFrame:
    codes = _ordinal(values, order)
    return pd.DataFrame({level: codes > code for code, level in enumerate(order) if code})
