# %% [markdown]
# # 18. Extraction: solutions
#
# Six exercises for [the chapter on extraction](../notebooks/18_extraction.ipynb). The last two look in the place that PCA throws away, first for a forgery and then for a fault.

# %%
import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import fekit

# %% [markdown]
# ## 1. Warm-up: how many components?
#
# The array `variances` holds the variance of every principal component of a table, largest first. Write `components_needed(variances, share)`, which returns the smallest number of components that together keep at least `share` of the total variance.
#
# For example, with variances of 50, 30, 15 and 5, a share of 0.9 needs 3 components.


# %% tags=["answer"]
def components_needed(variances, share):
    kept = np.cumsum(variances) / np.sum(variances)
    return int((kept < share).sum()) + 1


# %%
fekit.check("extraction.components_needed", components_needed)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The scores are uncorrelated, so their variances simply add. We count the running totals that fall short, and take one more. This is the sum that `PCA` does when you give it a fraction. Notice that the function has no argument for the target, which is why the same rule failed on the meats.

# %% [markdown]
# ## 2. Distances to landmarks
#
# `rows` and `centres` are frames with the same columns, and the index of `centres` holds the centres' names. Write `centre_distances(rows, centres)`. Return a frame with the index of `rows` and one column for each centre, under its name, holding the straight-line (Euclidean) distance to that centre. Do not scale anything.


# %% tags=["answer"]
def centre_distances(rows, centres):
    squares = {name: ((rows - centre) ** 2).sum(axis=1) for name, centre in centres.iterrows()}
    return np.sqrt(pd.DataFrame(squares))


# %%
fekit.check("extraction.centre_distances", centre_distances)

# %% [markdown] tags=["reasoning"]
# **Why it works.** This is all that `KMeans.transform` does. The root matters more than it seems to. A squared distance multiplies out to $|x|^2 - 2\,c \cdot x + |c|^2$, whose only curved part, $|x|^2$, is the same for every centre $c$. Any number of squared distances would give a linear model just one new curve. After the root, each centre brings its own.

# %% [markdown]
# ## 3. Repair: scores for new rows
#
# `train` and `test` hold measurements of newborn babies, in grams, metres, beats a minute and degrees. `component_scores(train, test, k)` should return the scores of the `test` rows on the first `k` principal components, in order, as an array or a frame. The columns should be standardised first (with either `ddof`), and everything should be learned from `train`. A component may have either sign.
#
# The code below returns a table of the right shape, and has two faults. Repair it.


# %% tags=["answer"]
def component_scores(train, test, k):
    return make_pipeline(StandardScaler(), PCA(k)).fit(train).transform(test)


# %%
fekit.check("extraction.component_scores", component_scores)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** Without scaling, the first component was the weight in grams. And `fit_transform` forgot the first fit and started again on the test rows. That is worse than refitting a scaler: the new components can point anywhere, swap places or change sign, so the first column no longer means what it meant to the model.

# %% [markdown]
# ## 4. Real data: upright or flat strokes?
#
# `image` is a handwritten digit, as a two-dimensional array of type `uint8` (whole numbers that cannot be negative), which is how image files usually arrive. Write `edge_totals(image)`, which returns a pair, `(across, down)`:
#
# - `across` is the sum of the absolute differences between all pairs of side-by-side pixels;
# - `down` is the same for all pairs in which one pixel is directly above the other.
#
# Count only pairs inside the image, with no padding. Here is a digit to try.

# %%
digits = fekit.load("digits")
images = digits.drop(columns="target").to_numpy().astype("uint8").reshape(-1, 8, 8)
images[1]


# %% tags=["answer"]
def edge_totals(image):
    signed = image.astype(int)
    return np.abs(np.diff(signed, axis=1)).sum(), np.abs(np.diff(signed, axis=0)).sum()


# %%
fekit.check("extraction.edge_totals", edge_totals)

# %% [markdown] tags=["reasoning"]
# **Why it works.** In `uint8`, a subtraction that should go below zero wraps round to a large number, without a warning, so we convert first. The absolute value stops the two sides of a stroke from cancelling. This is pooling over the whole image, and even these two numbers say something about shape. An upright stroke makes edges across, and a flat one makes edges down:

# %% tags=["reasoning"]
totals = pd.DataFrame([edge_totals(image) for image in images], columns=["across", "down"])
uprightness = (totals["across"] / totals["down"]).groupby(digits["target"]).median()
assert uprightness.idxmax() == 1
uprightness.round(1).to_frame("across / down").T

# %% [markdown]
# ## 5. Catch the forgery
#
# `train` holds simulated spectra of genuine olive oil. One row of `test` is a forgery: each of its readings is plausible, but they do not fit together as genuine ones do. PCA learned only how genuine oils vary, so it should rebuild that row badly.
#
# Write `rebuild_error(train, test, k)`. Learn `k` components from `train`, without scaling, since the channels share a unit. Return, for each row of `test`, the Euclidean distance between the row and its version rebuilt from `k` scores.


# %% tags=["answer"]
def rebuild_error(train, test, k):
    pca = PCA(k).fit(train)
    lost = test - pca.inverse_transform(pca.transform(test))
    return np.sqrt((lost**2).sum(axis=1))


# %%
fekit.check("extraction.rebuild_error", rebuild_error)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The scores say where a row lies *along* the directions in which training rows vary. The error says how far it lies *off* them, which is a new feature that the scores cannot supply. We can try it on real spectra, forging one by swapping two distant channels.

# %% tags=["reasoning"]
spectra = fekit.load("meats").drop_duplicates().filter(like="x_")
known, arrivals = spectra.iloc[:150], spectra.iloc[150:].copy()
arrivals.iloc[0, [10, 60]] = arrivals.iloc[0, [60, 10]].to_numpy()
errors = rebuild_error(known, arrivals, 5)
assert errors.argmax() == 0
print(f"forgery {errors.iloc[0]:.2f}, worst genuine row {errors.iloc[1:].max():.2f}")

# %% [markdown]
# ## 6. Challenge: one number that finds the fault
#
# `readings` has a column for each sensor on a machine, and the Series `faulty` is 1 for faulty machines and 0 for sound ones. The sensors swing widely, and together, for reasons that have little to do with the fault. The control panel has room for one dial, which shows a weighted sum of the raw readings.
#
# Write `telling_weights(readings, faulty)`, which returns one weight for each column, as an array in column order or a Series indexed by column name. On new machines, `readings @ weights` must separate faulty from sound with an AUC of at least 0.95. Faulty machines may be at either end of the dial.


# %% tags=["answer"]
def telling_weights(readings, faulty):
    within = readings - readings.groupby(faulty).transform("mean")
    gap = readings[faulty == 1].mean() - readings[faulty == 0].mean()
    return np.linalg.solve(within.cov(), gap)


# %%
fekit.check("extraction.telling_weights", telling_weights)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The first component follows the largest swing. The gap between the class means at least uses the labels, but it runs along a direction in which both classes are widely spread. What counts is the gap *relative to the spread*, and solving with the covariance matrix is how you divide by a spread in many columns at once. It turns down the loud directions and turns up the quiet ones, nearly the opposite of PCA.
#
# You have just written LDA for two classes: `LinearDiscriminantAnalysis().fit(readings, faulty).coef_` points the same way. A linear or logistic regression passes too. A linear model's prediction is itself an extracted feature, made with the target's help, so it must be learned inside cross-validation.
