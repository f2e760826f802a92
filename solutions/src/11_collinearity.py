# %% [markdown]
# # 11. Collinearity: solutions
#
# Five exercises for [the chapter on collinearity](../notebooks/11_collinearity.ipynb). You will measure redundancy, remove it in two ways, and then smuggle some past a filter.

# %%
import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression
from statsmodels.stats.outliers_influence import variance_inflation_factor

import fekit

# %% [markdown]
# ## 1. Warm-up: the price of a second column
#
# A linear model has an intercept and just two features, the Series `a` and `b`. Write `error_inflation(a, b)`, which returns the factor by which their correlation multiplies the **standard error** of each coefficient. For uncorrelated columns it is 1.


# %% tags=["answer"]
def error_inflation(a, b):
    return np.sqrt(1 / (1 - a.corr(b) ** 2))


# %%
fekit.check("collinearity.error_inflation", error_inflation)

# %% [markdown] tags=["reasoning"]
# **Why it works.** With one other column, $R^2$ is the squared correlation, so its sign does not matter. The VIF multiplies a variance, and a standard error is the root of a variance. The harm arrives late: the factor is only $1.15$ at $r = 0.5$, and $2.3$ at $r = 0.9$, but $7.1$ at $r = 0.99$.

# %% [markdown]
# ## 2. Every column's VIF
#
# Write `vif(features)`. It takes a numeric frame and returns a Series of variance inflation factors, indexed by column name. The regressions behind them have an intercept, which gets no entry of its own. Try it without `variance_inflation_factor`.


# %% tags=["answer"]
def vif(features):
    factors = {}
    for name in features:
        others, column = features.drop(columns=name), features[name]
        factors[name] = 1 / (1 - LinearRegression().fit(others, column).score(others, column))
    return pd.Series(factors)


# %%
fekit.check("collinearity.vif", vif)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Each column takes a turn as the target. `LinearRegression` fits an intercept unless told otherwise, so the trap of the missing constant cannot arise. There is also a shortcut: the VIFs are the diagonal of the inverse of the correlation matrix. Correlations ignore units, which proves that scaling cannot change a VIF.

# %% tags=["reasoning"]
iris = fekit.load("iris").drop(columns="species")
assert np.allclose(vif(iris), np.diag(np.linalg.inv(iris.corr())))
assert np.allclose(vif(iris), vif(iris * [1, 10, 100, 0.1] + 50))

# %% [markdown]
# ## 3. Repair: pruning with an axe
#
# `prune_columns(features, limit)` should return a list of the names of the columns to keep. Among those columns, no VIF may be above `limit`. And nothing may be dropped needlessly: putting any one dropped column back must break the limit. Where there is a choice of what to drop, either is accepted.
#
# The code that you are given computes the VIFs correctly, from the inverse of the correlation matrix. Its result is still wrong.


# %% tags=["answer"]
def prune_columns(features, limit):
    while True:
        factors = pd.Series(np.diag(np.linalg.inv(features.corr())), features.columns)
        if factors.max() <= limit:
            return list(features.columns)
        features = features.drop(columns=factors.idxmax())


# %%
fekit.check("collinearity.prune", prune_columns)

# %% tags=["reasoning"]
prune_columns(fekit.load("iris").drop(columns="species"), 10)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** A VIF belongs to a column *in its present company*. Both petal measurements start above the limit, and the original code would drop both, losing the best clue to the species. Once the length has gone, the width is no longer redundant, and stays.

# %% [markdown]
# ## 4. Real data: more rooms than you would expect
#
# Instead of dropping a column, you can keep just the part that is its own. `train` and `test` are Ames houses, with the columns `TotRmsAbvGrd`, `GrLivArea` and `LotArea`, and `column` names one of the three.
#
# Write `unshared_part(train, test, column)`. Learn from `train` a least-squares regression, with an intercept, of that column on the other two. Return, for each house in `test`, its actual value minus the predicted one.

# %%
sizes = fekit.load("ames")[["TotRmsAbvGrd", "GrLivArea", "LotArea"]]
sizes.corr().round(2)


# %% tags=["answer"]
def unshared_part(train, test, column):
    model = LinearRegression().fit(train.drop(columns=column), train[column])
    return test[column] - model.predict(test.drop(columns=column))


# %%
fekit.check("collinearity.unshared", unshared_part)

# %% tags=["reasoning"]
price = fekit.load("ames")["SalePrice"]
swapped = sizes.assign(TotRmsAbvGrd=unshared_part(sizes, sizes, "TotRmsAbvGrd"))
before, after = (sm.OLS(price, sm.add_constant(table)).fit() for table in (sizes, swapped))
assert np.allclose(before.fittedvalues, after.fittedvalues)
assert np.isclose(before.bse["TotRmsAbvGrd"], after.bse["TotRmsAbvGrd"])
pd.DataFrame({"before": before.params, "after": after.params}).drop("const").round(1)

# %% [markdown] tags=["reasoning"]
# **Why it works, and what it does not buy.** The new column is uncorrelated with the others on the training rows, so its VIF is 1. Yet the predictions are the same, and so are the rooms' coefficient and its standard error, since they were always learned from this residual. What changes is the coefficient of area. It used to mean more space in the same number of rooms. Now it means more space, with the extra rooms that usually come with it.

# %% [markdown]
# ## 5. Challenge: past the correlation filter
#
# A colleague guards against collinearity by refusing any new column whose correlation with an existing one is 0.4 or more, in either direction. Show that this is not enough.
#
# `features` has between seven and nine columns, in various units and uncorrelated with each other. Write `hidden_copy(features)`, which returns one new column that passes the filter and yet has a VIF above 100 when added to the table. An infinite VIF counts.


# %% tags=["answer"]
def hidden_copy(features):
    return (features / features.std()).sum(axis=1)


# %%
fekit.check("collinearity.hidden_copy", hidden_copy)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Any weighted sum of the columns is perfectly redundant. For uncorrelated columns, its squared correlations with them add up to $R^2 = 1$, so the best hiding place is to share that total equally. Scaling does so, and each of the $k$ correlations is then $1/\sqrt{k}$, about $0.38$ for seven columns. With a hundred it would be $0.1$. A total score stored beside the questions that it adds up is exactly this column.
