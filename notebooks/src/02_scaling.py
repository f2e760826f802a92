# %% [markdown]
# # 2. Scaling
#
# A laboratory has measured 13 things about each of 178 Italian wines, and wants to tell which of three grape cultivars a new bottle was made from. You try the most natural model there is: find the five most similar wines and let them vote. It gets one bottle in three wrong.
#
# Then you change no measurement, add none and keep the same model, and nine in ten of those errors disappear. **What was the model doing with all that information the first time?**
#
# By the end of this chapter you can:
#
# - rescale a column by min-max, z-score or its quartiles, and say what each leaves unchanged;
# - predict whether a model will care, before you run it;
# - explain why a scaler has a `fit` step, and what breaks when it is fitted twice.
#
# **Time:** about 40 minutes. **Builds on:** [chapter 1](01_features.ipynb).

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns

import fekit

sns.set_theme(style="whitegrid", palette="colorblind")

wine = fekit.load("wine")
measurements, cultivar = wine.drop(columns="target"), wine["target"]
print(f"{len(measurements)} wines, {measurements.shape[1]} measurements")
measurements[["alcohol", "flavanoids", "hue", "magnesium", "proline"]].head(3)

# %% [markdown]
# ## Thirteen columns, one voice
#
# First the failure. We score the five-nearest-neighbours model (5-NN) by cross-validation, and then, as an experiment, score it again with twelve of the thirteen columns thrown away. How much do you expect that to cost?

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

# Stratified: every fold gets the same mix of cultivars.
folds = StratifiedKFold(5, shuffle=True, random_state=0)


def score(model, features, target, scoring="accuracy"):
    return cross_val_score(model, features, target, cv=folds, scoring=scoring).mean()


raw_accuracy = score(KNeighborsClassifier(), measurements, cultivar)
proline_accuracy = score(KNeighborsClassifier(), measurements[["proline"]], cultivar)
print(f"all columns: {raw_accuracy:.2f}    proline alone: {proline_accuracy:.2f}")
assert abs(raw_accuracy - proline_accuracy) < 0.03

# %% [markdown]
# Almost nothing: 0.66 against 0.65. The model was only ever listening to proline, an amino acid that happens to be recorded in hundreds.
#
# To measure how far apart two wines are, 5-NN squares their difference in each column and adds up the squares. Averaged over all pairs of wines, each column's part of that sum is proportional to its variance. So the variances tell us who has the say.

# %% alt="Bar chart of each wine measurement's share of the squared distance, on a log scale. Proline has nearly all of it, and most columns have less than a hundredth of a percent."
share = (measurements.var() / measurements.var().sum()).sort_values()
print(f"proline's share: {share['proline']:.1%}")

ax = (100 * share).plot.barh(logx=True, figsize=(7, 4))
ax.set(xlabel="Share of squared distance (%, log scale)", ylabel="Measurement")
ax.set_title("Proline drowns out the other twelve columns")
plt.show()

# %% [markdown]
# Proline supplies 99.8% of the distance. Nobody decided that it was that important: it is an accident of the unit in which someone wrote it down. **To a model that measures distance, a column's unit is its weight.** Scaling is how you choose the weights on purpose.
#
# ## Stretch and shift
#
# You already know one rescaling. Fahrenheit becomes Celsius by a shift, which moves the zero, and a stretch, which changes the size of a degree.

# %%
fahrenheit = pd.Series([32, 106, 212], index=["ice", "heatwave", "steam"])
((fahrenheit - 32) / 1.8).round(2)

# %% [markdown]
# So 212 becomes 100 and 106 becomes 41.11, and the heatwave sits the same fraction of the way from ice to steam on both scales. Every column scaler in this chapter is the same formula,
#
# $$x' = \frac{x - \text{centre}}{\text{spread}},$$
#
# with one difference: the two constants are **learned from the data**.
#
# | Scaler | Centre | Spread | Result on the rows it learned from |
# |---|---|---|---|
# | min-max, `MinMaxScaler` | minimum | maximum minus minimum | lies in $[0, 1]$ |
# | z-score, `StandardScaler` | mean | standard deviation | mean $0$, standard deviation $1$ |
# | robust, `RobustScaler` | median | interquartile range (IQR) | median $0$, middle half spans $1$ |
#
# In scikit-learn, `fit` learns the constants and `transform` applies them. There is nothing more inside, as we can confirm by hand. (pandas divides by $n - 1$ in `std` and scikit-learn by $n$, hence `ddof=0`. No model will notice the difference.)

