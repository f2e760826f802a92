"""Answers to the missing exercises."""

import statistics

import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer


def variance_after_fill(variance, known, gaps):
    return variance * (1 - gaps / (known + gaps - 1))


def group_fill(train, test, column, by):
    filled = []
    for value, group in zip(test[column], test[by], strict=True):
        peers = train.loc[train[by] == group, column].dropna()
        filled.append(value if pd.notna(value) else (peers if len(peers) else train[column]).mean())
    return filled


def fill_and_flag(train, test):
    imputer = SimpleImputer(strategy="median").fit(train.to_numpy()[:, None])
    values = imputer.transform(test.to_numpy()[:, None]).ravel()
    return pd.DataFrame({"missing": np.isnan(test.to_numpy()), "value": values}, index=test.index)


def fireplace_grade(train, test):
    commonest = statistics.mode(train["FireplaceQu"].dropna())
    return np.array(
        [
            "absent" if count == 0 else commonest if pd.isna(grade) else grade
            for count, grade in zip(test["Fireplaces"], test["FireplaceQu"], strict=True)
        ]
    )


def lifelike_fill(x, y):
    x, filled = x.to_numpy(), y.to_numpy(copy=True)
    gaps = np.isnan(filled)
    line = np.poly1d(np.polyfit(x[~gaps], filled[~gaps], 1))
    residuals = filled[~gaps] - line(x[~gaps])
    filled[gaps] = line(x[gaps]) + np.random.default_rng(0).choice(residuals, gaps.sum())
    return filled
