"""Score every column of a table alone, quickly enough to do so before anything is shown."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import Ridge

from fekit.column_explorer.columns import CATEGORY, DATE, TEXT, Column
from fekit.column_explorer.problem import Problem


def score_alone(column: Column, problem: Problem, folds: list) -> float:
    """The best held-out score of a few plain models. On class indicators, R² is Brier skill."""
    truth = problem.numeric_target[:, None]
    if problem.classes:
        truth = (truth == np.unique(truth)).astype(float)
    folds = [(fit, test) for fit, test in folds if len(fit) and truth[test].var(axis=0).sum() > 0]

    def score(predict: partial) -> float:
        scores = []
        for fit, test in folds:
            predicted = predict(truth, fit, test)
            predicted = predicted.clip(0, 1) if problem.classes else predicted
            errors = ((truth[test] - predicted) ** 2).mean(axis=0)
            scores.append(1 - errors.sum() / truth[test].var(axis=0).sum())
        return float(np.mean(scores))

    with np.errstate(all="ignore"):
        scores = [score(predict) for predict in _models(column)] if folds else []
    return max((each for each in scores if np.isfinite(each)), default=float("nan"))


def _models(column: Column) -> Iterator[partial]:
    values = column.values
    if column.kind == CATEGORY:
        yield partial(_level_means, pd.factorize(values)[0])
        return
    if column.kind == TEXT:
        yield partial(_words, HashingVectorizer(n_features=2**12).transform(values))
        return
    if column.kind == DATE:
        for part in (values.dt.month, values.dt.day_of_week, values.dt.hour):
            yield partial(_level_means, pd.factorize(part)[0] + 1)
        values = (values - values.min()).dt.total_seconds()
    bins = min(32, max(int(len(values) ** 0.5 / 2), 3))
    if values.nunique() > bins:
        yield partial(_level_means, pd.factorize(values.rank(pct=True) * bins // 1.000001)[0] + 1)
    if values.nunique() <= max(bins, len(values) / 3):
        yield partial(_level_means, pd.factorize(values)[0] + 1)
    yield partial(_line, values.to_numpy())


def _level_means(
    codes: np.ndarray, truth: np.ndarray, fit: np.ndarray, test: np.ndarray
) -> np.ndarray:
    """Each level's mean, shrunk by as much as the spread between levels is owed to chance."""
    overall, size = truth[fit].mean(axis=0), codes.max() + 1
    counts = np.bincount(codes[fit], minlength=size)[:, None]
    sums = np.column_stack([np.bincount(codes[fit], y, size) for y in (truth[fit] - overall).T])
    levels, total = (counts > 0).sum(), truth[fit].var(axis=0).sum()
    residuals = truth[fit] - overall - (sums / np.maximum(counts, 1))[codes[fit]]
    within = (residuals**2).sum() / (len(fit) - levels) if len(fit) > levels else total
    weight = max(within, 1e-12 * total) / max(total - within, 1e-3 * total)
    return overall + (sums / (counts + weight))[codes[test]]


def _line(values: np.ndarray, truth: np.ndarray, fit: np.ndarray, test: np.ndarray) -> np.ndarray:
    known = values[fit][~np.isnan(values[fit])]
    centred = np.nan_to_num(values - (known.mean() if len(known) else 0))
    slopes = centred[fit] @ truth[fit] / (centred[fit] @ centred[fit])
    return truth[fit].mean(axis=0) + centred[test, None] * slopes


def _words(counts: np.ndarray, truth: np.ndarray, fit: np.ndarray, test: np.ndarray) -> np.ndarray:
    return Ridge().fit(counts[fit], truth[fit]).predict(counts[test]).reshape(len(test), -1)