# %%
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler

iris = fekit.load("iris")
width = iris[["sepal_width"]]
scaler = StandardScaler().fit(width)
print(f"centre {scaler.mean_[0]:.2f} cm, spread {scaler.scale_[0]:.2f} cm")
assert np.allclose(scaler.transform(width), (width - width.mean()) / width.std(ddof=0))

# %% [markdown]
# Now follow the sepal widths of the iris flowers through all three scalers. Each flower keeps the colour of its quartile, so you can see where it goes. Min-max appears twice, because one more stretch and shift puts it on $[-1, 1]$, a range that neural networks often use.

# %% alt="Five strips of dots on one axis: sepal width in centimetres and after four scalings. The strips differ in position and length, and the four quartile groups keep their order and proportions in each."
versions = pd.DataFrame({"centimetres": iris["sepal_width"]})
versions["min-max"] = MinMaxScaler().fit_transform(width)
versions["min-max to [-1, 1]"] = MinMaxScaler(feature_range=(-1, 1)).fit_transform(width)
versions["z-score"] = StandardScaler().fit_transform(width)
versions["robust"] = RobustScaler().fit_transform(width)

quartile = pd.qcut(iris["sepal_width"], 4, labels=["1st", "2nd", "3rd", "4th"])
flowers = versions.assign(quartile=quartile).melt("quartile", var_name="Scale")
plt.figure(figsize=(8, 3.2))
ax = sns.stripplot(flowers, x="value", y="Scale", hue="quartile", jitter=False, palette="viridis")
ax.set(xlabel="Sepal width (in each scale's unit)", title="No flower overtakes another")
sns.move_legend(ax, "lower right")
plt.show()

# %% [markdown]
# The strip slides and stretches like a piece of elastic, and the pattern printed on it never changes.
#
# That answers a common misreading of the word "standardise". **A z-score does not make a column normal.** Here are a flat sample, one with two humps (at 5 and 10) and a lopsided one, before and after. Cover the tick labels and try to tell the rows apart.

# %% alt="Histograms of a uniform, a two-humped and a skewed sample, above the histograms of their z-scores. Each pair has exactly the same shape; only the numbers on the axis differ."
rng = np.random.default_rng(0)
samples = pd.DataFrame({"uniform": rng.uniform(0, 50, 2000)})
samples["two humps"] = rng.normal(rng.choice([5, 10], 2000), 1)
samples["skewed"] = rng.gamma(2, 100, 2000)
z_scores = (samples - samples.mean()) / samples.std()

fig, axes = plt.subplots(2, 3, figsize=(9, 4.2), layout="constrained")
for (top, bottom), name in zip(axes.T, samples, strict=True):
    sns.histplot(samples[name], bins=30, ax=top).set(xlabel=f"{name} (raw)")
    sns.histplot(z_scores[name], bins=30, ax=bottom, color="C1").set(xlabel=f"{name} (z-score)")
fig.suptitle("Scaling changes the axis and keeps the shape")
plt.show()

print(f"skew before {samples['skewed'].skew():.2f}, after {z_scores['skewed'].skew():.2f}")
assert np.allclose(samples.skew(), z_scores.skew())

# %% [markdown]
# Skew, a measure of lopsidedness, is identical before and after. To change a shape you need a curve such as the logarithm, which is the subject of [chapter 9](09_skew.ipynb).
#
# If the three scalers keep the same shape, why have three? They differ in **which rows get to set the constants**. Suppose the first flower's width had lost its decimal point and been typed as 35. How much room is left for the other flowers?

# %%
mistyped = width.copy()
mistyped.iloc[0] = 35

room = pd.DataFrame(index=["clean", "one typo"])
for scaler in [MinMaxScaler(), StandardScaler(), RobustScaler()]:
    others = [scaler.fit_transform(column)[1:] for column in (width, mistyped)]
    room[type(scaler).__name__] = np.ptp(others, axis=1)
assert (room.loc["one typo"] / room.loc["clean"]).idxmax() == "RobustScaler"
room.round(2)

# %% [markdown]
# The table shows the range that the correctly typed flowers cover. Under min-max it collapses from 1 to 0.07, so one typo has all but silenced the column. Under the z-score it shrinks to a sixth. The quartiles do not move, so the robust scaler gives the others the same room as before. The typo itself is still there, and still far away: [chapter 10](10_outliers.ipynb) deals with that.
#
# ## Which models care?
#
# Back to the wines. We put the scaler and the model in one pipeline, so that in each fold the scaler learns from the training rows only. Four of the five models below will improve. Which one will not move at all?

