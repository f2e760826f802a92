"""Answers to the discretization exercises."""

import bisect

import numpy as np
from sklearn.preprocessing import KBinsDiscretizer


def split_weight(grams):
    return np.divmod(grams, 1000)


def age_groups(ages, edges):
    return [float(bisect.bisect_right(edges[1:-1], age)) for age in ages]


def quantile_bins(train, test, bins):
    cutter = KBinsDiscretizer(bins, encode="ordinal", quantile_method="averaged_inverted_cdf")
    return cutter.fit(train.to_numpy()[:, None]).transform(test.to_numpy()[:, None])


def staircase_forecast(train, hours, width):
    forecasts = []
    for hour in hours:
        start = hour - hour % width
        peers = train[train["hr"].between(start, start + width - 1)]
        forecasts.append((peers if len(peers) else train)["bikers"].mean())
    return forecasts


def best_cut(x, y):
    def error(cut):
        return sum(len(side) * np.var(side) for side in (y[x <= cut], y[x > cut]))

    levels = np.unique(x)
    return min(0.1 * levels[:-1] + 0.9 * levels[1:], key=error)
