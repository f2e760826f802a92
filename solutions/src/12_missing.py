# %% [markdown]
# # 12. Missing values: solutions
#
# Five exercises for [the chapter on missing values](../notebooks/12_missing.ipynb). In most of them the hard part is a row that you did not think of, so try your function on a small table of your own before you check it.

# %%
import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression

import fekit

# %% [markdown]
# ## 1. Warm-up: the damage, in advance
#
# A column has `known` values, whose variance is `variance`, and `gaps` empty cells. Write `variance_after_fill(variance, known, gaps)`, which returns the variance that the column will have once the gaps are filled with its mean. Both variances are as pandas computes them, with `ddof=1`.


# %% tags=["answer"]
def variance_after_fill(variance, known, gaps):
    sum_of_squares = variance * (known - 1)
    return sum_of_squares / (known + gaps - 1)


# %%
fekit.check("missing.variance", variance_after_fill)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The mean does not move, so the known values keep their deviations, and the new ones have none. Only the divisor grows. You did not need to see the data, which tells you that this is not bad luck with some columns: it happens to all of them.

# %% [markdown]
# ## 2. Fill by group
#
# Write `group_fill(train, test, column, by)`. The last two arguments are names of columns in both frames. Return `test[column]` with each gap filled by the **training** mean of that row's group, as given by `by`. Where training has no value for the group, use the overall training mean of the column. Leave `test` itself unchanged.


# %% tags=["answer"]
def group_fill(train, test, column, by):
    means = train.groupby(by)[column].mean()
    return test[column].fillna(test[by].map(means)).fillna(train[column].mean())


# %%
fekit.check("missing.group_fill", group_fill)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Read the last line as an order of preference: the real value, else the group's mean, else everybody's. Training can lack a value in two ways, because the group never occurs or because it occurs only with gaps. `map` gives NaN for both, so one fallback serves.

# %% [markdown]
# ## 3. Repair: the indicator that never fires
#
# `fill_and_flag(train, test)` takes two Series. It should return a frame for the rows of `test` with two columns: `value`, in which gaps are filled by the training median, and `missing`, which is True exactly where there was a gap.
#
# A colleague tried the version that you are given, and concluded that indicators are useless. It has two faults.


# %% tags=["answer"]
def fill_and_flag(train, test):
    return pd.DataFrame({"value": test.fillna(train.median()), "missing": test.isna()})


# %%
fekit.check("missing.fill_and_flag", fill_and_flag)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** The flag was computed after the fill, so it was False everywhere, and a constant column raises no error. Also, the median came from `test`: for a single applicant with a gap, that is the median of nothing. `SimpleImputer(strategy="median", add_indicator=True)` gets both right.

# %% [markdown]
# ## 4. Real data: two kinds of gap in one column
#
# `train` and `test` are Ames houses with the columns `Fireplaces` (a count) and `FireplaceQu` (a grade). The grade is missing wherever there is no fireplace, and we have also erased a few grades of fireplaces that exist.
#
# Write `fireplace_grade(train, test)`, which returns the grades of `test` with no gaps. A house with no fireplace gets `"absent"`. An erased grade gets the commonest real grade in `train`, for which there is no tie.

# %%
fireplaces = fekit.load("ames")[["Fireplaces", "FireplaceQu"]]
fireplaces.head()


# %% tags=["answer"]
def fireplace_grade(train, test):
    commonest = train["FireplaceQu"].mode().iloc[0]
    return test["FireplaceQu"].fillna(commonest).mask(test["Fireplaces"] == 0, "absent")


# %%
fekit.check("missing.fireplaces", fireplace_grade)

# %% tags=["reasoning"]
fireplace_grade(fireplaces, fireplaces).value_counts()

# %% [markdown] tags=["reasoning"]
# **Why it works.** A second column tells "has none" from "unknown". The order matters: `"absent"` is the largest level, so a mode taken after adding it would declare existing fireplaces absent. And `.iloc[0]` matters, because `fillna` matches a Series by row label and would quietly fill next to nothing.

# %% [markdown]
# ## 5. Challenge: fills that blend in
#
# The Series `y` follows a straight line in the Series `x`, with steady scatter. `x` is complete. About four in ten values of `y` are missing, more of them where `x` is high.
#
# Write `lifelike_fill(x, y)`, which returns `y` with its known values unchanged and its gaps filled so that they would not stand out on a scatter plot. The filled values must follow the same line as the known ones, and the standard deviation of their distances from it must be within a quarter of the known values'. You may use random numbers.


# %% tags=["answer"]
def lifelike_fill(x, y):
    known = y.notna()
    slope, intercept = np.polyfit(x[known], y[known], 1)
    line = intercept + slope * x
    residuals = (y - line)[known]
    return y.fillna(line + np.random.default_rng(0).choice(residuals, len(y)))


# %%
fekit.check("missing.lifelike", lifelike_fill)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The gaps depend on `x` alone, so at any given `x` the known values are a fair sample of the hidden ones, and their line is the right line. The noise must be the size of the *residuals*. Noise as wide as `y` itself would count the slope's part of the spread twice. Copying `y` from the single nearest row in `x` also works, since a real value brings its own noise with it.
