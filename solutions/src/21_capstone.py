# %% [markdown]
# # 21. Capstone: solutions
#
# Four exercises on the craft of keeping score in [the capstone](../notebooks/21_capstone.ipynb), and then an open challenge with no single right answer.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import mean_absolute_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, SplineTransformer, StandardScaler

import fekit

# %% [markdown]
# ## 1. Warm-up: how fresh is the house?
#
# `houses` has the columns `YearBuilt`, `YearRemodAdd` (the year of the latest work, or of building if there was none) and `YrSold`. Write `years_since_work(houses)`, which returns the number of years from the latest work to the sale. A few houses were sold before the work was finished, and should count as 0.


# %% tags=["answer"]
def years_since_work(houses):
    return (houses["YrSold"] - houses["YearRemodAdd"]).clip(lower=0)


# %%
fekit.check("capstone.freshness", years_since_work)

# %% [markdown] tags=["reasoning"]
# **Why it matters.** A duration keeps its meaning next year, when a calendar year does not. And every constructed column deserves a look at its minimum and maximum: an age of minus one is harmless until `np.log1p` turns it into minus infinity, several steps later and far from the cause.

# %% [markdown]
# ## 2. Repair: a suspiciously small error
#
# `train` and `test` have the columns `GrLivArea`, `OverallQual` and `SalePrice`. `log_model_error(train, test)` should fit a line to the logarithm of the price, and return its mean absolute error on `test` **in dollars**, so that it can be compared with other models. Use a plain exponential to go back, with no smearing.
#
# Its author reports that the model is off by about one dollar. Repair it.


# %% tags=["answer"]
def log_model_error(train, test):
    columns = ["GrLivArea", "OverallQual"]
    model = LinearRegression().fit(train[columns], np.log(train["SalePrice"]))
    misses = np.exp(model.predict(test[columns])) - test["SalePrice"]
    return np.abs(misses).mean()


# %%
fekit.check("capstone.comparable_error", log_model_error)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** The exponential of a mean log error is a typical *ratio* between prediction and price, not an amount. Every model in a comparison has to be scored on the same rows in the same unit, so go back to dollars before subtracting. `TransformedTargetRegressor` makes this mistake impossible.

# %% [markdown]
# ## 3. Gain or luck?
#
# The Series `baseline` holds one model's absolute error on each house. The frame `rivals` has the same index, and a column of absolute errors for each rival model.
#
# Write `clear_winners(baseline, rivals)`, which returns a list, in any order, of the names of the rivals that are **clearly better**: those whose mean improvement over the baseline is more than twice the standard error of that mean improvement. No rival is close to the line.


# %% tags=["answer"]
def clear_winners(baseline, rivals):
    gains = rivals.rsub(baseline, axis=0)
    return [name for name in gains if gains[name].mean() > 2 * gains[name].sem()]


# %%
fekit.check("capstone.clear_winners", clear_winners)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Most of the spread in a model's errors comes from the houses: mansions are hard for everyone. Subtracting row by row removes that shared part, and leaves only the disagreement between the models. Treat the threshold as a guide. Among dozens of useless rivals, one will clear it by chance.

# %% [markdown]
# ## 4. Real data: an ablation by hand
#
# `train` and `test` are Ames houses, and `groups` is a dictionary such as `{"size": ["GrLivArea", "1stFlrSF"], "age": ["YearBuilt"]}`. The full model is a `LinearRegression` of `SalePrice` on all the columns of all the groups, fitted on `train`.
#
# Write `ablate(train, test, groups)`. Return a Series indexed by group name, saying how much the mean absolute error on `test` **rises** when the model is refitted without that group.


# %% tags=["answer"]
def ablate(train, test, groups):
    def error_without(left_out):
        columns = [column for name in groups if name != left_out for column in groups[name]]
        model = LinearRegression().fit(train[columns], train["SalePrice"])
        return mean_absolute_error(test["SalePrice"], model.predict(test[columns]))

    return pd.Series({name: error_without(name) for name in groups}) - error_without(None)


