# %% [markdown]
# # 11. Collinearity
#
# Here are sixteen years of the United States economy. Employment and gross national product (GNP) rose together, almost in step. Fit a regression, and it explains nearly all the variation in employment. It also reports that **the more the country produces, the fewer people have jobs.**
#
# The data is right and the arithmetic is right. So what does that coefficient mean, and if we cannot believe it, why should we believe the predictions?
#
# By the end of this chapter you can:
#
# - explain why columns that move together make coefficients unreliable, and when predictions suffer too;
# - compute variance inflation factors, and recognise a wrongly computed one;
# - choose between dropping, combining, regularising, projecting and doing nothing.
#
# **Time:** about 45 minutes. **Builds on:** [chapter 2](02_scaling.ipynb), [chapter 5](05_intercept.ipynb).

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.api as sm

import fekit

sns.set_theme(style="whitegrid", palette="colorblind")

longley = fekit.load("longley")
jobs = longley["TOTEMP"]  # thousands of people
economy = longley.drop(columns="TOTEMP").assign(GNP=longley["GNP"] / 1000)  # billions of dollars
economy.head(3)

# %% [markdown]
# The other columns are a price index (`GNPDEFL`), the numbers of people unemployed and in the armed forces, the population and the year. Longley (1967) assembled the table to test regression programs. We fit employment on GNP alone, and then on everything. Beside each coefficient is its **standard error**: how far it would typically move if history were rerun with different noise.

# %%
alone = sm.OLS(jobs, sm.add_constant(economy[["GNP"]])).fit()
together = sm.OLS(jobs, sm.add_constant(economy)).fit()
for name, fit in {"GNP alone": alone, "all six": together}.items():
    slope, error = fit.params["GNP"], fit.bse["GNP"]
    print(f"{name:>9}: {slope:5.1f} (standard error {error:4.1f}), R² {fit.rsquared:.3f}")
assert together.params["GNP"] < 0 < alone.params["GNP"] and together.rsquared > alone.rsquared

# %% [markdown]
# By itself, each billion dollars of GNP comes with 34.8 thousand more jobs. In company it comes with 35.8 thousand *fewer*, and the standard error has grown from 1.7 to 33.5. The model is admitting that it does not know even the sign.
#
# ## What a coefficient is learned from
#
# A coefficient answers the question "what happens when this column rises *and all the others stay still*?" To answer it, the model needs rows where that happened. So let us ask how much of GNP's movement the other five columns did not share. We predict GNP from them, and keep the residual.

# %% alt="Left: GNP by year, with the value predicted from the other five columns passing through every point. Right: the difference between the two, on an axis with the same span, is an almost flat line at zero."
from_others = sm.OLS(economy["GNP"], sm.add_constant(economy.drop(columns="GNP"))).fit()
own_part = from_others.resid
print(f"standard deviation of GNP {economy['GNP'].std():.1f}, of its own part {own_part.std():.1f}")

fig, (whole, own) = plt.subplots(1, 2, figsize=(9, 3.4), sharex=True, layout="constrained")
whole.plot(economy["YEAR"], economy["GNP"], "o", label="GNP")
whole.plot(economy["YEAR"], from_others.fittedvalues, label="predicted from the other five")
whole.set(xlabel="Year", ylabel="GNP (billions of dollars)", ylim=(220, 580))
whole.legend()
own.plot(economy["YEAR"], own_part, "o-")
own.set(xlabel="Year", ylabel="Residual (billions of dollars)", ylim=(-180, 180))
own.set_xticks([1950, 1955, 1960])
fig.suptitle("GNP has almost no movement of its own")
plt.show()

# %% [markdown]
# Of a standard deviation of 99.4 billion, only 2.4 is GNP's own. That faint wobble is *all* the evidence that the coefficient rests on, and this is no figure of speech. Regress employment on the wobble alone, and out comes the same number.

# %%
from_wobble = np.polyfit(own_part, jobs, 1)[0]
assert np.isclose(from_wobble, together.params["GNP"])
print(f"{from_wobble:.1f}")

