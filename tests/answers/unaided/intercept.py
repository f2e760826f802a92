"""Answers to the intercept exercises."""

import numpy as np
import pandas as pd
from scipy.linalg import null_space


def slide_effects(intercept, effects, new_intercept):
    return [intercept + effect - new_intercept for effect in effects]


def spare_columns(design):
    return null_space(
        np.column_stack([np.ones(len(design)), design.to_numpy(float)]), rcond=1e-11
    ).shape[1]


def fitted_tips(bills):
    design = np.column_stack(
        [bills["total bill"], *(bills["size"] == size for size in set(bills["size"]))]
    )
    return design @ np.linalg.lstsq(design, bills["tip"])[0]


def sum_effects(prices, grades):
    means = {grade: prices[grades == grade].mean() for grade in sorted(set(grades), reverse=True)}
    centre = sum(means.values()) / len(means)
    return pd.Series({grade: mean - centre for grade, mean in means.items()})


def shortest_intercept(costs, animals):
    design = np.column_stack([np.ones(len(costs)), *(animals == kind for kind in set(animals))])
    return (np.linalg.pinv(design, rcond=1e-10) @ costs.to_numpy())[0]
