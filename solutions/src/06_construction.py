# %% [markdown]
# # 6. Constructing features: solutions
#
# Six exercises for [the chapter on constructing features](../notebooks/06_construction.ipynb). Several have many right answers, so the checks ask what your columns can do. In the last one, nobody tells you which columns to combine.

# %%
import itertools

import numpy as np
import pandas as pd
import patsy
from sklearn.linear_model import LinearRegression

import fekit

# %% [markdown]
# ## 1. Warm-up: one column for the staircase
#
# `x1` and `x2` are Series of zeros and ones, and the light is on when exactly one of them is 1. Write `xor_feature(x1, x2)`, which returns one finite number for each row, such that a single threshold separates the lit rows from the dark ones. The lit rows may be above it or below it.
#
# The chapter used parity. See if you can find another way.


# %% tags=["answer"]
def xor_feature(x1, x2):
    return (x1 - x2) ** 2


# %%
fekit.check("construction.xor_feature", xor_feature)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The difference is 0 when the switches agree, and squaring folds its two other values together. Multiply it out and you get $x_1^2 + x_2^2 - 2x_1x_2$. A zero or a one is its own square, so this is the chapter's `x1 + x2 - 2 * product`, with the coefficients supplied by you. Every solution has some such bend in it, since a weighted sum of the switches cannot work.

# %% [markdown]
# ## 2. Repair: which quadrant?
#
# `x` and `y` are Series of readings, and `x_centre` and `y_centre` are their usual values. `quadrant_sign(x, y, x_centre, y_centre)` should return, for each row, 1 if both readings are on the same side of their centres, -1 if they are on opposite sides, and 0 if either is exactly at its centre.
#
# The code below has two faults. Repair it, so that the example gives 1, -1 and 0.


# %% tags=["answer"]
def quadrant_sign(x, y, x_centre, y_centre):
    return np.sign((x - x_centre) * (y - y_centre))


# %%
quadrant_sign(pd.Series([18, 19, 20]), pd.Series([45, 70, 50]), 20, 50)

# %%
fekit.check("construction.quadrant_sign", quadrant_sign)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** A product's sign marks the quadrants round *zero*, so each column has to be moved to its centre before the multiplication. Subtracting afterwards only asks whether the product is large. The second fault was the division, which is NaN exactly where the task wants 0.

# %% [markdown]
# ## 3. A name for every cell
#
# `first` and `second` are Series of bin numbers: whole numbers from 0 upwards, with no fixed limit. Write `cross_bins(first, second)`, which returns one label for each row, as text or as a number. Two rows must have the same label if they agree in both bins, and different labels otherwise.


# %% tags=["answer"]
def cross_bins(first, second):
    return first.astype(str) + "_" + second.astype(str)


# %%
fekit.check("construction.cross_bins", cross_bins)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Both bins can be read back from the label, so no two cells can share one. Numbering the combinations with `groupby(...).ngroup()` passes too, but the numbers depend on which cells happen to occur, so they would mean something else in a test set. The text label depends on its own row alone.

# %% [markdown]
# ## 4. Real data: how far to the landmark?
#
# `houses` is a frame of Ames houses with the columns `Longitude` and `Latitude`, in degrees. Write `km_to_landmark(houses, latitude, longitude)`, which returns each house's straight-line distance in kilometres from the given point in town. A degree of latitude is 111.2 km, and you may treat the town as flat. Answers within 1% are accepted.

# %%
houses = fekit.load("ames")[["Longitude", "Latitude"]]
houses.head(3)


# %% tags=["answer"]
def km_to_landmark(houses, latitude, longitude):
    north = (houses["Latitude"] - latitude) * 111.2
    east = (houses["Longitude"] - longitude) * 111.2 * np.cos(np.radians(latitude))
    return np.hypot(north, east)


# %%
fekit.check("construction.km_to_landmark", km_to_landmark)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Pythagoras needs both sides in the same unit, and degrees north and degrees east are different units with the same name. Here is how much a distance from the university is overstated if you forget that.

# %% tags=["reasoning"]
careless = 111.2 * np.hypot(houses["Latitude"] - 42.027, houses["Longitude"] + 93.647)
excess = careless / km_to_landmark(houses, 42.027, -93.647) - 1
print(f"from {excess.min():.0%} to {excess.max():.0%}")

# %% [markdown] tags=["reasoning"]
# It is 0% for a house due north and 35% for one due east, so no coefficient could correct it afterwards.

# %% [markdown]
# ## 5. A line for every shop
#
# Ice-cream sales rise with the temperature, differently in each shop. `group` is a Series of shop names and `x` a Series of temperatures. Write `own_lines(group, x)`, which returns a table of numeric columns with one row for each input row. A linear model with an intercept, given your table, must be able to fit **any straight line in each group**, and nothing more flexible than that.
#
# Names, order and redundant columns do not matter. The groups differ from one call to the next.


# %% tags=["answer"]
def own_lines(group, x):
    heights = pd.get_dummies(group, dtype=float)
    slopes = heights.mul(x, axis=0)
    return heights.join(slopes, rsuffix=":x")


# %%
fekit.check("construction.own_lines", own_lines)

# %% [markdown] tags=["reasoning"]
# **Why it works.** For one shop's rows, every column is zero except that shop's indicator and its product with `x`. Their two coefficients are its intercept and slope, and affect no other shop. The formula `group*x` makes different columns, a baseline and differences from it, which can fit exactly the same lines.

# %% [markdown]
# ## 6. Challenge: find the pair
#
# In a crop trial, `target` is a weighted sum of the six columns of the frame `features`, plus a multiple of the product of **one pair** of different columns, plus a little noise. The columns are in different units, and some have strong effects of their own.
#
# Write `interacting_pair(features, target)`, which returns the names of that pair as a list or tuple, in either order.


# %% tags=["answer"]
def interacting_pair(features, target):
    def fit_with(pair):
        table = features.assign(product=features[pair[0]] * features[pair[1]])
        return LinearRegression().fit(table, target).score(table, target)

    return max(itertools.combinations(features.columns, 2), key=fit_with)


# %%
fekit.check("construction.interacting_pair", interacting_pair)

# %% [markdown] tags=["reasoning"]
# **Why it works.** A product of two positive columns rises with each of them, so it inherits their correlation with the target whether they interact or not. With the main effects already in the model, a product gets credit only for what is new.
#
# Training R² is a fair way to rank these candidates, because each has the same number of columns. It cannot tell you whether the winner is better than no product at all, since an extra column never lowers it. For that you need held-out rows.
