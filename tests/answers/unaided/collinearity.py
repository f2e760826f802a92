"""Answers to the collinearity exercises."""

import math

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats
from sklearn.preprocessing import StandardScaler


def error_inflation(a, b):
    return 1 / math.sin(math.acos(stats.pearsonr(a, b)[0]))


def vif(features):
    return pd.Series(
        {
            name: 1
            / (
                1
                - sm.OLS(features[name], sm.add_constant(features.drop(columns=name)))
                .fit()
                .rsquared
            )
            for name in reversed(features.columns)
        }
    )


def prune_columns(features, limit):
    kept = []
    for name in reversed(features.columns):
        if np.diag(np.linalg.inv(features[[*kept, name]].corr())).max() <= limit:
            kept.append(name)
    return kept


def unshared_part(train, test, column):
    others = " + ".join(name for name in train if name != column)
    predicted = smf.ols(f"{column} ~ {others}", train).fit().predict(test)
    return (test[column] - predicted).to_frame("surplus")


def hidden_copy(features):
    scores = StandardScaler().fit_transform(features)
    return (50 - 3 * scores @ np.resize([1, -1], scores.shape[1])).tolist()