# %% [markdown]
# When a column is nearly a weighted sum of the others, the table has **collinearity** (or *multicollinearity*). In [chapter 5](05_intercept.ipynb) the sum was exact, the wobble was zero, and a whole line of solutions fitted equally well. Here one solution wins, but so narrowly that noise picks the winner.
#
# ## Putting a number on it
#
# Let $R^2$ be the share of a column's variance that the *other columns* explain. The target plays no part. Then $1 - R^2$ is the share that is its own, and its **variance inflation factor** is
#
# $$\text{VIF} = \frac{1}{1 - R^2}.$$
#
# The variance of its coefficient is that many times what it would be if the column were uncorrelated with the rest. The standard error grows by the square root. We compute it by hand on the four iris measurements, and compare with statsmodels.

# %%
from statsmodels.stats.outliers_influence import variance_inflation_factor


def vif(features):
    factors = {}
    for name in features:
        others = sm.add_constant(features.drop(columns=name))
        factors[name] = 1 / (1 - sm.OLS(features[name], others).fit().rsquared)
    return pd.Series(factors)


iris = fekit.load("iris").drop(columns="species")
design = sm.add_constant(iris)  # column 0 is the constant
from_statsmodels = [variance_inflation_factor(design, k) for k in [1, 2, 3, 4]]
assert np.allclose(vif(iris), from_statsmodels)
assert np.allclose(vif(iris), [7.0727, 2.1009, 31.2615, 16.0902], atol=1e-4)
vif(iris).round(2)

# %% [markdown]
# A VIF of 1 means no overlap at all. A common rule of thumb is to worry above 10, where a column is nine-tenths explained by the others and its standard error has about tripled. Both petal measurements are over that line. The economy is in another league.

# %% alt="Bars of the six variance inflation factors on a log scale, with a dashed line at 10. Only the armed forces are below the line, and GNP is highest at nearly 1,800."
factors = vif(economy).sort_values()
print(f"GNP: VIF {factors['GNP']:,.0f}, standard error times {np.sqrt(factors['GNP']):.0f}")
assert round(factors["GNP"]) == 1789
noise_ratio = np.sqrt(together.mse_resid / alone.mse_resid)
print(f"unexplained noise times {noise_ratio:.2f}")
assert np.isclose(together.bse["GNP"] / alone.bse["GNP"], np.sqrt(factors["GNP"]) * noise_ratio)

ax = factors.plot.barh(logx=True, figsize=(7, 2.8), xlim=(1, 3000))
ax.axvline(10, color="black", linestyle="--", label="rule of thumb")
ax.set(xlabel="VIF (log scale)", ylabel="Column", title="Five of six columns are nearly redundant")
ax.legend(loc="lower right")
plt.show()

# %% [markdown]
# With a VIF of 1,789, GNP's coefficient is 42 times less precise than an independent column's would be in this model. Its standard error grew only about twentyfold, from 1.7 to 33.5, because the other columns also cut the unexplained noise to 0.46 of what it was.
#
# Why not just read the correlation matrix? Because it looks at two columns at a time. In Ames, the living area is almost exactly the ground floor plus the upper floor, and no pair gives that away.

# %%
ames = fekit.load("ames")
floors = ames[["GrLivArea", "1stFlrSF", "2ndFlrSF"]]
floors.corr().round(2).assign(VIF=vif(floors).round())

# %% [markdown]
# No correlation is above 0.66, and the living area has a VIF of 119.
#
# ### Try it: rerun history
#
# We only get one history of the economy, but a simulation can have as many as we like. The target is $x_1 + x_2$ plus noise, so both true coefficients are $1$. Each dot on the right is the pair of coefficients fitted to one fresh sample.
#
# 1. Raise the correlation. In which direction does the cloud stretch, and what stays the same along that direction?
# 2. At `0.99`, compare the spread of one coefficient with the spread of their sum. Which question can this data answer?
# 3. Stay there and add rows. The VIF does not move. Does the problem?

