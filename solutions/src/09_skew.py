# %% [markdown]
# # 9. Skew: solutions
#
# Six exercises for [the chapter on skew](../notebooks/09_skew.ipynb). Five are about changing a column's shape without losing anything. The last asks whether you should.

# %%
import itertools

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import PowerTransformer, QuantileTransformer

import fekit

# %% [markdown]
# ## 1. Warm-up: build the ladder
#
# Write `box_cox_table(values, lambdas)`. `values` is a positive Series and `lambdas` is a list of numbers, which may include zero and negative ones. Return a table with one column for each $\lambda$, in the order given, holding the Box-Cox transform of `values`, with no further scaling. Try it without scipy, from the formula $(x^\lambda - 1)/\lambda$ and its special case at zero.


# %% tags=["answer"]
def box_cox_table(values, lambdas):
    def rung(power):
        return np.log(values) if power == 0 else (values**power - 1) / power

    return pd.DataFrame({power: rung(power) for power in lambdas})


# %%
fekit.check("skew.box_cox_table", box_cox_table)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The formula is zero over zero at $\lambda = 0$, and the log is the curve that fills the hole. Watch the neighbouring rungs close in on it. Every rung sends one to zero and rises from there, even those with a negative power.

# %% tags=["reasoning"]
values = pd.Series([1.0, 10.0, 100.0], index=[1, 10, 100])
box_cox_table(values, [-1, -0.01, 0, 0.01, 1]).round(2) + 0

# %% [markdown]
# ## 2. Repair: a root for profits and losses
#
# `signed_root(values, n)` should take the `n`th root of the size of each value in a Series, and keep the value's sign. With `n=2`, the values -9, 0 and 16 should become -3, 0 and 4.
#
# Someone saw NaN in the result and made it go away. Repair their function properly.


# %% tags=["answer"]
def signed_root(values, n):
    return np.sign(values) * values.abs() ** (1 / n)


# %%
signed_root(pd.Series([-9, 0, 16]), 2)

# %%
fekit.check("skew.signed_root", signed_root)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** A fractional power of a negative number is NaN, and `fillna(0)` then declared that every loss-making firm had broken even. That is worse than the NaN, which a model would at least have refused. Working on the size and restoring the sign pulls in both tails and keeps every row in order.

# %% [markdown]
# ## 3. Judge the contest fairly
#
# Each column of the frame `versions` is a different transform of the same rows. Write `fair_winner(versions)`, which returns the name of the most symmetric column (the one whose skew is closest to zero) among those that have a finite value in every row. At least one has.


# %% tags=["answer"]
def fair_winner(versions):
    complete = versions.loc[:, np.isfinite(versions).all()]
    return complete.skew().abs().idxmin()


# %%
fekit.check("skew.fair_winner", fair_winner)

# %% [markdown] tags=["reasoning"]
# **Why it works.** A log can lose a row in two ways: a negative value becomes NaN, and a zero becomes minus infinity. `isna` sees only the first, and `np.isfinite` both. The `abs` matters because an overshoot to the left is no better than the tail you began with.

# %% [markdown]
# ## 4. Unskew, and keep every row
#
# `values` is a strongly right-skewed Series that holds zeros and some negative numbers. Write `unskew(values)`, which returns one number for each row, by any transform that:
#
# - gives a finite result in every row;
# - keeps the order strictly: a smaller value gets a smaller result, and equal values get equal results;
# - leaves a skew between -0.5 and 0.5.


# %% tags=["answer"]
def unskew(values):
    transformed, _ = stats.yeojohnson(values)
    return pd.Series(transformed, index=values.index)


# %%
fekit.check("skew.unskew", unskew)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Yeo-Johnson is defined and rising on the whole number line, which meets the first two demands for any column. It fits its strength to the data, which meets the third for a column with one long tail. Ranks also pass, and so does shifting the values to be positive before a log. The shift is the fragile one: it is learned from the smallest value so far, and a smaller one may arrive tomorrow.

# %% [markdown]
# ## 5. Real data: lots that the model has not seen
#
# `train` and `test` are Series of lot areas from Ames. A model will be trained on the Box-Cox transform of `train`, with $\lambda$ fitted in the usual way (by maximum likelihood, as scipy and scikit-learn do). Write `transform_new_lots(train, test)`, which returns the values that this model should be given for `test`. They may be plain Box-Cox values, or the z-scores that `PowerTransformer` makes of them.

# %%
lots = fekit.load("ames")["LotArea"]
lots.head(3)


# %% tags=["answer"]
def transform_new_lots(train, test):
    box_cox = PowerTransformer(method="box-cox").set_output(transform="pandas")
    return box_cox.fit(train.to_frame()).transform(test.to_frame())


# %%
fekit.check("skew.new_lots", transform_new_lots)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The model's coefficient belongs to one particular curve, so new rows must go through that curve. The tempting `stats.boxcox(test)` fits another. Here is one lot of 10,000 square feet, transformed with the $\lambda$ of three different batches:

# %% tags=["reasoning"]
for start in (0, 100, 200):
    _, power = stats.boxcox(lots[start : start + 100])
    print(f"lambda {power:.2f}: {stats.boxcox([10_000], lmbda=power)[0]:.0f}")

# %% [markdown]
# ## 6. Challenge: which columns deserve a log?
#
# The frame `features` has four positive columns that describe some shops. All are strongly skewed, and some move together. The Series `target` is a constant, plus one term for each column, plus a little noise. Each term is a multiple either of the column itself or of its log.
#
# Write `columns_to_log(features, target)`, which returns a list of the names of the columns that act through their log, in any order.


# %% tags=["answer"]
def columns_to_log(features, target):
    def fit_with(names):
        table = features.assign(**np.log(features[names]))
        return LinearRegression().fit(table, target).score(table, target)

    subsets = [list(s) for size in range(5) for s in itertools.combinations(features, size)]
    return max(subsets, key=fit_with)


# %%
fekit.check("skew.columns_to_log", columns_to_log)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The function never looks at a skew. Whether to log a column is a question about its relation to the target *given the other columns*, so each candidate is a whole model. They all have the same number of coefficients, which makes training R² a fair way to rank them.
#
# The number of subsets doubles with each column. For a wide table, fit one model that holds every column both raw and logged, and see which of each pair it relies on.
