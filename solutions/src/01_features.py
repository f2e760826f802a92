# %% [markdown]
# # 1. What a feature is: solutions
#
# Six exercises for [the first chapter](../notebooks/01_features.ipynb). You will make a feature, unmask identifiers, do the estate agent's job by hand, and finish by measuring how good a description of a house is.

# %%
import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error, pairwise_distances
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, OrdinalEncoder

import fekit

# %% [markdown]
# ## 1. Warm-up: a feature from the doctor
#
# The body mass index is weight in kilograms divided by the square of height in **metres**. The frame `patients` has the columns `height_cm` and `weight_kg`. Write `body_mass_index(patients)`, which returns the index as one column.
#
# For example, 180 cm and 81 kg give 25.


# %% tags=["answer"]
def body_mass_index(patients):
    metres = patients["height_cm"] / 100
    return patients["weight_kg"] / metres**2


# %%
fekit.check("features.bmi", body_mass_index)

# %% [markdown] tags=["reasoning"]
# **Why it is a good feature.** Neither weight nor height says whether someone is heavy *for their build*, and the index puts people who are alike in that respect close together. Each row needs only itself, so it is safe to compute before any split. Returning a new Series, rather than adding a column to `patients`, means that calling the function can never spoil someone else's table.

# %% [markdown]
# ## 2. Unmask the identifiers
#
# You are handed a table whose column names tell you nothing. Write `identifier_columns(table)`, which returns a list, in any order, of the names of the columns that look like identifiers. Such a column holds **integers or text**, and **no value in it repeats**. Columns of decimals are measurements, and do not count. There are no gaps.


# %% tags=["answer"]
def identifier_columns(table):
    candidates = table.select_dtypes(exclude="float")
    return [name for name in candidates if candidates[name].is_unique]


# %%
fekit.check("features.identifiers", identifier_columns)

# %% tags=["reasoning"]
identifier_columns(fekit.load("ames"))

# %% [markdown] tags=["reasoning"]
# **Why it works.** A column that is different in every row lets a flexible model memorise the target. On Ames the rule finds a second one that the chapter never mentioned, the parcel number `PID`. Treat the result as a list of suspects: in a short table an honest integer, such as a price, may happen never to repeat.

# %% [markdown]
# ## 3. Be the estate agent
#
# Write `comparable_price(features, prices, house, k)`. The frame `features` describes sold houses with numeric columns, and the Series `prices`, with the same index, says what they fetched. `house` is a Series that describes a new house, with one value for each column of `features`.
#
# Return the mean price of the `k` sold houses nearest to it, by straight-line distance (the root of the sum of squared differences). Use the columns as they are, without scaling. There are no ties.


# %% tags=["answer"]
def comparable_price(features, prices, house, k):
    distances = np.sqrt(((features - house) ** 2).sum(axis=1))
    nearest = distances.nsmallest(k).index
    return prices.loc[nearest].mean()


# %%
fekit.check("features.comparables", comparable_price)

# %% [markdown] tags=["reasoning"]
# **Why it works.** These three lines are the whole of `KNeighborsRegressor`. Notice where the prices come in: only on the last line, after the neighbours have been chosen. The method cannot learn that one column matters more than another, so everything rests on the features that you hand it.

# %% [markdown]
# ## 4. Repair: an honest hold-out
#
# `train` and `test` have the columns `GrLivArea`, which has gaps, and `SalePrice`. `hold_out_error(train, test)` should fill the gaps with the median area, fit a straight line, and return the mean absolute error on `test`, **with nothing learned from the test rows**.
#
# The version below gives a flattering answer. Repair it.


# %% tags=["answer"]
def hold_out_error(train, test):
    typical = train["GrLivArea"].median()
    areas = train[["GrLivArea"]].fillna(typical)
    model = LinearRegression().fit(areas, train["SalePrice"])
    predicted = model.predict(test[["GrLivArea"]].fillna(typical))
    return mean_absolute_error(test["SalePrice"], predicted)


# %%
fekit.check("features.honest_error", hold_out_error)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** Two things are learned here, the line and the median, and both saw the test rows. The line is the obvious leak. The median is the one that people leave in, because filling gaps feels like tidying rather than modelling. It fails the chapter's test all the same: you could not compute it from one row. In the repaired code, `test` appears only after all learning is over.

# %% [markdown]
# ## 5. Real data: your first pipeline
#
# Write `price_model()`, which returns an **unfitted** pipeline that ends in `LinearRegression()`. The check fits it on Ames houses with the columns `Id`, `GrLivArea`, `LotArea` and `Neighborhood`, and asks it to predict the prices of others from the same neighbourhoods.
#
# The line should be given the living area as it stands, the logarithm of the lot area, and the neighbourhood in the coding that suits a nominal column. It should be given nothing else.


# %% tags=["answer"]
def price_model():
    columns = make_column_transformer(
        ("passthrough", ["GrLivArea"]),
        (FunctionTransformer(np.log), ["LotArea"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Neighborhood"]),
    )
    return make_pipeline(columns, LinearRegression())


# %%
fekit.check("features.first_pipeline", price_model)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Each column gets the recipe for its kind, and `Id` is dropped because no recipe names it. The pipeline is returned unfitted so that whoever calls `fit`, such as cross-validation, decides which rows it learns from. The check did not need `handle_unknown="ignore"`, but real use will: without it, a house from a new neighbourhood raises an error.

# %% [markdown]
# ## 6. Challenge: how good is a map?
#
# The chapter claims that good features put similar cases close together. Turn that into a number. Write `neighbour_gap(features, prices)`: for each house, find the nearest **other** house by straight-line distance on the unscaled columns, and take the absolute difference between their prices. Return the mean of those differences. `features` and `prices` have the same index, and there are no ties.


# %% tags=["answer"]
def neighbour_gap(features, prices):
    distances = pairwise_distances(features)
    np.fill_diagonal(distances, np.inf)
    nearest = distances.argmin(axis=1)
    values = prices.to_numpy()
    return np.abs(values - values[nearest]).mean()


# %%
fekit.check("features.map_quality", neighbour_gap)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Two things can make this return a perfect zero. Every house is at distance zero from itself, so the diagonal has to go. And `prices - prices.iloc[nearest]` lines the two Series up by label, which subtracts each price from itself, so we subtract plain arrays.
#
# Leaving each house out in turn is cross-validation with one house to a fold. Here it compares the real map of Ames with a random one.

# %% tags=["reasoning"]
houses = fekit.load("ames").drop_duplicates(["Longitude", "Latitude"]).sample(800, random_state=0)
real_map = houses[["Longitude", "Latitude"]] - houses[["Longitude", "Latitude"]].mean()
random_map = np.random.default_rng(0).random((len(houses), 2))

real, scrambled = (neighbour_gap(m, houses["SalePrice"] / 1000) for m in (real_map, random_map))
assert real < 0.6 * scrambled
print(f"real map: {real:.0f} thousand dollars    random map: {scrambled:.0f}")
