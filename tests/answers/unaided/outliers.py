"""Answers to the outliers exercises."""

import statistics

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.decomposition import PCA


def beyond_fences(train, test, k):
    first, _, third = statistics.quantiles(train.tolist(), n=4, method="inclusive")
    reach = k * (third - first)
    return [not first - reach <= value <= third + reach for value in test]


def mad_scores(values):
    return (values.to_numpy() - np.median(values)) / stats.median_abs_deviation(
        values, scale="normal"
    )


def cap_columns(train, test, share):
    low, high = np.percentile(train[test.columns], [100 * share, 100 * (1 - share)], axis=0)
    return np.minimum(np.maximum(test.to_numpy(), low), high)


def mend_garage_year(houses):
    years = [
        row.YearBuilt if row.GarageYrBlt - row.YrSold > 1 else row.GarageYrBlt
        for row in houses.itertuples()
    ]
    return pd.Series(years, index=houses.index).astype("Int64")


def cloud_distance(table):
    return np.linalg.norm(PCA(whiten=True, svd_solver="full").fit_transform(table), axis=1)


def majority_slope(x, y):
    return stats.siegelslopes(y, x).slope
