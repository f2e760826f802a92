"""Answers to the scaling exercises."""

import math

import pandas as pd
from scipy import stats
from sklearn.preprocessing import MinMaxScaler, QuantileTransformer, StandardScaler


def rescale(values, low, high):
    return MinMaxScaler((low, high)).fit_transform(values.to_frame())


def standardize(train, test):
    return pd.DataFrame(
        {
            name: stats.zmap(test[name].to_numpy(), train[name].to_numpy(), ddof=1)
            for name in reversed(test.columns)
        },
        index=test.index,
    )


def unit_rows(counts):
    return [[cell / (math.hypot(*row) or 1) for cell in row] for row in counts.to_numpy().tolist()]


def local_size(train, test):
    scores = []
    for place, area in zip(test["Neighborhood"], test["GrLivArea"], strict=True):
        peers = train.loc[train["Neighborhood"] == place, "GrLivArea"].to_numpy()
        scores.append((area - peers.mean()) / peers.std())
    return scores


def sturdy_scaler():
    return QuantileTransformer(n_quantiles=20)


def unscale_model(weights, intercept, train):
    scaler = StandardScaler().fit(train[weights.index])
    raw = weights.to_numpy() / scaler.scale_
    return [raw.tolist(), intercept - scaler.mean_ @ raw]