# %%
from fekit.explorers.collinearity import RefitExplorer

RefitExplorer()

# %% [markdown]
# ## Are the predictions in danger?
#
# In the explorer, one coefficient's excess is the other's shortfall. As long as the two columns move together, the errors cancel. That suggests a test for the economy. Refit sixteen times, leaving out one year each time, and put two questions to every fit: 1955 as it was, and 1955 with GNP a tenth lower and everything else unchanged. On which will they agree?

# %% alt="Sixteen refitted models' predictions of employment, as two rows of dots. For the real 1955 the dots nearly coincide. For a 1955 with lower GNP they spread over more than two million jobs."
actual = sm.add_constant(economy).query("YEAR == 1955").iloc[0]
slump = actual.copy()
slump["GNP"] *= 0.9
refits = [sm.OLS(jobs.drop(k), sm.add_constant(economy.drop(k))).fit().params for k in jobs.index]
answers = pd.DataFrame({"as it was": np.dot(refits, actual), "lower GNP": np.dot(refits, slump)})
answers /= 1000  # millions of people
disagreement = answers.max() - answers.min()
print(disagreement.round(1).to_string())
assert disagreement["lower GNP"] > 5 * disagreement["as it was"]

plt.figure(figsize=(7, 2.2))
ax = sns.stripplot(answers, orient="h", jitter=False, alpha=0.5, size=8)
ax.set(xlabel="Predicted employment (millions)", ylabel="The year 1955")
ax.set_title("The refits agree until the columns part company")
plt.show()

# %% [markdown]
# On the real year, the sixteen models agree to within 0.3 million jobs. On the imagined one they are 2.5 million apart. That GNP is well inside the range of the data, but the *combination* has never been seen: it is an outlier of the Mahalanobis kind, from [chapter 10](10_outliers.ipynb).
#
# **Collinearity hurts interpretation much more than prediction.** Predictions are safe while new rows keep the old pattern, and reading a coefficient amounts to asking about a row that breaks it.
#
# ## A cure that cures nothing
#
# Many tutorials compute enormous VIFs, standardise the columns, and show the VIFs collapsing. Yet a stretch and a shift cannot change how well one column predicts another. We can reproduce the miracle with three columns that are independent by construction.

# %%
rng = np.random.default_rng(0)
unrelated = pd.DataFrame(rng.normal(100, 1, (500, 3)), columns=["a", "b", "c"])
versions = {
    "raw, no constant": unrelated,
    "z-scores, no constant": (unrelated - unrelated.mean()) / unrelated.std(),
    "raw, with a constant": unrelated.assign(const=1.0),
}
helper_fits = {name: sm.OLS(rows["a"], rows.drop(columns="a")) for name, rows in versions.items()}
first = pd.Series({name: 1 / (1 - each.fit().rsquared) for name, each in helper_fits.items()})
assert np.isclose(first.iloc[0], variance_inflation_factor(unrelated, 0, standardize=False))
assert first.iloc[0] > 1000 and np.isclose(first.iloc[1], first.iloc[2])
first.round().astype(int)

# %% [markdown]
# These are VIFs for column `a`, and the 6,936 is an artefact. Without a constant, the helper regression has no intercept, so it earns credit for "explaining" that `a` is near 100, using the fact that `b` is near 100 too. Centring the columns removes the artefact, and so does adding the constant. There was never any collinearity to cure.
#
# Since version `0.15`, statsmodels standardises the columns for you, so it gives the false figure only with `standardize=False`. Older versions give it by default. Pass `sm.add_constant(features)`, as we did for iris, and every version gives the right answer.
#
# ## Four real remedies
#
# ### Drop
#
# Remove the column with the highest VIF, **compute the VIFs again**, and repeat. Dropping all the high ones at once would throw away both halves of a pair. At each step we also measure the root mean squared error (RMSE) on left-out years.