# %% alt="Paired dots of accuracy on raw and standardised wine data for five models. Nearest neighbours, the RBF support vector machine and gradient descent jump from about two thirds to above 0.95, logistic regression gains a little, and the tree does not move."
from sklearn.linear_model import LinearRegression, LogisticRegression, SGDClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

models = {
    "5-NN": KNeighborsClassifier(),
    "SVM, RBF kernel": SVC(),
    "gradient descent": SGDClassifier(random_state=0),
    "logistic, L2 penalty": LogisticRegression(solver="newton-cholesky"),
    "decision tree": DecisionTreeClassifier(random_state=0),
}
results = pd.DataFrame(index=list(models), columns=["raw", "scaled"], dtype=float)
for name, model in models.items():
    scaled_model = make_pipeline(StandardScaler(), model)
    results.loc[name] = [score(each, measurements, cultivar) for each in (model, scaled_model)]

fig, ax = plt.subplots(figsize=(7, 3))
ax.hlines(results.index, results["raw"], results["scaled"], color="0.7")
ax.plot(results["raw"], results.index, "o", markersize=11, label="raw")
ax.plot(results["scaled"], results.index, "D", label="z-scores")
ax.set(xlabel="Cross-validated accuracy", ylabel="Model", title="Only the tree is indifferent")
ax.legend()
plt.show()

# %%
gain = results["scaled"] - results["raw"]
assert (gain.iloc[:3] > 0.25).all() and gain.iloc[3] > 0 and gain["decision tree"] == 0
assert 0.85 < gain["5-NN"] / (1 - results.loc["5-NN", "raw"]) < 0.95  # nine errors in ten
results.round(2)

# %% [markdown]
# There is the opening puzzle solved: 5-NN goes from 0.66 to 0.96. Each of the others has its own reason.
#
# - **The support vector machine** judges similarity with an RBF kernel, which is a function of the same squared distance.
# - **Gradient descent** improves all coefficients with one step size. No size suits both: a step that suits hue overshoots wildly on proline, and one that suits proline hardly moves hue.
# - **A penalty** charges the model for large coefficients. A column of small numbers needs a large coefficient to have any effect, so it is charged more for the same work. Logistic regression, which squeezes a weighted sum of the columns into a probability, has in scikit-learn an L2 penalty, the sum of squared coefficients, unless you turn it off.
# - **A tree** asks only "is this value above that one?", and no flower, or wine, overtakes another.
#
# Plain least squares does not care either. It has no penalty, so when a column shrinks, the coefficient simply grows to match. (That holds until the columns differ in size about a millionfold, where [chapter 7](07_polynomials.ipynb) shows the arithmetic giving way.)

# %%
others, alcohol = measurements.drop(columns="alcohol"), measurements["alcohol"]
plain = LinearRegression().fit(others, alcohol)
scaled = make_pipeline(StandardScaler(), LinearRegression()).fit(others, alcohol)
assert np.allclose(plain.predict(others), scaled.predict(others))

# %% [markdown]
# ### Try it: the unit is the weight
#
# The explorer keeps two columns, so that we can see the regions that 5-NN gives to each cultivar. The slider changes nothing but the unit in which proline is handed to the model.
#
# 1. With no scaler, the regions are vertical stripes. Why? Predict what they become at the far right of the slider, then look.
# 2. Find the unit with the best accuracy. What share of the distance does proline have there?
# 3. Choose any scaler and move the slider again. Explain what you see with the stretch-and-shift formula.

# %%
from fekit.explorers.scaling import UnitExplorer

UnitExplorer()

# %% [markdown]
# ## Does it always help?
#
# The wines are an extreme case. Here is a messier one: loan applications, where we predict which loans go bad from the numeric columns (ages, incomes, assets). Since most loans are good, we score by **AUC**, the chance that a bad loan is ranked as riskier than a good one. Guessing scores $0.5$. We add two tables whose columns already share a unit: iris, all in centimetres, and small images of digits, all in pixel darkness.

# %%
credit = fekit.load("credit").dropna()
loans, went_bad = credit.select_dtypes("number"), credit["Status"] == "bad"
digits = fekit.load("digits")
problems = {
    "credit (AUC, 25-NN)": (25, loans, went_bad, "roc_auc"),
    "iris (accuracy)": (5, iris.drop(columns="species"), iris["species"], "accuracy"),
    "digits (accuracy)": (5, digits.drop(columns="target"), digits["target"], "accuracy"),
}
elsewhere = pd.DataFrame(index=list(problems), columns=["raw", "scaled"], dtype=float)
for name, (neighbours, *problem) in problems.items():
    model = KNeighborsClassifier(neighbours)
    scaled_model = make_pipeline(StandardScaler(), model)
    elsewhere.loc[name] = [score(model, *problem), score(scaled_model, *problem)]
