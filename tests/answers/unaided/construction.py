"""Answers to the construction exercises."""

import itertools

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.metrics.pairwise import haversine_distances
from sklearn.preprocessing import OneHotEncoder


def xor_feature(x1, x2):
    return x1.to_numpy() == x2.to_numpy()


def quadrant_sign(x, y, x_centre, y_centre):
    return [
        0 if a == x_centre or b == y_centre else 1 if (a > x_centre) == (b > y_centre) else -1
        for a, b in zip(x, y, strict=True)
    ]


def cross_bins(first, second):
    return [2 ** int(a) * (2 * int(b) + 1) for a, b in zip(first, second, strict=True)]


def km_to_landmark(houses, latitude, longitude):
    points = np.radians(houses[["Latitude", "Longitude"]].to_numpy())
    return 6371 * haversine_distances(points, np.radians([[latitude, longitude]]))


def own_lines(group, x):
    indicators = OneHotEncoder(sparse_output=False).fit_transform(group.to_frame())
    fahrenheit = 32 + 1.8 * x.to_numpy()[:, None]
    return np.hstack([indicators * fahrenheit, fahrenheit, indicators, np.ones((len(x), 1))])


def interacting_pair(features, target):
    scores = (features - features.mean()) / features.std()

    def fit(pair):
        design = scores.assign(product=scores[pair[0]] * scores[pair[1]])
        return LinearRegression().fit(design, target).score(design, target)

    return max(itertools.combinations(features.columns, 2), key=fit)[::-1]