# %%
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def cv_rmse(steps, features, target, folds):
    model = make_pipeline(StandardScaler(), *steps)
    return np.sqrt(((cross_val_predict(model, features, target, cv=folds) - target) ** 2).mean())


kept, errors = economy, []
while True:
    factors = vif(kept)
    errors.append(cv_rmse([LinearRegression()], kept, jobs, LeaveOneOut()))
    print(f"RMSE {errors[-1]:.0f}, highest VIF {factors.max():6.1f} ({factors.idxmax()})")
    if factors.max() <= 10:
        break
    kept = kept.drop(columns=factors.idxmax())
assert errors[1] < errors[0] < errors[-1] / 1.5

# %% [markdown]
# Losing GNP costs nothing. But by the time the rule of 10 is satisfied, the error has risen from 425 to 789 thousand jobs. The VIF never looks at the target, so it cannot know that a small wobble was a useful one. And the survivors' coefficients now include the effects of the columns that left. They are steadier because they answer a different question.
#
# ### Combine
#
# Often the overlap has a name. In Ames, living area and the number of rooms both say "big house". Keep one column for size, and let the other say only what is new: how large the rooms are. Likewise, total area and the share of it that is upstairs can stand in for the three floor areas.

# %%
raw = floors.assign(rooms=ames["TotRmsAbvGrd"])
combined = raw[["GrLivArea"]].assign(
    share_upstairs=raw["2ndFlrSF"] / raw["GrLivArea"], room_size=raw["GrLivArea"] / raw["rooms"]
)
folds, price = KFold(5, shuffle=True, random_state=0), ames["SalePrice"] / 1000
scores = {}
for name, table in {"raw": raw, "combined": combined}.items():
    scores[name] = cv_rmse([LinearRegression()], table, price, folds)
    print(
        f"{name:>8}: highest VIF {vif(table).max():.0f}, RMSE {scores[name]:.0f} thousand dollars"
    )
assert vif(combined).max() < 5 and abs(scores["raw"] - scores["combined"]) < 1

# %% [markdown]
# The predictions are about as good as before, the highest VIF is down to 2, and each coefficient now describes a change that an architect could really make.
#
# ### Regularise, or project
#
# Sometimes there is nothing sensible to drop or to name. A food analyser shines infrared light through minced meat, and records how much is absorbed at 100 neighbouring wavelengths. We want the fat content. (Some rows of this table are repeats, which we remove so that none is scored against its own copy.)

# %% alt="Forty absorbance spectra across 100 channels. They are smooth curves of nearly the same shape, stacked at different heights."
meats = fekit.load("meats").drop_duplicates()
spectra, fat = meats.filter(like="x_"), meats["fat"]
print(f"{len(spectra)} samples; lowest correlation {spectra.corr().min(axis=None):.2f}")

fig, ax = plt.subplots(figsize=(7, 3))
ax.plot(range(1, 101), spectra.head(40).T.to_numpy(), color="C0", linewidth=0.7)
ax.set(xlabel="Channel (in order of wavelength)", ylabel="Absorbance")
ax.set_title("A hundred columns that rise and fall together")
plt.show()

# %% [markdown]
# Even the least similar pair of columns has a correlation of 0.96. With 100 coefficients to learn from 193 samples, the noise no longer cancels well enough, and prediction suffers too. Two methods keep every column and refuse to trust the faintest wobbles.
#
# - **Ridge** regression *regularises*: it adds a penalty on the squared coefficients, whose strength is `alpha`. Among solutions that fit almost equally, it picks the one with small coefficients.
# - **Principal components** (PCA) *project*: they replace the columns by uncorrelated weighted sums, in order of variance, and we keep the first 20. [Chapter 18](18_extraction.ipynb) shows how.

# %%
from sklearn.decomposition import PCA