gain = elsewhere["scaled"] - elsewhere["raw"]
assert gain.iloc[0] > 0.05 and abs(gain.iloc[1]) < 0.01 and gain.iloc[2] < 0
elsewhere.round(2)

# %% [markdown]
# On credit, scaling lifts the AUC from 0.68 to 0.74. On iris it does nothing, and on digits it does slight harm. A pixel near the edge of the image is nearly always blank, so its standard deviation is tiny, and dividing by that turns a stray dot of ink into a large distance. Scaling gives every column an equal say. That is a good guess when the units are arbitrary, and a worse one when they already mean something.
#
# The penalty deserves a second look on the loans, because its failure is so quiet. Let a colleague express income in a unit a million times larger, and refit.

# %%
logistic = LogisticRegression(solver="newton-cholesky")
scaled_logistic = make_pipeline(StandardScaler(), logistic)
tables = {"as recorded": loans, "income / 1e6": loans.assign(Income=loans["Income"] / 1e6)}

auc = pd.DataFrame(index=list(tables), columns=["raw", "scaled"], dtype=float)
for name, table in tables.items():
    auc.loc[name] = [
        score(each, table, went_bad, "roc_auc") for each in (logistic, scaled_logistic)
    ]
assert auc["raw"].diff().iloc[1] < -0.01 and np.ptp(auc["scaled"]) < 1e-6
assert abs(auc.loc["as recorded"].diff().iloc[1]) < 0.002
auc.round(2)

# %% [markdown]
# As recorded, scaling gains nothing: with thousands of rows the default penalty is too mild to matter. In the new unit, income would need an enormous coefficient, the penalty forbids it, and the AUC drops from 0.77 to 0.75 without a warning. The scaled pipeline cannot tell the two tables apart. Even where scaling buys no accuracy, it buys independence from other people's choice of unit.
#
# ## The trap: fitting twice
#
# You will often meet this pair of lines. The second should say `transform`.
#
# ```python
# train_scaled = scaler.fit_transform(train)
# test_scaled = scaler.fit_transform(test)  # learns new constants from the test rows
# ```
#
# How bad is it? We try a random test set, and then the way that wine really arrives: a delivery from one grower, all of one cultivar.

# %%
from sklearn.model_selection import train_test_split

train, test, train_cultivar, test_cultivar = train_test_split(
    measurements, cultivar, test_size=0.4, stratify=cultivar, random_state=0
)
scaler = StandardScaler().set_output(transform="pandas").fit(train)
model = KNeighborsClassifier().fit(scaler.transform(train), train_cultivar)
refitted = StandardScaler().set_output(transform="pandas")

batches = {"random test set": test, "cultivar 0 only": test[test_cultivar == 0]}
accuracy = pd.DataFrame(index=list(batches), columns=["transform", "refitted"], dtype=float)
for name, batch in batches.items():
    both_ways = scaler.transform(batch), refitted.fit_transform(batch)
    accuracy.loc[name] = [model.score(rows, cultivar[batch.index]) for rows in both_ways]
loss = accuracy["transform"] - accuracy["refitted"]
assert abs(loss.iloc[0]) < 0.03 and loss.iloc[1] > 0.4
accuracy.round(2)

# %% [markdown]
# On a random test set the bug is invisible. It even comes out one bottle ahead, because a random sample has about the same mean and spread as the training rows. That is how it survives review. On the single-cultivar delivery, accuracy falls from 1.00 to 0.54, and the picture shows why.

# %% alt="Two scatter plots of scaled proline against scaled flavanoids. With the training scaler, the delivery lands on its own cultivar at the top right. With a refitted scaler it is centred on the origin and spread over all three cultivars."
delivery = batches["cultivar 0 only"]
placed = {"transform": scaler.transform(delivery), "refitted": refitted.fit_transform(delivery)}
known = scaler.transform(train).assign(cultivar=train_cultivar.astype("category"))

