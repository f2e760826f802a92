"""Private exercises. Edit this file, keep it from students, and name it to `fekit assign`.

Students get the prompt, the hints, an empty function, and a check that holds a few inputs with
their results and each mistake's sentence. None of the code here reaches them.
"""

import numpy as np
import pandas as pd

from fekit.checking import Case, Exercise, Wrong, as_column, shuffled_index


def incomes(rng: np.random.Generator, rows: int, typical: float) -> pd.Series:
    values = rng.lognormal(np.log(typical), 0.6, rows).round()
    values[rng.choice(rows, size=2, replace=False)] = np.nan
    return pd.Series(values, shuffled_index(rng, rows), name="income")


# An exercise with one right result. `inputs` must draw all its randomness from `rng`, and should
# tell right from wrong: here the test rows are richer, so their own median gives another result.
fill_gaps = Exercise(
    id="homework.fill_gaps",
    name="fill_income_gaps",
    title="Fill in missing incomes",
    points=2,
    prompt="""
        Write `fill_income_gaps(train, test)`. Both are Series of incomes with some values
        missing. Return `test` with those filled by the median of `train`.
    """,
    hints=["Which of the two Series should the fill be learned from?"],
    inputs=lambda rng: Case(train=incomes(rng, 11, 30_000), test=incomes(rng, 6, 70_000)),
)


@fill_gaps.solution
def training_median(train: pd.Series, test: pd.Series) -> pd.Series:
    return test.fillna(train.median())


@fill_gaps.mistake("These are filled with the test set's own median. Learn it from `train`.")
def own_median(train: pd.Series, test: pd.Series) -> pd.Series:
    return test.fillna(test.median())


@fill_gaps.mistake("That is the mean, which a few large incomes pull upwards. Use the median.")
def training_mean(train: pd.Series, test: pd.Series) -> pd.Series:
    return test.fillna(train.mean())


# An exercise with many right results, so a judge tests the property that the prompt asks for.
tame_skew = Exercise(
    id="homework.tame_skew",
    name="tame_skew",
    title="Reduce the skewness",
    points=3,
    prompt="""
        Write `tame_skew(prices)`. `prices` is a Series of positive numbers with a long right
        tail. Return one number for each price, keeping their order from lowest to highest,
        with a skewness (`.skew()`) between -1 and 1.
    """,
    inputs=lambda rng: Case(prices=pd.Series(rng.lognormal(5, 1.2, 300), shuffled_index(rng, 300))),
)


@tame_skew.solution
def logarithm(prices: pd.Series) -> pd.Series:
    return np.log(prices)


@tame_skew.mistake("Shifting and stretching leave the shape as it was. Bend the scale instead.")
def z_scores(prices: pd.Series) -> pd.Series:
    return (prices - prices.mean()) / prices.std()


@tame_skew.judge
def is_ordered_and_even(result: object, case: Case) -> None:
    prices = case["prices"]
    tamed = as_column(result, prices.index)
    if not tamed.rank().equals(prices.rank()):
        raise Wrong("The prices are no longer in the same order.")
    if not abs(tamed.skew()) < 1:
        raise Wrong(f"The skewness is {tamed.skew():.2f}, and should be between -1 and 1.")
