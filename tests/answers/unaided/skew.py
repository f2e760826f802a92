"""Answers to the skew exercises."""

import math

import numpy as np
import statsmodels.api as sm
from scipy import special, stats


def box_cox_table(values, lambdas):
    return special.boxcox(values.to_numpy(float)[:, None], np.array(lambdas, dtype=float))


def signed_root(values, n):
    return [math.copysign(abs(value) ** (1 / n), value) for value in values]


def fair_winner(versions):
    complete = [name for name in versions if all(map(math.isfinite, versions[name]))]
    return min(complete, key=lambda name: abs(stats.skew(versions[name])))


def unskew(values):
    return stats.norm.ppf(stats.rankdata(values) / (len(values) + 1))


def transform_new_lots(train, test):
    power = stats.boxcox_normmax(train.to_numpy(float), method="mle")
    return stats.zmap(
        special.boxcox(test.to_numpy(float), power),
        special.boxcox(train.to_numpy(float), power),
        ddof=1,
    )


def columns_to_log(features, target):
    design = sm.add_constant(np.hstack([features, np.log(features)]))
    strength = np.abs(sm.OLS(target.to_numpy(), design).fit().tvalues[1:]).reshape(2, -1)
    return features.columns[strength[1] > strength[0]].tolist()
