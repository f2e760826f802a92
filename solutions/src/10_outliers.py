# %% [markdown]
# # 10. Outliers: solutions
#
# Six exercises for [the chapter on outliers](../notebooks/10_outliers.ipynb). You will find outliers in one column and in several, treat them, and finally fit a line while a fifth of the rows try to mislead you.

# %%
import numpy as np
import pandas as pd
from scipy import stats

import fekit

# %% [markdown]
# ## 1. Warm-up: fences for new values
#
# Write `beyond_fences(train, test, k)` for two Series. The fences stand `k` interquartile ranges below the first quartile of `train` and above its third. Return True for each value of `test` that is outside them, and False for the others. A value exactly on a fence is inside.


# %% tags=["answer"]
def beyond_fences(train, test, k):
    lower, upper = train.quantile([0.25, 0.75])
    reach = k * (upper - lower)
    return (test < lower - reach) | (test > upper + reach)


# %%
fekit.check("outliers.fences", beyond_fences)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The fences are fitted, like a scaler's constants, so they can judge a single new value, or a batch in which every value is wild. `train` holds an outlier of its own, and the quartiles take no notice of it.

# %% [markdown]
# ## 2. A z-score that cannot be masked
#
# Write `mad_scores(values)`. For each value of the Series, return its signed distance from the median, divided by 1.4826 times the median absolute deviation (MAD). The MAD is not zero.


# %% tags=["answer"]
def mad_scores(values):
    centred = values - values.median()
    return centred / (1.4826 * centred.abs().median())


# %%
fekit.check("outliers.mad_scores", mad_scores)

# %% tags=["reasoning"]
print(f"{mad_scores(pd.Series([*range(1, 10), 1000])).max():.0f}")

# %% [markdown] tags=["reasoning"]
# **Why it works.** The value whose z-score was stuck below three now scores 268. A median counts how many values lie on each side and ignores how far away they are, so the outlier has no hold on the ruler that measures it.

# %% [markdown]
# ## 3. Repair: a cap that loses rows
#
# `cap_columns(train, test, share)` should return `test` with every row kept. In each column, values below the `share` quantile of `train` are raised to it, and values above its `1 - share` quantile are lowered to that. Use the default interpolation of pandas or numpy for quantiles.
#
# The version that you are given makes a test score look very good. Repair it.


# %% tags=["answer"]
def cap_columns(train, test, share):
    low, high = train.quantile(share), train.quantile(1 - share)
    return test.clip(low, high, axis=1)


# %%
fekit.check("outliers.cap", cap_columns)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** It dropped the awkward rows, so the model was never scored on them. It also took its limits from `test`, so a house's features depended on which other houses arrived with it. `axis=1` tells `clip` that the limits are labelled by column.

# %% [markdown]
# ## 4. Real data: garages from the future
#
# `houses` has the Ames columns `YearBuilt`, `GarageYrBlt` and `YrSold`, with some typing errors added. A garage may be older than its house, and may be finished in the year after the sale. Any later year is an error.
#
# Write `mend_garage_year(houses)`. Return the `GarageYrBlt` column with each error replaced by that house's `YearBuilt`, and nothing else changed. A gap means that there is no garage, and must stay a gap.

# %%
years = fekit.load("ames")[["YearBuilt", "GarageYrBlt", "YrSold"]]
years.loc[[0, 27, 2260]]


# %% tags=["answer"]
def mend_garage_year(houses):
    year = houses["GarageYrBlt"]
    return year.mask(year > houses["YrSold"] + 1, houses["YearBuilt"])


# %%
fekit.check("outliers.garage", mend_garage_year)

# %% tags=["reasoning"]
changed = mend_garage_year(years).compare(years["GarageYrBlt"], result_names=("mended", "was"))
assert len(changed) == 1
changed

# %% [markdown] tags=["reasoning"]
# **Why it works.** On the real table the rule changes exactly one cell, and lands within a year of the chapter's guess. It learns nothing from other rows, so it is safe to apply before cross-validation. Every comparison with NaN is False, which is why we test for the *impossible* years: keeping only the possible ones would hand a garage year to each house without a garage.

# %% [markdown]
# ## 5. Odd in combination
#
# Write `cloud_distance(table)`, which returns the Mahalanobis distance of each row of a numeric frame from the frame's mean. If $d$ is the row minus the column means, and $S$ is the covariance matrix of the columns, the distance is $\sqrt{d^\top S^{-1} d}$. Either `ddof` is accepted. Try it with numpy before you reach for scikit-learn.


# %% tags=["answer"]
def cloud_distance(table):
    centred = (table - table.mean()).to_numpy()
    squared = (centred @ np.linalg.inv(table.cov()) * centred).sum(axis=1)
    return pd.Series(np.sqrt(squared), index=table.index)


# %%
fekit.check("outliers.mahalanobis", cloud_distance)

# %% [markdown] tags=["reasoning"]
# **Why it works.** If the columns were uncorrelated, $S$ would hold only their variances, and the formula would add up squared z-scores. The other entries make it cheap to move along the cloud (taller *and* heavier) and expensive to move across it (taller and lighter). Units cancel, so there is no need to scale first.

# %% [markdown]
# ## 6. Challenge: the line that most rows agree on
#
# A scale is calibrated by recording its reading `y` under 40 different loads `x` (two Series). Most rows lie very close to one straight line. But up to a fifth are faulty: they sit together, at one end of the loads and far from the line. Neither their `x` nor their `y` is unusual by itself.
#
# Write `majority_slope(x, y)`, which returns the slope of the good rows to within 10%. Any method is accepted, and it can be done in a few lines of numpy.


# %% tags=["answer"]
def majority_slope(x, y):
    x, y = x.to_numpy(), y.to_numpy()
    first, second = np.triu_indices(len(x), k=1)
    return np.median((y[first] - y[second]) / (x[first] - x[second]))


# %%
fekit.check("outliers.majority_slope", majority_slope)

# %% [markdown] tags=["reasoning"]
# **Why it works.** This is the Theil-Sen slope (`stats.theilslopes`). If four rows in five are good, then about $0.8^2 = 64\%$ of pairs are, so the median falls among the good slopes. The argument fails when fewer than half the pairs are good, at about $29\%$ faulty rows. Fitting least squares and dropping the large residuals is masking all over again: the faulty rows pull the line to themselves, and some good rows then look as bad as they do.