remedies = {
    "least squares": [LinearRegression(tol=1e-12)],  # drop no faint direction: see chapter 7
    "20 components": [PCA(20, svd_solver="full"), LinearRegression()],
    "ridge, alpha 0.0001": [Ridge(1e-4, solver="svd")],
    "ridge, alpha 1": [Ridge(1, solver="svd")],
}
rmse = pd.Series({name: cv_rmse(steps, spectra, fat, folds) for name, steps in remedies.items()})
assert rmse.iloc[3] > rmse.iloc[2] and rmse.iloc[1:3].max() < 0.75 * rmse["least squares"]
rmse.round(1)

# %% alt="Coefficients by channel for least squares and for ridge, on separate axes. Least squares zigzags from channel to channel, reaching twenty thousand in both directions. Ridge forms smoother waves, more than ten times smaller."
z_scores = StandardScaler().fit_transform(spectra)
fig, axes = plt.subplots(2, 1, figsize=(8, 4.2), sharex=True, layout="constrained")
sizes = []
for ax, name in zip(axes, ["least squares", "ridge, alpha 0.0001"], strict=True):
    coefficients = remedies[name][0].fit(z_scores, fat).coef_
    sizes.append(np.abs(coefficients).max())
    ax.plot(range(1, 101), coefficients)
    ax.set(title=name)
assert sizes[0] > 10 * sizes[1]
axes[1].set_xlabel("Channel (in order of wavelength)")
fig.supylabel("Coefficient (% fat per standard deviation)", size=11)
fig.suptitle("Least squares sets neighbouring channels against each other")
plt.show()

# %% [markdown]
# Look at the two vertical scales. Least squares balances huge positive coefficients against huge negative ones next door, in order to magnify differences that are mostly noise. Ridge damps the zigzag, and the error falls from 4.6 percentage points of fat to 2.5. The components reach 2.6. But much of the signal here lies in small differences between channels, and ridge's default `alpha` of 1 flattens that too. Choose the strength by cross-validation, as `RidgeCV` does.
#
# As for the economy: the table does not say that production destroys jobs. It says that in sixteen years GNP hardly ever moved by itself, so nobody can learn from these rows what would happen if it did. No remedy supplies that evidence. Only different data can.
#
# ## Test yourself
#
# **1.** Two columns have a correlation of `0.8`, and there are no others. What is their VIF, and what happens to the standard errors?
#
# <details><summary>Answer</summary>
#
# $R^2 = 0.64$, so the VIF is $1/0.36 \approx 2.8$. The standard errors grow by its square root, about $1.7$. A correlation that sounds alarming does modest harm.
#
# </details>
#
# **2.** You want the effect of a drug's dose, which has a VIF of `1.1`. Height and weight are in the model as well, with VIFs of `15`. Must you drop one?
#
# <details><summary>Answer</summary>
#
# No. A VIF describes its own column's coefficient. You cannot separate height from weight, but together they still account for body size, and the dose is estimated as precisely as ever.
#
# </details>
#
# **3.** A model uses two thermometers that stand side by side, with coefficients of `+50` and `-48`. It has predicted well for a year. What could go wrong?
#
# <details><summary>Answer</summary>
#
# One thermometer could drift. An error of one degree would move the prediction as much as a real change of twenty-five. Averaging the two, or using ridge, gives nearly the same predictions without the risk.
#
# </details>
#
# **4.** After `StandardScaler`, a colleague's VIFs fall from `260` to `7`. What has improved?
#
# <details><summary>Answer</summary>
#
# Only the calculation. The first figure came from regressions with no intercept, and the true VIF was `7` all along.
#
# </details>
#
# ## Take away
#
# - A coefficient is learned from the part of its column that the others do not share. The VIF is one over the size of that part, as a share of variance.
# - Compute it with an intercept. Scaling does not change it, and pairwise correlations can miss it.
# - To interpret, combine or drop columns, knowing that this changes the question.
# - To predict, ignore the rule of 10: cross-validate, and try ridge first.
#
# In [the exercises](../exercises/11_collinearity.ipynb) you will hide collinearity as well as find it. Columns that repeat each other also have a use, as [12. Missing values](12_missing.ipynb) shows: when one has a gap, the others can fill it.
