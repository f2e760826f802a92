"""Answers to the transforms exercises."""

import math

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import stats
from scipy.optimize import least_squares


def percent_effect(coefficient, change):
    return 100 * (math.exp(coefficient) ** change - 1)


def back_transform(log_predictions, residuals):
    return pd.Series(np.exp(np.add.outer(log_predictions, residuals)).mean(axis=1))


def predict_counts(x, counts, new_x):
    line = stats.linregress(x, np.log(counts + 1.0))
    return [math.exp(line.intercept + line.slope * value) - 1 for value in new_x]


def weighted_line(x, y):
    return sm.WLS(y, sm.add_constant(x), weights=1 / x**2).fit().params


def portfolio_value(train, areas):
    fit = sm.OLS(
        np.log(train["SalePrice"].to_numpy()),
        sm.add_constant(np.log(train["GrLivArea"].to_numpy())),
    ).fit()
    intercept, slope = fit.params
    return round(np.exp(intercept + slope * np.log(areas) + fit.scale / 2).sum())


def choose_logs(curves):
    choices = {}
    for name, rows in curves.groupby("curve"):
        x, y = rows["x"].to_numpy(), rows["y"].to_numpy()
        if abs(stats.spearmanr(x, y)[0]) < 0.5:
            choices[name] = "neither"
            continue
        forms = {"neither": (x, False)}
        if x.min() > 0:
            forms["x"] = (np.log(x), False)
        forms["y"] = (x, True)
        if x.min() > 0:
            forms["both"] = (np.log(x), True)
        errors = {form: _trend_error(column, y, logged) for form, (column, logged) in forms.items()}
        best = min(errors, key=errors.get)
        impossible = best in ("y", "both") and y.min() <= 0
        choices[name] = "neither" if impossible or errors["neither"] < 1.3 * errors[best] else best
    return pd.Series(choices)


def _trend_error(column, y, logged):
    column = stats.zscore(column)
    if not logged:
        return np.sum((np.polyval(np.polyfit(column, y, 1), column) - y) ** 2)
    fit = least_squares(lambda p: p[0] * np.exp(p[1] * column) - y, [y.mean(), 0.0])
    return 2 * fit.cost
