# %% [markdown]
# # 5. The riddle of the missing intercept: solutions
#
# Five exercises for [the chapter on intercepts](../notebooks/05_intercept.ipynb). Most need more thought than code, so keep a pencil at hand.

# %%
import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression

import fekit

# %% [markdown]
# ## 1. Warm-up: slide along the line
#
# A model with an indicator for every animal predicts `intercept + effects[animal]`, where `effects` is a Series indexed by animal. A colleague insists on another intercept. Write `slide_effects(intercept, effects, new_intercept)`, which returns the effects that, with `new_intercept`, leave every prediction unchanged.


# %% tags=["answer"]
def slide_effects(intercept, effects, new_intercept):
    predictions = intercept + effects
    return predictions - new_intercept


# %%
fekit.check("intercept.slide", slide_effects)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The predictions are the only real thing, so go to them and come back. Choosing one animal's prediction as the new intercept makes its effect zero, so this function also converts any solution to treatment coding, with any baseline, without refitting.

# %% [markdown]
# ## 2. How many columns are spare?
#
# `design` is a numeric frame with more rows than columns. It will be fitted by least squares **with an intercept**, which is not among its columns. It may hold full sets of indicators, the same quantity in two units, and other overlaps.
#
# Write `spare_columns(design)`, which returns the smallest number of its columns that must be removed for the coefficients to be unique. For the chapter's cat and dog columns the answer is 1.


# %% tags=["answer"]
def spare_columns(design):
    with_ones = design.assign(ones=1)
    return with_ones.shape[1] - np.linalg.matrix_rank(with_ones)


# %%
fekit.check("intercept.spare_columns", spare_columns)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The rank counts the columns that cannot be built from the others, so the rest are spare. Looking for pairs of correlated columns would not do, because a redundancy may take many columns to show itself, and may involve the ones. The real table has some that you might never notice, such as four floor areas of which one is the sum of the others:

# %% tags=["reasoning"]
areas = fekit.load("ames")[["1stFlrSF", "2ndFlrSF", "LowQualFinSF", "GrLivArea"]]
assert spare_columns(areas) == 1
print("spare columns:", spare_columns(areas))

# %% [markdown]
# ## 3. Repair: a line for each table size
#
# `bills` has the columns `total bill` (with a space), `size` (the number of diners) and `tip`. `fitted_tips(bills)` should return the least-squares fitted tips from **parallel lines**: one slope for the bill, and a freely chosen height for each size of party.
#
# The author removed the intercept "so that every size gets its own coefficient". It did not work. Repair the formula.


# %% tags=["answer"]
def fitted_tips(bills):
    formula = 'tip ~ Q("total bill") + C(size)'
    return smf.ols(formula, bills).fit().fittedvalues


# %%
fekit.check("intercept.formula", fitted_tips)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** `size` holds integers, so patsy gave it a single slope. With no category in the formula, `- 1` then really did remove the intercept. Once you write `C(size)`, you may keep the `- 1` or drop it: with it each coefficient is a line's height, without it a gap from the smallest party's line, and the fitted tips are the same.

# %% [markdown]
# ## 4. Real data: effects that add up to zero
#
# `prices` and `grades` are Series for the same Ames houses: the price, and the grade of the kitchen. Some grades are much commoner than others. Write `sum_effects(prices, grades)`, which returns a Series, indexed by grade, with the effect of **every** grade that occurs when price is regressed on grade alone under **sum coding**. You do not need to fit a model.


# %% tags=["answer"]
def sum_effects(prices, grades):
    means = prices.groupby(grades).mean()
    return means - means.mean()


# %%
fekit.check("intercept.sum_effects", sum_effects)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Every coding predicts the grades' means, and sum coding is the point on the line where the effects add up to zero, so the intercept is the plain mean of those means. The iris species were equally common, which hid the difference between that and the overall mean. In Ames it is large enough to change a sign:

# %% tags=["reasoning"]
houses = fekit.load("ames").query("KitchenQual in ['TA', 'Gd', 'Ex']")
prices, grades = houses["SalePrice"] / 1000, houses["KitchenQual"]
effects = pd.DataFrame(
    {
        "sum coding": sum_effects(prices, grades),
        "from the mean house": prices.groupby(grades).mean() - prices.mean(),
    }
)
assert effects.loc["Gd"].prod() < 0
effects.round()

# %% [markdown] tags=["reasoning"]
# A good kitchen goes with a dearer house than the average house, and a cheaper one than the average grade.

# %% [markdown]
# ## 5. Challenge: be the solver
#
# `costs` and `animals` are Series that describe the same sales, with several kinds of animal. Suppose that we gave statsmodels a ones column and an indicator for every kind. Of all the solutions that fit best, it would return the one with the smallest sum of squared coefficients, **the intercept included**.
#
# Write `shortest_intercept(costs, animals)`, which returns that solution's intercept. For the chapter's three pets it is 20.8333. A solver would pass the check, but there is a formula short enough to say aloud. Can you find it?


# %% tags=["answer"]
def shortest_intercept(costs, animals):
    means = costs.groupby(animals).mean()
    return means.sum() / (len(means) + 1)


# %%
fekit.check("intercept.shortest", shortest_intercept)

# %% [markdown] tags=["reasoning"]
# **Why it works.** With intercept $c$ and group means $m_1, \dots, m_k$, the squared length is
#
# $$(0 - c)^2 + (m_1 - c)^2 + \dots + (m_k - c)^2,$$
#
# and a sum of squared distances is smallest at the mean. So $c$ is the mean of the group means *and one extra zero*, as if the shop also stocked an animal that is free. scikit-learn leaves out the first term, and gets the mean of the means. Notice that the extra zero depends on where the price scale starts, which is one more sign that this intercept tells you nothing about pets.
