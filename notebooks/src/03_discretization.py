# %% [markdown]
# # 3. Discretization
#
# The bike-share scheme of Washington, DC, knows the hour of every rental. A planner proposes to forget the exact hour and keep only six labels, such as "night" and "evening rush". That can only destroy information. Yet the forecast built on her six labels is much better than the one built on the hour.
#
# **How can a model do better by knowing less, and what does it pay for the trick?**
#
# Cutting a quantity into ranges, or **bins**, is called discretization. By the end of this chapter you can:
#
# - turn a straight line into a staircase, and choose where its steps go;
# - say exactly which bin a value on an edge falls into, and stop values from vanishing;
# - recognise when binning only throws signal away, and estimate how much.
#
# **Time:** about 45 minutes. **Builds on:** [chapter 1](01_features.ipynb).

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns

import fekit

sns.set_theme(style="whitegrid", palette="colorblind")

bikes = fekit.load("bikeshare")
hour, riders = bikes[["hr"]], bikes["bikers"]
bikes[["timestamp", "hr", "bikers"]].iloc[6:10]

# %% [markdown]
# ## A line cannot commute
#
# We fit two linear regressions. One gets the hour as a number. The other gets six bins of four hours each from `KBinsDiscretizer`, which gives every bin its own yes-or-no column.

# %%
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer

folds = KFold(5, shuffle=True, random_state=0)


def cv_error(model, features, target):
    scores = cross_val_score(model, features, target, cv=folds, scoring="neg_mean_absolute_error")
    return -scores.mean()


def staircase(bins, strategy):
    cutter = KBinsDiscretizer(bins, strategy=strategy, encode="onehot-dense")
    return make_pipeline(cutter, LinearRegression())


line, steps = LinearRegression(), staircase(6, "uniform")
line_error, steps_error = cv_error(line, hour, riders), cv_error(steps, hour, riders)
print(f"MAE in riders per hour. Line: {line_error:.0f}, six equal bins: {steps_error:.0f}")
assert steps_error < 0.85 * line_error

# %% alt="Mean riders for each hour of the day, with peaks at 8 and 17. A straight line rises through them and misses both peaks and the night. A six-step staircase follows the rise and the evening fall."
clock = pd.DataFrame({"hr": np.linspace(0, 23, 461)})

fig, ax = plt.subplots(figsize=(8, 3.6))
ax.plot(riders.groupby(bikes["hr"]).mean(), "o", color="0.35", label="mean of each hour")
ax.plot(clock, line.fit(hour, riders).predict(clock), "--", label="hour as a number")
ax.plot(clock, steps.fit(hour, riders).predict(clock), label="six equal bins")
ax.set(xlabel="Hour of day", ylabel="Riders per hour", xticks=range(0, 24, 4))
ax.set_title("The line must keep rising; the staircase can come back down")
ax.legend()
plt.show()

# %% [markdown]
# The error falls from 93 riders to 75. The line had the exact hour, but only one slope to spend on it, so it must believe that the hour before midnight is the busiest. The bins give the same model six separate numbers to learn. **We traded information that the model could not use for flexibility that it could.**
#
# There is hardly any model left. Within a bin all rows look alike, and the best that least squares can do is predict their mean. This **piecewise-constant regression** is just a `groupby`.

