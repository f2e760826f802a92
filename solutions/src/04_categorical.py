# %% [markdown]
# # 4. Categories: solutions
#
# Five exercises for [the chapter on categories](../notebooks/04_categorical.ipynb). In the last one you invent a coding that the chapter did not show you.

# %%
import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder

import fekit

# %% [markdown]
# ## 1. Warm-up: the right order
#
# Write `ordinal(values, order)`. `values` is a Series of labels, and `order` lists all the possible levels, lowest first. Return each value's position in `order`, counting from 0. Some levels may not occur in `values`.


# %% tags=["answer"]
def ordinal(values, order):
    codes = {level: position for position, level in enumerate(order)}
    return values.map(codes)


# %%
fekit.check("categorical.ordinal", ordinal)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The codes come from `order` alone, so a grade gets the same number in every batch, whichever other grades happen to be there. Nothing is learned from the data, which makes this safe to do before a split. Prefer `map` to `replace`: it gives a numeric column, and turns a misspelt level into a gap that you will notice.

# %% [markdown]
# ## 2. One-hot that remembers
#
# Write `one_hot(train, test)` for two Series of labels. Return a **frame** with a row for each value of `test` and one indicator column for each level of `train`. Name each column by its level; their order does not matter. A level that `train` does not have gives a row of zeros.


# %% tags=["answer"]
def one_hot(train, test):
    return pd.DataFrame({level: test == level for level in train.unique()}).astype(int)


# %%
fekit.check("categorical.one_hot", one_hot)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Each column is made together with its name, so the two cannot drift apart, and comparing a Series keeps its index. Unseen levels need no special case: they equal none of the known ones. `pd.get_dummies(test).reindex(columns=train.unique(), fill_value=0)` does the same.

# %% [markdown]
# ## 3. Repair: the wrong day's bill
#
# `bills` has the columns `total_bill` and `day`, and its rows have been shuffled. `with_day_columns(bills)` should return a frame with the same index, holding `total_bill` and one indicator column for each day, named by the day.
#
# This version returns a table of the right shape with no gaps, and it is wrong in two separate ways. Repair it.

# %%
bills = fekit.load("tips").drop_duplicates("day")[["total_bill", "day"]].set_axis([2, 0, 3, 1])
bills


# %% tags=["answer"]
def with_day_columns(bills):
    encoder = OneHotEncoder(sparse_output=False)
    indicators = encoder.fit_transform(bills[["day"]])
    days = pd.DataFrame(indicators, columns=encoder.categories_[0], index=bills.index)
    return bills.drop(columns="day").join(days)


# %%
with_day_columns(bills)

# %%
fekit.check("categorical.attach", with_day_columns)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** The names came from `unique()`, in order of appearance, while the encoder's columns are sorted. And the new frame was numbered from zero, so `join` gave each bill the day of whichever row had its label. Since the shuffled table has the very same labels, no gap appeared to warn you. A cheap guard against both is to decode the result with `idxmax(axis=1)` and compare it with the original column.

# %% [markdown]
# ## 4. Real data: pool the rare neighbourhoods
#
# `train` and `test` are Series of Ames neighbourhood names. Write `pool_rare(train, test, minimum)`, which returns the labels of `test` with one change: a neighbourhood that occurs **fewer than** `minimum` times in `train` is replaced by the text `"other"`.


# %% tags=["answer"]
def pool_rare(train, test, minimum):
    counts = train.value_counts()
    keep = counts.index[counts >= minimum]
    return test.where(test.isin(keep), "other")


# %%
fekit.check("categorical.pool_rare", pool_rare)

# %% [markdown] tags=["reasoning"]
# **Why it works.** A neighbourhood that `train` has never seen occurs fewer than `minimum` times too, but it is not in `counts`, so a list of rare levels would miss it. A list of levels to keep has no such hole. Pooling the training rows as well is what gives "other" some houses to learn from:

# %% tags=["reasoning"]
places = fekit.load("ames")["Neighborhood"]
places[pool_rare(places, places, 20) == "other"].value_counts()

# %% [markdown]
# ## 5. Challenge: a price for each step
#
# Ordinal codes force equal steps, and one-hot forgets the order. Design a coding that does neither.
#
# Write `step_columns(values, order)`, for a Series of labels and a list of all the possible levels, lowest first. Return one column of zeros and ones for every level of `order` except the lowest. Build them so that, in a linear model with an intercept, the intercept is the prediction for the lowest level and **each column's coefficient is the step up to its level from the level just below**. Give the columns in that order, or name them by level.


# %% tags=["answer"]
def step_columns(values, order):
    codes = values.map(order.index)
    return pd.DataFrame({level: codes >= order.index(level) for level in order[1:]}).astype(int)


# %%
fekit.check("categorical.thermometer", step_columns)

# %% [markdown] tags=["reasoning"]
# **Why it works.** To reach a level you must climb every step up to it, so each column asks "at least this level?". The ones fill a row from the left, and the coding is known as *thermometer* coding. Adjacent levels differ in exactly one column, so its coefficient is the difference between them, and levels further apart in the order are further apart in space. Here are the steps for kitchens, in thousands of dollars, leaving out the town's only poor one.

# %% tags=["reasoning"]
houses = fekit.load("ames").query("KitchenQual != 'Po'")
grades, price = ["Fa", "TA", "Gd", "Ex"], houses["SalePrice"] / 1000
model = LinearRegression().fit(step_columns(houses["KitchenQual"], grades), price)

assert np.allclose(model.coef_, np.diff(price.groupby(houses["KitchenQual"]).mean()[grades]))
pd.Series(model.coef_, index=grades[1:]).round()
