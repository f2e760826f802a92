"""Chapter 21: the capstone, and its open challenge."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

from fekit.checking import Case, Exercise, Partial, Wrong, as_table, shuffled_index
from fekit.datasets import load
from fekit.exercises._bike_challenge import (
    COUNTS,
    challenge_rows,
    copied_column,
    held_out_error,
    replayed_counts,
)


def _built_and_remodelled(rng: np.random.Generator) -> Case:
    houses = load("ames")[["YearBuilt", "YearRemodAdd", "YrSold"]]
    built, remodelled, sold = (houses[name] for name in houses)
    kinds = [(built < remodelled) & (remodelled < sold), remodelled > sold, built < 2000]
    drawn = pd.concat(houses[kind].sample(2, random_state=rng) for kind in kinds)
    return Case(houses=drawn.set_axis(shuffled_index(rng, len(drawn))))


freshness = Exercise(
    id="capstone.freshness",
    name="years_since_work",
    starter="""
        def years_since_work(houses):
            # Your code here.
            ...
    """,
    inputs=_built_and_remodelled,
    hints=[
        "Subtract one year from another, and then look at the smallest result. Can it be right?",
        "`.clip(lower=0)` raises every negative value to zero.",
    ],
)


def _gap(houses: pd.DataFrame) -> pd.Series:
    return houses["YrSold"] - houses["YearRemodAdd"]


@freshness.reference
def _years_since_work(houses: pd.DataFrame) -> pd.Series:
    return _gap(houses).clip(lower=0)


freshness.mistake(
    "One house was sold before its work was finished, and has a negative age, which would break "
    "a later logarithm. It should count as 0."
)(_gap)


@freshness.mistake("A negative age has become a positive one. Unfinished work is 0 years old.")
def _absolute(houses: pd.DataFrame) -> pd.Series:
    return _gap(houses).abs()


@freshness.mistake("This is the age of the house itself. The task counts from the latest work.")
def _from_building(houses: pd.DataFrame) -> pd.Series:
    return (houses["YrSold"] - houses["YearBuilt"]).clip(lower=0)


def _houses(rng: np.random.Generator, columns: list[str]) -> dict[str, pd.DataFrame]:
    drawn = load("ames")[[*columns, "SalePrice"]].sample(40, random_state=rng)
    return {"train": drawn.iloc[:28], "test": drawn.iloc[28:]}


comparable_error = Exercise(
    id="capstone.comparable_error",
    name="log_model_error",
    starter="""
        def log_model_error(train, test):
            columns = ["GrLivArea", "OverallQual"]
            model = LinearRegression().fit(train[columns], np.log(train["SalePrice"]))
            misses = model.predict(test[columns]) - np.log(test["SalePrice"])
            return np.exp(np.abs(misses).mean())
    """,
    inputs=lambda rng: Case(**_houses(rng, ["GrLivArea", "OverallQual"])),
    points=2,
    hints=[
        "A difference of logarithms is the logarithm of a ratio. In what unit is this result?",
        "Turn the predictions into dollars first, and only then subtract the prices.",
    ],
)


def _log_predictions(train: pd.DataFrame, rows: pd.DataFrame) -> np.ndarray:
    inputs = train.columns.drop("SalePrice")
    return LinearRegression().fit(train[inputs], np.log(train["SalePrice"])).predict(rows[inputs])


@comparable_error.reference
def _in_dollars(train: pd.DataFrame, test: pd.DataFrame) -> float:
    return (np.exp(_log_predictions(train, test)) - test["SalePrice"]).abs().mean()


@comparable_error.mistake(
    "This is the error in log units. It cannot be compared with an error in dollars."
)
def _in_logs(train: pd.DataFrame, test: pd.DataFrame) -> float:
    return (_log_predictions(train, test) - np.log(test["SalePrice"])).abs().mean()


@comparable_error.mistake(
    "The exponential of a difference of logs is a ratio, wherever you take the mean. Exponentiate "
    "the predictions, and then subtract."
)
def _mean_ratio(train: pd.DataFrame, test: pd.DataFrame) -> float:
    return np.exp((_log_predictions(train, test) - np.log(test["SalePrice"])).abs()).mean()


@comparable_error.mistake("This is in dollars, but it is the error on the training houses.")
def _scores_train(train: pd.DataFrame, test: pd.DataFrame) -> float:
    return _in_dollars(train, train)


@comparable_error.mistake(
    "The prices are in dollars, but the predictions are still logarithms, so the error is nearly "
    "the whole price."
)
def _mixed_units(train: pd.DataFrame, test: pd.DataFrame) -> float:
    return (_log_predictions(train, test) - test["SalePrice"]).abs().mean()


def _rival_errors(rng: np.random.Generator) -> Case:
    rows = 30
    baseline = pd.Series(30 + 40 * rng.permutation(rows) / 3, shuffled_index(rng, rows))
    # Each rival's gain is an exact number of standard errors, well clear of the threshold.
    t_values = [3.2, 1.4, -3.5, 0.3, *[4.0] * rng.integers(0, 2)]
    names = rng.choice(list("ABCDEFGHJK"), len(t_values), replace=False).tolist()
    rivals = {}
    for name, t_value in sorted(zip(names, t_values, strict=True)):
        noise = rng.normal(size=rows)
        gain = (noise - noise.mean()) / noise.std(ddof=1) + t_value / np.sqrt(rows)
        rivals[name] = baseline - 3 * gain
    return Case(baseline=baseline.round(2), rivals=pd.DataFrame(rivals).round(2))


clear_winners = Exercise(
    id="capstone.clear_winners",
    name="clear_winners",
    starter="""
        def clear_winners(baseline, rivals):
            # Your code here.
            ...
    """,
    inputs=_rival_errors,
    points=2,
    hints=[
        "Some houses are hard for every model. Subtract house by house, and that cancels.",
        "For one rival, `gain = baseline - rivals[name]`. Compare `gain.mean()` with `gain.sem()`.",
    ],
)


def _t_values(baseline: pd.Series, rivals: pd.DataFrame) -> pd.Series:
    gains = rivals.rsub(baseline, axis=0)
    return gains.mean() / gains.sem()


def _names(chosen: pd.Series) -> list[str]:
    return list(chosen.index[chosen])


@clear_winners.reference
def _clear_winners(baseline: pd.Series, rivals: pd.DataFrame) -> list[str]:
    return _names(_t_values(baseline, rivals) > 2)


@clear_winners.mistake("This takes every rival with a lower mean, including those that were lucky.")
def _any_gain(baseline: pd.Series, rivals: pd.DataFrame) -> list[str]:
    return _names(rivals.mean() < baseline.mean())


@clear_winners.mistake(
    "No rival passes, so your yardstick is too long. Use the standard error of the house-by-house "
    "differences: not their standard deviation, and not the standard error of either model's own "
    "errors."
)
def _unpaired(baseline: pd.Series, rivals: pd.DataFrame) -> list[str]:
    return _names(baseline.mean() - rivals.mean() > 2 * baseline.sem())


@clear_winners.mistake("One of these is clearly different because it is clearly worse.")
def _either_way(baseline: pd.Series, rivals: pd.DataFrame) -> list[str]:
    return _names(_t_values(baseline, rivals).abs() > 2)


@clear_winners.mistake("This is the rival that is clearly worse. Smaller errors are better.")
def _backwards(baseline: pd.Series, rivals: pd.DataFrame) -> list[str]:
    return _names(_t_values(baseline, rivals) < -2)


Groups = dict[str, list[str]]


def _houses_in_groups(rng: np.random.Generator) -> Case:
    every = {
        "size": ["GrLivArea", "1stFlrSF"],
        "quality": ["OverallQual", "OverallCond"],
        "age": ["YearBuilt"],
        "land": ["LotArea"],
    }
    groups = {name: every[name] for name in rng.permutation(list(every)).tolist()[:3]}
    return Case(
        **_houses(rng, [name for names in groups.values() for name in names]), groups=groups
    )


ablation = Exercise(
    id="capstone.ablation",
    name="ablate",
    starter="""
        def ablate(train, test, groups):
            # Your code here.
            ...
    """,
    inputs=_houses_in_groups,
    points=3,
    hints=[
        "Write a helper that takes a list of columns, fits on `train` and returns the MAE on "
        "`test`. You will call it once more than there are groups.",
        "For each group, call it with all the columns that are not in that group, and subtract "
        "the MAE of the full model.",
    ],
)


def _error_without(train: pd.DataFrame, test: pd.DataFrame, dropped: list[str]) -> float:
    inputs = train.columns.drop(["SalePrice", *dropped])
    model = LinearRegression().fit(train[inputs].to_numpy(), train["SalePrice"].to_numpy())
    return (model.predict(test[inputs].to_numpy()) - test["SalePrice"]).abs().mean()


def _errors(train: pd.DataFrame, test: pd.DataFrame, groups: Groups) -> pd.Series:
    return pd.Series({name: _error_without(train, test, names) for name, names in groups.items()})


@ablation.reference
def _ablate(train: pd.DataFrame, test: pd.DataFrame, groups: Groups) -> pd.Series:
    return _errors(train, test, groups) - _error_without(train, test, [])


ablation.mistake("These are the reduced models' errors. Subtract the full model's.")(_errors)


@ablation.mistake(
    "The sign is reversed. A group that helps should show a rise in error without it."
)
def _reversed(train: pd.DataFrame, test: pd.DataFrame, groups: Groups) -> pd.Series:
    return -_ablate(train, test, groups)


@ablation.mistake("These are measured on the training rows, where no column ever looks harmful.")
def _on_training_rows(train: pd.DataFrame, test: pd.DataFrame, groups: Groups) -> pd.Series:
    return _ablate(train, train, groups)


MOST_COLUMNS = 200
TIERS = {"gold": 32, "silver": 45, "bronze": 62}
# Honest entries do about as well on the replays as on the real counts.
SUSPICIOUS_RATIO = 0.8


def _half_a_year_of_hours(rng: np.random.Generator) -> Case:
    """Always the same hours, so that the tier a learner sees is the tier that is graded."""
    year = load("bikeshare")
    rides = year[challenge_rows(year)]
    rides = rides.set_axis(shuffled_index(rng, len(rides)))
    invented = rng.integers(1, 300, size=(len(rides), 2))
    other = rides.assign(casual=invented[:, 0], registered=invented[:, 1], bikers=invented.sum(1))
    return Case(rides=rides).again(rides=other)


bikes = Exercise(
    id="capstone.bikes",
    name="bike_features",
    starter="""
        def bike_features(rides):
            return rides[["hr", "temp"]]
    """,
    inputs=_half_a_year_of_hours,
    cases=1,
    points=6,
    hints=[
        "Plot riders against the hour, once for working days and once for the rest. Can one set "
        "of hourly coefficients draw both curves?",
        "Weather scales the crowd: a warm day adds hundreds of riders at 17:00 and none at 04:00. "
        "For a model that adds, multiply your hour indicators by the temperature, and by rain.",
    ],
)


def _error_on_replays(features: pd.DataFrame, rides: pd.DataFrame) -> tuple[float, float]:
    """The MAE on the replays and on the real counts, unless the real counts were looked up."""
    rule = "Build every feature from the calendar and weather of the `rides` that you are given."
    if (name := copied_column(features)) is not None:
        raise Wrong(
            f"The column {name!r} follows the real counts, or their averages, so closely that it "
            f"was made from them. A leaking entry earns no tier. {rule}"
        )
    real = held_out_error(features.to_numpy(), rides, rides["bikers"].to_numpy())
    replayed = held_out_error(features.to_numpy(), rides, replayed_counts())
    if real < SUSPICIOUS_RATIO * replayed:
        raise Wrong(
            f"The MAE is {real:.1f} on the real counts and {replayed:.1f} on the replays, so the "
            f"real counts got into the features. A leaking entry earns no tier. {rule}"
        )
    return replayed, real


@bikes.judge
def _award_a_tier(results: Any, case: Case) -> Partial:
    rides = case["rides"]
    features, with_other_counts = (as_table(result, rides.index) for result in results)
    if not 1 <= features.shape[1] <= MOST_COLUMNS:
        raise Wrong(f"There are {features.shape[1]} columns, and the limit is 1 to {MOST_COLUMNS}.")
    if not (finite := np.isfinite(features).all()).all():
        raise Wrong(f"The column {finite.idxmin()!r} has missing or infinite values.")
    if features.shape != with_other_counts.shape or not np.allclose(features, with_other_counts):
        raise Wrong(
            "The features changed when `casual`, `registered` and `bikers` were replaced by other "
            "numbers, so they leak the target (or are random). A leaking entry earns no tier."
        )
    error, real = _error_on_replays(features, rides)
    score = f"MAE {error:.1f} riders an hour on the replays ({real:.1f} on the real counts)"
    reached = [tier for tier, limit in TIERS.items() if round(error, 1) <= limit]
    if not reached:
        raise Wrong(f"{score}. Bronze needs {TIERS['bronze']} or less.")
    higher = list(TIERS)[: -len(reached)]
    goal = f" For {higher[-1]}, reach {TIERS[higher[-1]]}." if higher else ""
    return Partial(len(reached) / len(TIERS), f"{score}: {reached[0]}.{goal}")


@bikes.reference
def _profiles_times_weather(rides: pd.DataFrame) -> pd.DataFrame:
    profile = pd.get_dummies(rides["hr"] * 2 + rides["workingday"], dtype=float)
    pleasant = rides["temp"].clip(upper=0.65) * (1 - rides["weathersit"].str.contains("rain") / 2)
    weather = rides[["temp", "hum", "windspeed"]]
    labels = pd.get_dummies(rides[["mnth", "weathersit"]])
    return pd.concat([profile, profile.mul(pleasant, axis=0), weather, weather**2, labels], axis=1)


@bikes.mistake(
    "`casual` and `registered` add up to `bikers`. They are the answer in two parts, and nobody "
    "knows them in advance.",
    columns=[["casual", "registered"], ["hr", "temp", "casual", "registered"]],
)
def _parts_of_the_target(rides: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    return rides[columns]


@bikes.mistake(
    "Dropping `bikers` is not enough: `casual` and `registered` are still there, and add up to it."
)
def _all_but_the_target(rides: pd.DataFrame) -> pd.DataFrame:
    return rides.select_dtypes("number").drop(columns="bikers")


@bikes.mistake(
    "These are the raw numbers, so the model must draw a straight line through the hours of the "
    "day. Give it a way to have two rush hours."
)
def _raw_numbers(rides: pd.DataFrame) -> pd.DataFrame:
    return rides.select_dtypes("number").drop(columns=COUNTS)
