from collections import Counter, defaultdict

import numpy as np
import pandas as pd


def count_encode(train, test):
    counts = Counter(train)
    return pd.DataFrame({"seen": [counts[level] for level in test]}, test.index, dtype="uint16")


def smoothed_means(levels, target, new_levels, m):
    overall = np.mean(list(target))
    seen = defaultdict(list)
    for level, value in zip(levels, target, strict=True):
        seen[level].append(value)
    return [
        (sum(seen[level]) + m * overall) / (len(seen[level]) + m) if level in seen else overall
        for level in new_levels
    ]


def seats_of(flights, register):
    newest = {}
    for entry in sorted(register.itertuples(), key=lambda entry: entry.year):
        newest[entry.tailnum] = entry.seats
    return pd.Series([newest.get(tail) for tail in flights["tailnum"]], flights.index, "Int64")


def cross_fit_means(levels, target, fold):
    levels, target, fold = np.array(levels), np.array(target), np.array(fold)
    result = np.empty((len(levels), 1))
    for row in range(len(levels)):
        others = fold != fold[row]
        peers = others & (levels == levels[row])
        result[row] = target[peers if peers.any() else others].mean()
    return result


def latest_delay(departures, questions):
    history = defaultdict(list)
    for flight in departures.itertuples():
        left = flight.sched_dep_utc + pd.Timedelta(minutes=flight.dep_delay)
        history[flight.origin].append((left, flight.dep_delay))
    return [
        max((event for event in history[origin] if event[0] < time), default=(None, np.nan))[1]
        for origin, time in zip(questions["origin"], questions["time"], strict=True)
    ]


def recover_target(levels, encoded):
    names = np.array(levels)
    others = (names[:, None] == names) - np.eye(len(names))
    return np.linalg.solve(others / others.sum(axis=1, keepdims=True), np.array(encoded))
