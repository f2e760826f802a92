"""Answers to the pipelines exercises."""

import statistics

import numpy as np
from scipy.sparse.csgraph import connected_components
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


class _LoanShare(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return X["Amount"].to_numpy()[:, None] / X["Price"].to_numpy()[:, None]


def loan_share_step():
    return _LoanShare()


class AboveMedian(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.middles = {name: statistics.median(X[name]) for name in X}
        return self

    def transform(self, X):
        return np.column_stack([X[name] > middle for name, middle in self.middles.items()])


class Capper(TransformerMixin, BaseEstimator):
    def __init__(self, share=0.05):
        self.share = share

    def fit(self, X, y=None):
        self.limits_ = np.percentile(X, [100 * self.share, 100 - 100 * self.share], axis=0)
        return self

    def transform(self, X):
        return np.clip(np.asarray(X), *self.limits_).tolist()


def loan_preparer():
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    return ColumnTransformer(
        [
            ("home", OneHotEncoder(handle_unknown="ignore"), ["Home"]),
            ("numbers", numbers, ["Amount", "Income"]),
        ],
        sparse_threshold=1.0,
    )


def split_groups(applications):
    email, phone = applications["email"].to_numpy(), applications["phone"].to_numpy()
    _, labels = connected_components((email[:, None] == email) | (phone[:, None] == phone))
    return [f"person {label}" for label in labels]