fig, axes = plt.subplots(1, 2, figsize=(9, 3.8), sharex=True, sharey=True, layout="constrained")
for ax, (name, rows) in zip(axes, placed.items(), strict=True):
    sns.scatterplot(known, x="proline", y="flavanoids", hue="cultivar", style="cultivar", ax=ax)
    ax.plot(rows["proline"], rows["flavanoids"], "k*", markersize=9, label="delivery")
    ax.set(xlabel="Proline (z-score)", ylabel="Flavanoids (z-score)", title=name)
    ax.get_legend().remove()
fig.legend(*ax.get_legend_handles_labels(), title="cultivar", loc="outside right center")
fig.suptitle("Refitting drags the delivery to the middle, whatever it contains")
plt.show()

# %% [markdown]
# Refitting declares every batch to be average, which erases the very thing that made these wines recognisable. The limit is a single bottle. It is its own mean, so whatever it contains, it becomes a row of zeros.

# %%
one_bottle = refitted.fit_transform(test.head(1))
assert (one_bottle == 0).all(axis=None)
one_bottle[["alcohol", "flavanoids", "hue", "magnesium", "proline"]]

# %% [markdown]
# **The constants are part of the model.** Learn them once, from the training rows, as a pipeline does for you. New rows may then fall outside $[0, 1]$ under min-max, and that is correct: they really are beyond anything in the training data.
#
# ## Two relatives
#
# **Scaling within groups** asks a different question: is this large *for its kind*? We learn one centre and one spread for each group. Take a house of 1,500 square feet in three neighbourhoods of Ames, Iowa.

# %%
ames = fekit.load("ames")
local = ames.groupby("Neighborhood")["GrLivArea"].agg(["mean", "std"])
local["z of 1500"] = (1500 - local["mean"]) / local["std"]
local.loc[["BrDale", "CollgCr", "NoRidge"]].round(1)

# %% [markdown]
# The same house is a giant in Briardale (2.7), ordinary in College Creek and small in Northridge (-1.9). Unlike the other scalers, this one reorders the rows, so it is a new feature even to a tree. It also discards the differences between groups, so keep the original column beside it.
#
# **`normalize`** sounds like one more column scaler and is nothing of the sort. It works along each **row**, dividing it by its own length, and learns nothing.

# %%
from sklearn.preprocessing import normalize

normalize([[3, 4], [30, 40], [4, 3]])

# %% [markdown]
# The row (3, 4) has length 5 and becomes (0.6, 0.8), and so does (30, 40). Size is gone and only the proportions remain. That suits word counts, where a long review and a short one can say the same thing ([chapter 19](19_text.ipynb)). It would not rescue the wines, since each row's length is nearly all proline.
#
# ## Test yourself
#
# **1.** A random forest predicts house prices from area in square feet and number of bathrooms. You convert the area to square metres and refit. What happens to the predictions?
#
# <details><summary>Answer</summary>
#
# Nothing. A forest is made of trees, which use only the order of the values. The thresholds are converted along with the column.
#
# </details>
#
# **2.** After `MinMaxScaler`, a test row has the value `1.3`. A colleague proposes refitting on all rows "to fix the range". What do you say?
#
# <details><summary>Answer</summary>
#
# Nothing needs fixing: the row lies beyond the training maximum, by `0.3` of the training range. Refitting would let test rows shape the model, and the next new row could fall outside the range again.
#
# </details>
#
# **3.** You add fifty columns of pure noise, each with a tiny variance, to the iris table. Does 5-NN do better with or without `StandardScaler`?
#
# <details><summary>Answer</summary>
#
# Without. Unscaled, the noise adds almost nothing to any distance. Scaled, each noise column has as much say as petal length, and they outnumber the real columns. It is the digits' edge pixels again: scaling equalises columns, and cannot tell which deserve it.
#
# </details>
#
# **4.** A model scores well on its test set, but in service, where requests come one at a time, it gives every customer the same answer. What do you look for?
#
# <details><summary>Answer</summary>
#
# A `fit_transform` in the serving code. A scaler fitted on one row turns it into zeros, so the model sees the same input every time.
#
# </details>
#
# ## Take away
#
# - A scaler is a stretch and a shift. It keeps a column's order and shape, and changes its weight.
# - Scale for distances, kernels, penalties and gradient descent. Trees and plain least squares do not need it, and columns that share a meaningful unit may be better left alone.
# - Start with z-scores, and use the quartiles when a column has wild values.
# - Fit on the training rows, once. A good test score does not prove that you did.
#
# Now try [the exercises](../exercises/02_scaling.ipynb). Then go on to [3. Discretization](03_discretization.ipynb), where we do change a column's shape, by cutting it into pieces.
