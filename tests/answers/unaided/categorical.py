"""Answers to the categorical exercises."""

from collections import Counter

import pandas as pd
from sklearn.preprocessing import OrdinalEncoder


def ordinal(values, order):
    return OrdinalEncoder(categories=[list(order)]).fit_transform(values.to_frame())


def one_hot(train, test):
    return pd.DataFrame({level: test == level for level in sorted(set(train), reverse=True)})


def with_day_columns(bills):
    table = pd.DataFrame({day: bills["day"] == day for day in bills["day"].unique()})
    table["total_bill"] = bills["total_bill"]
    return table


def pool_rare(train, test, minimum):
    counts = Counter(train)
    return pd.Series(
        [name if counts[name] >= minimum else "other" for name in test],
        index=test.index,
        dtype="category",
    )


def step_columns(values, order):
    return pd.DataFrame(
        {order[step]: values.isin(order[step:]) for step in range(len(order) - 1, 0, -1)}
    )
