# %% [markdown]
# # 3. Discretization: solutions
#
# Five exercises for [the chapter on bins](../notebooks/03_discretization.ipynb). Most binning bugs live on the edges, so that is where the checks put their values.

# %%
import numpy as np
import pandas as pd
from sklearn.preprocessing import KBinsDiscretizer
from sklearn.tree import DecisionTreeRegressor

import fekit

# %% [markdown]
# ## 1. Warm-up: kilograms and the rest
#
# `grams` is a Series of whole numbers. Write `split_weight(grams)`, which returns two columns: the number of complete kilograms, and then the grams left over. For example, 6789 becomes 6 and 789.


# %% tags=["answer"]
def split_weight(grams):
    return pd.DataFrame({"whole_kg": grams // 1000, "remainder_g": grams % 1000})


# %%
fekit.check("discretization.split_weight", split_weight)

# %% [markdown] tags=["reasoning"]
# **Why it works.** `//` rounds down and `%` gives what it left behind, so the two columns always add back to the weight. The first is an equal-width binning. The second is exactly the information that the binning discards, so this pair loses nothing, and lets a model treat the coarse and the fine part differently.

# %% [markdown]
# ## 2. Age groups
#
# Write `age_groups(ages, edges)`. `ages` is a Series, not necessarily of whole numbers, and `edges` is an increasing list. Return each age's bin number, counting from 0. A bin holds its lower edge and not its upper one, except the last bin, which holds both. All ages lie within the edges.
#
# With the edges `[0, 18, 65]`, the ages 0, 17.5, 18 and 65 are in bins 0, 0, 1 and 1.


# %% tags=["answer"]
def age_groups(ages, edges):
    return pd.Series(np.digitize(ages, edges[1:-1]), index=ages.index)


# %%
fekit.check("discretization.age_groups", age_groups)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The outer edges decide nothing, because every age lies between them. What remains is to count the inner edges that an age has reached, which is what `np.digitize` does, and the special rule for the last bin takes care of itself. With `pd.cut` you need `right=False` and a last edge of `np.inf`, since no option closes the last bin on both sides.

# %% [markdown]
# ## 3. Repair: income bands for new applicants
#
# `quantile_bins(train, test, bins)` gets two Series of incomes. It should learn `bins` bins that each hold equally many **training** values, and return the bin number, from 0, of each value in `test`. A value beyond the training range belongs in the first or last bin. No test value lies close to an inner edge.
#
# This attempt has two faults. Repair it.


# %% tags=["answer"]
def quantile_bins(train, test, bins):
    inner_edges = train.quantile(np.arange(1, bins) / bins)
    return pd.cut(test, [-np.inf, *inner_edges, np.inf], labels=False)


# %%
fekit.check("discretization.quantile_bins", quantile_bins)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** `np.linspace` spaces the edges evenly in money, and incomes have a long tail, so most people shared the first bin. Quantiles space them evenly in people. The second fault would have waited for production: sooner or later someone earns more than anyone in the training rows, and `pd.cut` would have given them no bin. `KBinsDiscretizer` leaves its outer bins open for the same reason.

# %% [markdown]
# ## 4. Real data: a staircase by hand
#
# `train` holds a few hours of bike rentals, in the columns `hr` (0 to 23) and `bikers`. Cut the day into bins of `width` hours, starting at midnight, so that with a width of 4 the first bin holds the hours 0 to 3.
#
# Write `staircase_forecast(train, hours, width)`. For each hour in the Series `hours`, return the mean of `bikers` over the training rows in the same bin. If that bin has no training rows, return the mean over all the training rows.


# %% tags=["answer"]
def staircase_forecast(train, hours, width):
    step_heights = train["bikers"].groupby(train["hr"] // width).mean()
    return (hours // width).map(step_heights).fillna(train["bikers"].mean())


# %%
fekit.check("discretization.staircase", staircase_forecast)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The first line is `fit` and the second is `predict`. Empty bins are what too many bins look like in practice, and the overall mean is the best guess that uses no bin at all. With only a few days to learn from, narrower is not always better:

# %% tags=["reasoning"]
bikes = fekit.load("bikeshare")
few = bikes.sample(40, random_state=0)
rest = bikes.drop(few.index)
errors = pd.Series(
    {
        width: (staircase_forecast(few, rest["hr"], width) - rest["bikers"]).abs().mean()
        for width in [24, 12, 6, 3, 1]
    }
)
assert errors.idxmin() not in (24, 1)
errors.round().rename_axis("width in hours").to_frame("MAE").T

# %% [markdown]
# ## 5. Challenge: be the tree
#
# Write `best_cut(x, y)` for two Series with the same index. A cut sends the rows with `x <= cut` to the left and the others to the right, and each side is predicted by its own mean of `y`. Return a cut for which the **sum of squared errors over all rows** is smallest. Any number that divides the rows in that way is accepted.
#
# A one-split tree would do it for you. Try it without, and then use the tree to check yourself.


# %% tags=["answer"]
def best_cut(x, y):
    def squared_error(cut):
        side_means = y.groupby(x <= cut).transform("mean")
        return ((y - side_means) ** 2).sum()

    values = np.unique(x)
    midpoints = (values[:-1] + values[1:]) / 2
    return min(midpoints, key=squared_error)


# %%
fekit.check("discretization.best_cut", best_cut)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Moving a cut changes nothing until it passes a value of `x`, so the midpoints are the only candidates. Summing over rows matters: a criterion that ignores the sizes of the sides is happy to fence off a single odd row. A regression tree is this search, repeated on each side.

# %% tags=["reasoning"]
stump = DecisionTreeRegressor(max_depth=1).fit(bikes[["hr"]], bikes["bikers"])
ours = best_cut(bikes["hr"], bikes["bikers"])
assert ours == stump.tree_.threshold[0]
print(f"Both cut the day at {ours}")
