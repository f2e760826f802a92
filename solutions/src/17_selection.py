# %% [markdown]
# # 17. Selection: solutions
#
# Six exercises for [the chapter on selection](../notebooks/17_selection.ipynb). `features` is always a frame of numbers, and `target` a Series for the same rows. Where you are asked for columns, return a list of their names, in any order.

# %%
import numpy as np
import pandas as pd
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import fekit

# %% [markdown]
# ## 1. Warm-up: better than luck
#
# `probes` is a frame of random columns for the same rows as `features`. Write `beats_probes(features, probes, target)`, which returns the columns of `features` that are more strongly correlated with `target`, in either direction, than every probe is. Use the ordinary (Pearson) correlation.


# %% tags=["answer"]
def beats_probes(features, probes, target):
    luck = probes.corrwith(target).abs().max()
    strength = features.corrwith(target).abs()
    return list(strength.index[strength > luck])


# %%
fekit.check("selection.probes", beats_probes)

# %% [markdown] tags=["reasoning"]
# **Why it works.** A fixed bar such as `0.3` is too low for a dozen rows and too high for a million. Probes set it from the data in hand. It is the *best* probe that counts, because you are going to keep your best columns, and the best of many is luckier than the average.

# %% [markdown]
# ## 2. Repair: the columns that matter most
#
# `largest_effects(features, target, k)` fits one least-squares model to all the columns. It should return the `k` columns for which a change of one standard deviation, with the others held still, moves the prediction furthest, up or down.
#
# At present its answer changes whenever someone changes a unit, and that is not its only fault. Repair it.


# %% tags=["answer"]
def largest_effects(features, target, k):
    model = LinearRegression().fit(features, target)
    effects = (model.coef_ * features.std()).abs()
    return list(effects.nlargest(k).index)


# %%
fekit.check("selection.largest_effects", largest_effects)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** A coefficient is in target units *per column unit*. Multiplying by the column's standard deviation cancels its unit, and gives the coefficient that a fit on z-scores would have found. And `nlargest` put strong negative effects last. RFE takes care of the sign for you, and leaves the units to you.

# %% [markdown]
# ## 3. Permutation importance by hand
#
# A fitted model predicts `features @ weights`, where `weights` is a Series indexed by column name. `features` and `target` are held-out rows. So that we all shuffle alike, you are given `order`, an array of row positions: a shuffled column holds first the value from position `order[0]`, then the one from `order[1]`, and so on.
#
# Write `shuffle_costs(weights, features, target, order)`. Return a Series, indexed by column name, of the rise in mean squared error when that column alone is shuffled. A fall counts as negative.


# %% tags=["answer"]
def shuffle_costs(weights, features, target, order):
    baseline = mean_squared_error(target, features @ weights)
    costs = {}
    for name in features:
        shuffled = features.copy()
        shuffled[name] = features[name].to_numpy()[order]
        costs[name] = mean_squared_error(target, shuffled @ weights) - baseline
    return pd.Series(costs)


# %%
fekit.check("selection.permutation", shuffle_costs)

# %% [markdown] tags=["reasoning"]
# **Why it works.** A shuffled column keeps its values and loses its connection with the rows. Without `to_numpy`, pandas would put every value back beside its label. The model is never refitted, so this measures what *this* model relies on. A new model, trained without the column, might manage perfectly well on its twin.

# %% [markdown]
# ## 4. Select inside the folds
#
# The Series `fold` holds each row's fold number. Write `honest_predictions(features, target, fold, k)`, which returns a cross-validated prediction for every row. The method being tested is: keep the `k` columns with the largest absolute correlation with the target, and fit `LinearRegression` to them. No fold may have any influence on the model that predicts it.


# %% tags=["answer"]
def honest_predictions(features, target, fold, k):
    method = make_pipeline(SelectKBest(f_regression, k=k), LinearRegression())
    return cross_val_predict(method, features, target, cv=PredefinedSplit(fold))


# %%
fekit.check("selection.inside_folds", honest_predictions)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The pipeline is fitted afresh for each fold, selector included, and `f_regression` ranks columns just as absolute correlation does. The folds will often choose different columns. That is no fault: cross-validation scores the *method*. For the columns to use in the end, fit the pipeline once on all the rows.

# %% [markdown]
# ## 5. Real data: forward selection
#
# `train` and `valid` are houses from Ames, with the target `SalePrice` and some candidate columns. Write `forward_select(train, valid, k)`. Start with no columns. At each of `k` steps, add the candidate that, together with those already chosen, gives the lowest mean squared error on `valid`, for a `LinearRegression` fitted on `train`. Take all `k` steps even if the error rises, and return the chosen columns.

# %%
houses = fekit.load("ames")[["GrLivArea", "TotRmsAbvGrd", "YearBuilt", "OverallCond", "SalePrice"]]
houses.head(3)


# %% tags=["answer"]
def forward_select(train, valid, k):
    def error(columns):
        model = LinearRegression().fit(train[columns], train["SalePrice"])
        return mean_squared_error(valid["SalePrice"], model.predict(valid[columns]))

    chosen = []
    for _ in range(k):
        candidates = train.columns.drop(["SalePrice", *chosen])
        chosen.append(min(candidates, key=lambda name: error([*chosen, name])))
    return chosen


# %%
fekit.check("selection.forward", forward_select)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Each candidate is asked what it *adds*, so the number of rooms has little to offer once the living area is in. But `valid` has now helped to choose the columns, and its error flatters them. An honest score needs a third set of houses.

# %% [markdown]
# ## 6. Challenge: enough, and nothing spare
#
# A factory pays for every sensor. With all of them, least squares explains the output almost perfectly. Write `needed_columns(features, target)`, which returns a set of columns such that:
#
# - `LinearRegression` on them reaches an R² of at least 0.99, fitted and scored on these rows;
# - if any one of them is removed, it no longer does.
#
# Any such set is accepted. Be warned that the sensors include near copies, and that a column's correlation with the target is a poor guide to whether you need it.


# %% tags=["answer"]
def needed_columns(features, target):
    kept = list(features)
    for name in features:
        rest = [other for other in kept if other != name]
        if (
            rest
            and LinearRegression().fit(features[rest], target).score(features[rest], target) >= 0.99
        ):
            kept = rest
    return kept


# %%
fekit.check("selection.needed", needed_columns)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Going backward, each column is judged beside all that remain. One pass is enough: removing columns can never raise R² on the training rows, so a column that was needed stays needed.
#
# The tables hold three snares. One sensor is a blurred copy of the output, the best column alone and spare in the end, and forward selection takes it first. One measures only the drift that contaminates another, so it has no correlation with the output and is vital. And two are near copies, so each looks spare until the other has gone.
