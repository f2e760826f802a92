# %% [markdown]
# # 2. Scaling: solutions
#
# Six exercises for [the chapter on scaling](../notebooks/02_scaling.ipynb). The first two build the scalers by hand, and the last one runs a scaler backwards through a model.

# %%
import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import MinMaxScaler, Normalizer, RobustScaler, StandardScaler

import fekit

# %% [markdown]
# ## 1. Warm-up: onto any range
#
# Write `rescale(values, low, high)`. It stretches and shifts the Series `values` so that the smallest lands on `low` and the largest on `high`. The values are not all equal.
#
# For example, 50, 60 and 90 on the range -1 to 1 become -1, -0.5 and 1.


# %% tags=["answer"]
def rescale(values, low, high):
    fraction = (values - values.min()) / (values.max() - values.min())
    return low + fraction * (high - low)


# %%
fekit.check("scaling.rescale", rescale)

# %% [markdown] tags=["reasoning"]
# **Why it works.** `fraction` says how far along each value is, from 0 at the minimum to 1 at the maximum. The second line walks the same fraction of the way from `low` to `high`. To test a formula like this in your head, feed it the two ends. The tempting `values / values.max()` fails that test at the bottom.

# %% [markdown]
# ## 2. Z-scores for new rows
#
# Write `standardize(train, test)`. Both are frames with the same numeric columns, none of them constant. Return the z-scores of `test`, column by column, using the mean and standard deviation of `train`. Either kind of standard deviation (`ddof=0` or `ddof=1`) is accepted.


# %% tags=["answer"]
def standardize(train, test):
    return (test - train.mean()) / train.std()


# %%
fekit.check("scaling.standardize", standardize)

# %% [markdown] tags=["reasoning"]
# **Why it works.** `train.mean()` and `train.std()` are the `fit` step, and the arithmetic on `test` is the `transform` step. pandas matches the constants to the columns by name. The result need not have mean 0: if the test parcels are heavier than the training ones, their z-scores should say so. `StandardScaler().fit(train).transform(test)` is just as right.

# %% [markdown]
# ## 3. Repair: reviews of unit length
#
# Each row of `counts` says how often some words occur in one review. `unit_rows(counts)` should divide each **row** by its length (the square root of its sum of squares), so that long and short reviews become comparable. A row of zeros should stay a row of zeros.
#
# The code below runs without complaint and is wrong. Repair it. Here is a table to try it on: the first two rows should come out the same.

# %%
reviews = pd.DataFrame({"good": [3, 30, 0], "bad": [4, 40, 0]}, index=["short", "long", "blank"])
reviews


# %% tags=["answer"]
def unit_rows(counts):
    lengths = np.sqrt((counts**2).sum(axis=1))
    return counts.div(lengths.replace(0, 1), axis=0)


# %%
unit_rows(reviews)

# %%
fekit.check("scaling.unit_rows", unit_rows)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** pandas works down columns unless told otherwise, so both the sum and the division had to be turned round. Fixing that uncovers a second fault, because the blank review now divides zero by zero. Dividing it by 1 instead leaves it as it is, which is also what scikit-learn's `normalize` does.

# %% [markdown]
# ## 4. Real data: big for its neighbourhood
#
# `train` and `test` are houses from Ames, with the columns `Neighborhood` and `GrLivArea` (living area in square feet). Write `local_size(train, test)`, which returns one number for each house in `test`: the z-score of its area among the **training** houses of its own neighbourhood. Either `ddof` is accepted. Every neighbourhood in `test` has several houses in `train`.

# %%
houses = fekit.load("ames")[["Neighborhood", "GrLivArea"]]
houses.sample(3, random_state=0)


# %% tags=["answer"]
def local_size(train, test):
    areas = train.groupby("Neighborhood")["GrLivArea"]
    centre = test["Neighborhood"].map(areas.mean())
    spread = test["Neighborhood"].map(areas.std())
    return (test["GrLivArea"] - centre) / spread


# %%
fekit.check("scaling.within_groups", local_size)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The fitted state is now a small table with a row for each neighbourhood, and `map` looks each house up in it. The shorter `test.groupby(...).transform(...)` is the chapter's refitting trap in disguise, since it learns from the rows it is scaling.
#
# The task promised you several houses in each group. The real table makes no such promise:

# %% tags=["reasoning"]
houses.loc[local_size(houses, houses).isna()]

# %% [markdown] tags=["reasoning"]
# This is the only sale in its neighbourhood, so it has no spread to divide by. In real work, fall back on the whole town's constants for small groups. [Chapter 16](../notebooks/16_aggregates.ipynb) makes that fallback gradual.

# %% [markdown]
# ## 5. Choose a scaler that survives the depot
#
# Parcel data arrives from depots that cannot agree on units, and now and then someone types millimetres into the metres column. Write `sturdy_scaler()`, which returns an **unfitted** scikit-learn transformer. The check fits it on training rows that hold one such wild value, and transforms clean test rows. It must give one column for each input column, and:
#
# - give the same result if the columns of both tables are in other units (any stretch and shift);
# - give a row the same result whichever other rows are transformed with it;
# - leave no column drowned out: on the test rows, the widest column's interquartile range is less than 10 times the narrowest's.


# %% tags=["answer"]
def sturdy_scaler():
    return RobustScaler()


# %%
fekit.check("scaling.sturdy", sturdy_scaler)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Any scaler that learns a centre and a spread meets the first two demands, because the constants change unit along with the data and are then kept. The third separates them. A maximum or a standard deviation follows the wild value, whereas the quartiles do not care how far out the furthest row is. `QuantileTransformer`, which replaces values by their ranks, passes too.

# %% [markdown]
# ## 6. Challenge: the model in real units
#
# A linear model was fitted after `StandardScaler` (which uses `ddof=0`) had been fitted on `train`. It predicts `intercept + z_scores @ weights`. The depot wants a formula to type into a spreadsheet, with grams and metres as they come and no scaler.
#
# Write `unscale_model(weights, intercept, train)`, where `weights` is a Series indexed by the columns of `train`. Return a pair, `(raw_weights, raw_intercept)`, such that `raw_intercept + rows @ raw_weights` gives the same predictions for any rows.


# %% tags=["answer"]
def unscale_model(weights, intercept, train):
    raw_weights = weights / train.std(ddof=0)
    return raw_weights, intercept - raw_weights @ train.mean()


# %%
fekit.check("scaling.unscale_model", unscale_model)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Multiply out the prediction, with means $m_j$ and standard deviations $s_j$:
#
# $$b + \sum_j w_j \frac{x_j - m_j}{s_j} = \Big(b - \sum_j \frac{w_j}{s_j} m_j\Big) + \sum_j \frac{w_j}{s_j} x_j.$$
#
# The stretch goes into the weights and the shift into the intercept. So every line on scaled columns is also a line on raw ones, which is the reason plain least squares cannot gain from scaling. We can watch it arrive at the same model both ways.

# %% tags=["reasoning"]
wine = fekit.load("wine")
columns, alcohol = wine[["proline", "hue"]], wine["alcohol"]
on_z_scores = LinearRegression().fit(StandardScaler().fit_transform(columns), alcohol)
weights = pd.Series(on_z_scores.coef_, index=columns.columns)

raw_weights, raw_intercept = unscale_model(weights, on_z_scores.intercept_, columns)
on_raw = LinearRegression().fit(columns, alcohol)
assert np.allclose(raw_weights, on_raw.coef_) and np.isclose(raw_intercept, on_raw.intercept_)
pd.DataFrame({"per standard deviation": weights, "per raw unit": raw_weights}).round(4)
