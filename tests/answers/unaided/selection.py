import numpy as np
import pandas as pd
from scipy import stats


def _design(table):
    return np.column_stack([np.ones(len(table)), np.asarray(table, dtype=float)])


def _fit(table, target):
    return np.linalg.lstsq(_design(table), np.asarray(target, dtype=float), rcond=None)[0]


def beats_probes(features, probes, target):
    luck = max(stats.pearsonr(probes[name], target)[0] ** 2 for name in probes)
    return [n for n in features.columns[::-1] if stats.pearsonr(features[n], target)[0] ** 2 > luck]


def largest_effects(features, target, k):
    slopes = _fit(stats.zscore(features.to_numpy(dtype=float)), target)[1:]
    return list(features.columns[np.argsort(slopes**2)[-k:]])


def shuffle_costs(weights, features, target, order):
    residual = np.array(target) - sum(weights[n] * np.array(features[n]) for n in features)
    costs = {}
    for name in sorted(features, reverse=True):
        column = np.array(features[name], dtype=float)
        shuffled = residual - weights[name] * (column[order] - column)
        costs[name] = np.mean(shuffled**2) - np.mean(residual**2)
    return pd.Series(costs).sort_values()


def honest_predictions(features, target, fold, k):
    x, y, fold = np.array(features), np.array(target), np.array(fold)
    result = np.zeros(len(y))
    for number in set(fold):
        held = fold == number
        strength = [abs(np.corrcoef(column, y[~held])[0, 1]) for column in x[~held].T]
        kept = x[:, np.argsort(strength)[-k:]]
        result[held] = _design(kept[held]) @ _fit(kept[~held], y[~held])
    return result.tolist()


def forward_select(train, valid, k):
    def error(names):
        predicted = _design(valid[names]) @ _fit(train[names], train["SalePrice"])
        return np.linalg.norm(predicted - np.array(valid["SalePrice"]))

    chosen = []
    for _ in range(k):
        left = [name for name in train if name not in [*chosen, "SalePrice"]]
        chosen.insert(0, min(left, key=lambda name: error([*chosen, name])))
    return chosen


def needed_columns(features, target):
    y = np.array(target)
    kept = list(features)
    for name in reversed(list(features)):
        rest = [other for other in kept if other != name]
        residual = y - _design(features[rest]) @ _fit(features[rest], y)
        if np.mean(residual**2) <= 0.01 * y.var():
            kept = rest
    return set(kept)