# %%
fekit.check("capstone.ablation", ablate)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Refitting lets the remaining columns take over whatever they can, so what is left is the part that only this group supplied. That is the difference from shuffling a column in a fitted model, which measures how much the model *happens to rely* on it. A negative value is possible, and means that the group did more harm than good on these rows.

# %% [markdown]
# ## 5. Open challenge: fill the bicycle racks
#
# The bike-share scheme wants to predict the number of riders in each hour, `bikers`, from the calendar and the weather forecast. The model is fixed: standardise, then ridge regression. Only the features are yours.
#
# Write `bike_features(rides)`. It gets the table below, in time order and with all its columns: the calendar (`timestamp`, `season`, `mnth`, `day` of the year, `hr`, `holiday`, `weekday`, `workingday`), the weather (the label `weathersit`, and `temp`, felt temperature `atemp`, `hum` and `windspeed`, each scaled to about 0 to 1) and the counts. It returns up to 200 numeric columns with no gaps, one row for each of its rows. It must give the same result each time it is run.
#
# The forecast is made weeks ahead, so **no feature may depend on `casual`, `registered` or `bikers`**, in any row. That rules out their lags and their averages, whether they come from the function's argument, from a table elsewhere in your notebook or from `fekit.load`. An entry that uses them earns nothing.
#
# | Tier | MAE, riders an hour | Share of the points |
# |---|---|---|
# | bronze | 62 or less | a third |
# | silver | 45 or less | two thirds |
# | gold | 32 or less | all |
#
# The check uses every second day of the year, and holds out a quarter of those. Since anyone can look the real counts up, the tier is earned on **replays** of those days. A replay has the same calendar and weather, and simulated counts: what such an hour leads one to expect, plus the surprises of another day. `challenge_error` is the same calculation on the real counts, for your own experiments. For an honest entry the two scores are close, and the check shows both.

# %%
rides = fekit.load("bikeshare").query("day % 2 == 0")


def challenge_error(features):
    held_out = (rides["day"] % 8 == 0).to_numpy()
    design, riders = np.asarray(features, dtype=float), rides["bikers"].to_numpy()
    model = make_pipeline(StandardScaler(), Ridge()).fit(design[~held_out], riders[~held_out])
    return np.abs(model.predict(design[held_out]).clip(0) - riders[held_out]).mean()


rides.head(3)


# %% tags=["answer"]
def bike_features(rides):
    slot = rides["hr"].astype(str) + np.where(rides["workingday"], " at work", " off")
    profile = pd.get_dummies(slot, dtype=float)
    wet = rides["weathersit"].str.contains("rain")
    warmth = rides["temp"].clip(upper=0.65)
    weather = rides[["temp", "hum", "windspeed"]]
    blocks = {
        "profile": profile,
        "weather": weather.join((weather**2).add_suffix("_squared")),
        "month and sky": pd.get_dummies(rides[["mnth", "weathersit"]], dtype=float),
        "profile x warmth": profile.mul(warmth, axis=0),
        "hour x rain": pd.get_dummies(rides["hr"], dtype=float).mul(wet, axis=0),
    }
    return pd.concat(blocks, axis=1)


# %%
fekit.check("capstone.bikes", bike_features)

# %% [markdown] tags=["reasoning"]
# **One way to gold.** Here is what each block is worth as it is added.

# %% tags=["reasoning"]
features = bike_features(rides)
blocks = list(features.columns.unique(0))
ladder = pd.Series(
    {name: challenge_error(features[blocks[: n + 1]]) for n, name in enumerate(blocks)}
)
assert ladder.is_monotonic_decreasing
ladder.round(1)

# %% [markdown] tags=["reasoning"]
# The daily profile, separate for working days and days off, earns bronze by itself. Adding the weather earns silver. Gold needs one more insight: weather does not add a fixed number of riders, it *scales* the crowd, and an additive model can only do that if you multiply the profile by the weather for it. Warmth is capped because beyond a pleasant temperature, hotter stops being better.
#
# You have tuned against these held-out days, so your score is a little optimistic. The odd-numbered days are untouched, if you want the truth.
