"""Put the scores of the folds into words, so that the words say what the picture shows."""

import numpy as np
import pandas as pd
from scipy import stats

HELPS = "It helps"
# A smaller mean change does not show in the picture.
INVISIBLE, NEGLIGIBLE = 0.0005, 0.002


def verdict(scores: pd.DataFrame, alone: bool) -> str:
    """`scores` has a row for each fold: before, after, and without the column at all."""
    change = scores["after"] - scores["before"]
    if change.abs().max() < INVISIBLE:
        return "No change"
    if not _is_steady(change):
        return "No clear change"
    if abs(change.mean()) < NEGLIGIBLE:
        return "Too small to matter"
    if change.mean() < 0:
        return "It hurts"
    # On a useless column, a treatment can gain by doing less harm.
    worth = scores["after"] - scores["without"]
    if worth.mean() <= max(NEGLIGIBLE, 1.5 * worth.sem()) and not (worth > NEGLIGIBLE).all():
        return "No better than guessing" if alone else "No better than without it"
    return HELPS


def _is_steady(change: pd.Series) -> bool:
    """Do five folds all agree, or is the mean outside a 90% interval?"""
    if len(change) >= 5 and ((change > 0).all() or (change < 0).all()):
        return True
    # Folds share training rows, so the usual standard error is widened (Nadeau and Bengio).
    error = change.std() * np.sqrt(1 / len(change) + 1 / (len(change) - 1))
    return bool(abs(change.mean()) > stats.t.ppf(0.95, len(change) - 1) * error)
