"""Answers to the polynomials exercises."""

import numpy as np
from numpy.polynomial import Chebyshev
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer


def power_columns(x, degree):
    return [[value**power for power in range(1, degree + 1)] for value in x.tolist()]


def power_law(x, y):
    line = stats.linregress(np.log10(x), np.log10(y))
    return np.array([10**line.intercept, line.slope])


def trend_model(degree):
    return make_pipeline(
        SplineTransformer(n_knots=2, degree=degree, extrapolation="continue"),
        LinearRegression(fit_intercept=False),
    )


def degree_errors(train, validation, max_degree):
    errors = []
    for degree in range(max_degree + 1):
        curve = Chebyshev.fit(train["horsepower"], train["mpg"], degree)
        misses = curve(validation["horsepower"].to_numpy()) - validation["mpg"].to_numpy()
        errors.append(np.sqrt(np.mean(misses**2)))
    return errors


def tamed_curve(x, y, degree, new_x):
    curve = Chebyshev.fit(x, y, degree)
    ends = [min(max(value, x.min()), x.max()) for value in new_x]
    return [
        curve(end) + curve.deriv()(end) * (value - end)
        for value, end in zip(new_x, ends, strict=True)
    ]
