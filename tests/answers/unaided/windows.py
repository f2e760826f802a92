"""Answers to the windows exercises."""

import numpy as np
import pandas as pd


def lag_table(values, size):
    cells = values.tolist()
    return pd.DataFrame(
        {
            f"lag_{lag}": [cells[row - lag] if row >= lag else np.nan for row in range(len(cells))]
            for lag in range(size, 0, -1)
        },
        index=values.index,
    )


def past_mean(sales, window):
    ordered = sales.sort_values(["product", "month"])
    return ordered.groupby("product")["kg"].transform(
        lambda kg: kg.rolling(window, closed="left").mean()
    )


def previous_best(sales):
    rows = list(zip(sales["product"], sales["month"], sales["kg"], strict=True))
    return [
        max((kg for other, when, kg in rows if other == product and when < month), default=None)
        for product, month, _ in rows
    ]


def year_ago(jobs):
    later = jobs.assign(Month=jobs["Month"] + pd.DateOffset(years=1))
    return jobs[["Month", "Title"]].merge(later, how="left")["Employed"].to_numpy()


def safe_to_train(months, test_start, horizon):
    return [
        12 * (test_start.year - month.year) + test_start.month - month.month >= horizon
        for month in months
    ]


def peeking_columns(noise, features):
    shifts = pd.DataFrame({step: noise.shift(-step) for step in range(-5, 6)})
    names = []
    for name in features:
        known = shifts.notna().all(axis=1) & features[name].notna()
        weights = np.linalg.lstsq(shifts[known], features.loc[known, name])[0]
        if np.abs(weights[5:]).max() > 0.1:
            names.append(name)
    return names