# %%
bin_means = riders.groupby(bikes["hr"] // 4).transform("mean")
assert np.allclose(steps.predict(hour), bin_means)

# %% [markdown]
# All the intelligence has moved into the feature, and so into one decision: where to cut.
#
# ## One cut
#
# The simplest discretization has two bins. Here we split the iris flowers at their mean sepal length, in each of the three libraries that you will meet.

# %%
from sklearn.preprocessing import Binarizer

iris = fekit.load("iris")
length = iris["sepal_length"]

with_sklearn = Binarizer(threshold=length.mean()).fit_transform(length.to_frame()).ravel()
with_pandas = pd.cut(length, [-np.inf, length.mean(), np.inf], labels=False)
with_numpy = np.digitize(length, [length.mean()])

print(f"cut at {length.mean():.4f} cm: {with_numpy.sum()} flowers above")
assert round(length.mean(), 4) == 5.8433 and with_numpy.sum() == 70
assert (with_sklearn == with_pandas).all() and (with_pandas == with_numpy).all()

# %% [markdown]
# They agree that 70 flowers lie above 5.8433 cm. But is the mean a good place for a cut? Compare it with a cut in petal length that we choose by eye.

# %% alt="Two stacked histograms by species. The cut at mean sepal length passes through the crowded middle and splits versicolor in half. The cut at a petal length of 2.5 cm passes through an empty gap and separates setosa from the rest."
fig, axes = plt.subplots(1, 2, figsize=(9, 3.3), sharey=True, layout="constrained")
for ax, column, cut in zip(
    axes, ["sepal_length", "petal_length"], [length.mean(), 2.5], strict=True
):
    sns.histplot(iris, x=column, hue="species", multiple="stack", bins=18, ax=ax, legend=cut < 5)
    ax.axvline(cut, color="black", linestyle="--")
    ax.set(xlabel=f"{column.replace('_', ' ').capitalize()} (cm)", ylabel="Flowers")
fig.suptitle("A cut through a hump parts twins; a cut through a valley parts kinds")
plt.show()

pd.crosstab(iris["species"], np.where(length > length.mean(), "above", "below"), colnames=["sepal"])

# %% [markdown]
# The mean falls where flowers are most crowded. It sends 26 *versicolor* one way and 24 the other, so that two flowers a millimetre apart are declared opposites, and a slip of the ruler flips the feature. That is the reverse of keeping similar cases close. The petal cut falls in a valley, and separates nothing that belongs together.
#
# ## Four ways to place the edges
#
# **Equal width** divides the range evenly, as we did for the hours. **Quantiles** put the same number of rows in each bin. On a column with a long tail the two have little in common.

# %%
ames = fekit.load("ames")
houses_per_bin = pd.DataFrame(
    {
        "equal width": np.bincount(pd.cut(ames["LotArea"], 5, labels=False)),
        "quantiles": np.bincount(pd.qcut(ames["LotArea"], 5, labels=False)),
    }
)
houses_per_bin.rename_axis("lot area bin").T

# %% [markdown]
# A few enormous lots stretch the range, so the first equal-width bin swallows nearly every house. Quantiles are the safer default.
#
# **Domain thresholds** come from the world: the age of majority, a tax bracket, the freezing point. When behaviour changes at a known value, put an edge exactly there. They also give bins that people can talk about, such as these age groups of loan applicants.

# %%
credit = fekit.load("credit")
went_bad = credit["Status"] == "bad"
names = ["under 25", "25 to 49", "50 to 64", "65 and over"]
age_group = pd.cut(credit["Age"], [18, 25, 50, 65, np.inf], right=False, labels=names)
went_bad.groupby(age_group).agg(loans="size", share_bad="mean").round(2)

# %% [markdown]
# The youngest borrowers default most. The last row looks dramatic, but rests on 23 loans: always read a bin's size beside its mean.
#
# **Supervised cuts** let the target choose. A decision tree on one column does nothing but search for the cuts that best separate its values, and we can borrow them for any other model. The tree's `apply` method says which leaf, that is, which bin, each row lands in.

# %% alt="Mean riders by hour with two six-step staircases. The equal bins are four hours wide. The tree spends one wide bin on the night, one on the day, and narrow ones around the evening peak."
from sklearn.tree import DecisionTreeRegressor

tree = DecisionTreeRegressor(max_leaf_nodes=6).fit(hour, riders)
edges = np.sort(tree.tree_.threshold[tree.tree_.feature == 0])
print(f"edges: {edges}    MAE: {cv_error(tree, hour, riders):.0f}")
assert cv_error(tree, hour, riders) < steps_error

leaves = pd.get_dummies(tree.apply(hour))  # one yes-or-no column for each leaf
assert np.allclose(LinearRegression().fit(leaves, riders).predict(leaves), tree.predict(hour))

fig, ax = plt.subplots(figsize=(8, 3.4))
ax.plot(riders.groupby(bikes["hr"]).mean(), "o", color="0.35", label="mean of each hour")
ax.plot(clock, steps.predict(clock), ":", color="C1", label="six equal bins")
ax.plot(clock, tree.predict(clock), color="C2", label="six bins from a tree")
ax.set(xlabel="Hour of day", ylabel="Riders per hour", xticks=range(0, 24, 4))
ax.set_title("The tree spends its edges where the target changes")
ax.legend()
plt.show()

# %% [markdown]
# With the same six bins the error is now 71. The tree has found the planner's labels by itself: night, day, the evening rush, and the slopes on either side of it.
#
# Supervised cuts carry a danger that the others do not. They have seen the target, so they can smuggle it into the feature. To prove it, we bin a column of random numbers against a target of coin flips. No honest method can beat 50% here. What will cross-validation report if the tree chooses its edges first, on all the rows?

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

rng = np.random.default_rng(0)
cutter = DecisionTreeClassifier(max_leaf_nodes=30, random_state=0)
trials = []
for _ in range(15):  # one run of coin flips would be too noisy to judge by
    noise, coin = rng.random((200, 1)), rng.integers(0, 2, 200)
    bins_from_all_rows = pd.get_dummies(cutter.fit(noise, coin).apply(noise)).to_numpy()
    cut_first = cross_val_score(LogisticRegression(), bins_from_all_rows, coin, cv=folds)
    cut_inside = cross_val_score(cutter, noise, coin, cv=folds)
    trials.append([cut_first.mean(), cut_inside.mean()])

before, inside = np.mean(trials, axis=0)
print(
    f"a coin: {0.5:.0%}    edges chosen before CV: {before:.0%}    inside each fold: {inside:.0%}"
)
assert before > 0.6 and abs(inside - 0.5) < 0.03

# %% [markdown]
# The tree drew its edges around lucky runs of heads, test rows included, and the model took the credit. Edges are learned constants like a scaler's mean. **They belong inside cross-validation.**
#
# ### Try it: how many bins?
#
# Here a staircase predicts a house's price from the year it was built. It learns from 200 houses, and is validated on all the others. An empty bin predicts the overall mean. (These few houses happen to vary more than the rest, so compare the shapes of the two error curves, not their heights.)
#
# 1. Add bins. The training error keeps drifting down. Where does the validation error stop following it?
# 2. With many equal-width bins, look at the oldest houses. How many of them hold up each step?
# 3. Switch to the tree. It has the lowest training error of the three. Is that good news?

# %%
from fekit.explorers.discretization import BinsExplorer

BinsExplorer()

# %% [markdown]
# ## Two traps on the edge
#
# A value that sits exactly on an edge has to go somewhere. By default `pd.cut` makes bins like $(18, 25]$, which hold their upper edge and not their lower one. So where does an applicant of 18 go? Or someone with no years in their job, when the first edge is 0?

# %%
years_in_job = pd.cut(credit["Seniority"], [0, 2, 10, 50])
print(f"{years_in_job.isna().sum()} applicants are in no bin")
share_bad = went_bad.groupby(years_in_job, dropna=False).mean()
assert pd.isna(share_bad.idxmax())
share_bad.round(2)

# %% [markdown]
# Nowhere. Values at or below the first edge become missing, without a warning, and so do values beyond the last. We lost 535 applicants, and they were the riskiest group of all. An ordinary `groupby` would not even have shown that row. Use `include_lowest=True`, or make the outer edges infinite, and count the gaps afterwards.
#
# The second trap is ties. We ask two libraries for quartiles of sepal width, which was measured only to the millimetre.

# %%
width = iris[["sepal_width"]]
by_pandas, pandas_edges = pd.qcut(width["sepal_width"], 4, labels=False, retbins=True)
cutter = KBinsDiscretizer(4, strategy="quantile", encode="ordinal")
by_sklearn = cutter.fit_transform(width).ravel().astype(int)

print("edges:", pandas_edges)
print("qcut:            ", np.bincount(by_pandas))
print("KBinsDiscretizer:", np.bincount(by_sklearn))
assert np.allclose(pandas_edges, cutter.bin_edges_[0])
assert list(np.bincount(by_pandas)) == [47, 36, 30, 37]
assert list(np.bincount(by_sklearn)) == [33, 24, 50, 43]

# %% [markdown]
# The edges are the same, and the bins are neither equal nor alike. Many flowers sit exactly on an edge, and they must move as a block: pandas sends them down and scikit-learn sends them up. If you explore with one library and deploy with the other, you have two different features.
#
# ## The price
#
# Binning helped with the hours because the truth was far from straight. Suppose it *is* straight, and we split the input into "low" and "high" at its median, as many published studies do. We measure the damage with $R^2$, the share of the target's variance that a model explains.


# %% alt="Share of the straight line's R squared that is kept, against the number of quantile bins, for simulated normal data and for Ames living area. Both start near 0.63 at two bins and creep towards 1."
def share_kept(x, y, bins):
    stairs = y.groupby(pd.qcut(x, bins, labels=False)).transform("mean")
    return stairs.corr(y) ** 2 / x.corr(y) ** 2


x = pd.Series(rng.normal(size=100_000))
pairs = {"simulated": (x, x + rng.normal(size=len(x)))}
pairs["Ames: price on area"] = (ames["GrLivArea"], ames["SalePrice"])
counts = pd.Index([2, 3, 4, 6, 8, 12], name="bins")
kept = pd.DataFrame(
    {name: [share_kept(*xy, n) for n in counts] for name, xy in pairs.items()}, counts
)
assert abs(kept.loc[2, "simulated"] - 2 / np.pi) < 0.01 and (kept < 1).all(axis=None)

ax = kept.plot(style=["o-", "s--"], figsize=(7, 3.2), ylim=(0.5, 1.02))
ax.axhline(2 / np.pi, color="0.4", linestyle=":", label="2/π")
ax.set(xlabel="Number of quantile bins", ylabel="Share of the line's R² kept")
ax.set_title("When the truth is straight, a median split loses over a third")
ax.legend()
plt.show()
kept.round(2).T

# %% [markdown]
# For a normally distributed input, a median split keeps exactly $2/\pi$ of the $R^2$, a little under two thirds. The simulation gives 0.63, and real house prices 0.62. More bins win most of it back, but here they never overtake the line. A staircase also jumps where nothing happens, and stays flat where something does. [Chapter 7](07_polynomials.ipynb) offers curves that bend without jumping. And there is little point in binning for a tree, which makes its own cuts.
#
# Sometimes the loss is what you want. Daily rentals are jolted about by rain and holidays. Averaging them in bins of 14 days discards those jolts and keeps the season.

# %% alt="Daily rentals through the year as scattered grey dots, with a staircase of fortnightly means that rises to a summer plateau and falls again."
daily = riders.groupby(bikes["day"]).sum()
fortnightly = daily.groupby((daily.index - 1) // 14).transform("mean")

fig, ax = plt.subplots(figsize=(8, 3.2))
ax.plot(daily, ".", color="0.6", label="each day")
ax.plot(fortnightly, drawstyle="steps-mid", linewidth=2, label="mean of 14 days")
ax.set(xlabel="Day of the year", ylabel="Riders per day", title="Bins average the noise away")
ax.legend()
plt.show()

# %% [markdown]
# That is a fine picture, but each step contains days that have not happened yet when it begins. To forecast, you need the windows of [chapter 14](14_windows.ipynb).
#
# ## One quantity, several questions
#
# Binning is one way to **reframe** a number so that it answers the question at hand. A parcel's weight in grams holds several others.

# %%
parcels = pd.DataFrame({"grams": [950, 2000, 6789]})
parcels["kg"] = parcels["grams"] / 1000
parcels["whole_kg"], parcels["remainder_g"] = divmod(parcels["grams"], 1000)
parcels["over_limit"] = parcels["grams"] > 2000
parcels

# %% [markdown]
# Kilograms are a mere rescaling. Whole kilograms are bins, and they are the right feature if postage goes up by the kilo. (Floor, do not round: 6789 g is 6 whole kilograms.) The remainder might reveal senders who pack up to a threshold, and the flag is all that matters at the letter counter.
#
# Reframing can also go the other way, and take a summary apart. A rate of one ride a day may come from one tourist's weekend or a commuter's whole year, so keep the amount and the time as well as their ratio. And a yearly total hides when things happened.

# %%
by_season = bikes.groupby("season")[["casual", "registered"]].sum()
by_season.index = pd.Index(
    ["winter", "spring", "summer", "autumn"], name="share of the year's rides"
)
shares = by_season / by_season.sum()
assert shares.loc["summer", "casual"] > shares.loc["summer", "registered"]
shares.round(2)

# %% [markdown]
# Casual riders crowd into the warm months, while registered members keep going into the autumn. As two yearly totals, the groups would have differed only in size.
#
# ## Test yourself
#
# **1.** Insurance claims are high for the youngest drivers, low in middle age and high again for the oldest. Which gains more from age bins, a linear model or a random forest?
#
# <details><summary>Answer</summary>
#
# The linear model, which cannot follow a U with one slope. The forest finds its own cuts, and fixed bins only take choices away from it.
#
# </details>
#
# **2.** What does `pd.cut([0, 5, 10, 11], [0, 5, 10], labels=False)` return?
#
# <details><summary>Answer</summary>
#
# `[nan, 0, 1, nan]`. Bins hold their upper edge, so the first value falls below the first bin. The last lies beyond every edge.
#
# </details>
#
# **3.** You call `pd.qcut(..., 4)` on the training rows, and again on the test rows. What is wrong?
#
# <details><summary>Answer</summary>
#
# The second call learns new edges, so the same value can land in a different bin. It is the refitted scaler of chapter 2 again. Keep the training edges with `retbins=True`, or use `KBinsDiscretizer`.
#
# </details>
#
# **4.** A colleague tries fifty thresholds for "high blood pressure", keeps the one that best predicts strokes, and then cross-validates the resulting flag. Is the score honest?
#
# <details><summary>Answer</summary>
#
# No. The colleague has done by hand what the tree did with the coin flips. A threshold taken from a medical guideline would be safe, since it owes nothing to these patients.
#
# </details>
#
# ## Take away
#
# - Bins trade resolution for flexibility. They pay when a simple model faces a bent truth, and cost when the truth is straight.
# - Cut in valleys, at thresholds that exist in the world, or at quantiles. Let the target choose only inside cross-validation.
# - Know which side of each bin is closed, and count the missing values after every `pd.cut`.
#
# Now for [the exercises](../exercises/03_discretization.ipynb). A binned number has become a label, and [4. Categories](04_categorical.ipynb) is about what to do with labels.
