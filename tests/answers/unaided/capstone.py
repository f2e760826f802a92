"""Answers to the capstone exercises."""

import statistics

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats
from sklearn.preprocessing import OneHotEncoder, SplineTransformer


def years_since_work(houses):
    return [max(0, row.YrSold - row.YearRemodAdd) for row in houses.itertuples()]


def log_model_error(train, test):
    fit = smf.ols("np.log(SalePrice) ~ GrLivArea + OverallQual", train).fit()
    return statistics.fmean(abs(np.exp(fit.predict(test)) - test["SalePrice"]))


def clear_winners(baseline, rivals):
    return [
        name
        for name in reversed(rivals.columns)
        if stats.ttest_rel(baseline, rivals[name]).statistic > 2
    ]


def ablate(train, test, groups):
    def error(without):
        names = [name for group, columns in groups.items() if group != without for name in columns]
        fit = sm.OLS(train["SalePrice"], sm.add_constant(train[names])).fit()
        return np.abs(fit.predict(sm.add_constant(test[names])) - test["SalePrice"]).mean()

    return pd.Series({group: error(group) - error(None) for group in sorted(groups, reverse=True)})


def bike_features(rides):
    hour = rides["hr"].to_numpy(int)
    working = rides["workingday"].to_numpy(int)
    cells = np.eye(48)[hour + 24 * working]
    warmth = np.minimum(rides[["temp"]].to_numpy(), 0.7)
    day = rides[["day"]].to_numpy(float)
    weather = OneHotEncoder(sparse_output=False).fit_transform(rides[["weathersit"]])
    conditions = np.hstack(
        [
            weather,
            rides[["hum"]].to_numpy() ** 2,
            rides[["windspeed"]].to_numpy(),
            SplineTransformer(n_knots=4).fit_transform(rides[["temp"]]),
            SplineTransformer(n_knots=6).fit_transform(day),
        ]
    )
    peak = np.where(working, np.isin(hour, [7, 8, 17, 18, 19]), 0)[:, None]
    daytime = ((hour >= 7) & (hour <= 21))[:, None]
    leisure = ((hour >= 10) & (hour <= 18) & (working == 0))[:, None]
    return np.hstack(
        [
            cells,
            cells * warmth,
            np.eye(24)[hour] * np.minimum(day, 150),
            conditions * peak,
            conditions * daytime,
            conditions * leisure,
        ]
    )
