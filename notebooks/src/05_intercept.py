# %% [markdown]
# # 5. The riddle of the missing intercept
#
# A pet shop has sold three animals: a cat for 20, a cat for 25 and a dog for 40. Two analysts fit a linear regression to these three sales, with one-hot columns for the species. One uses scikit-learn and reports that being a cat *lowers* the price. The other uses statsmodels and reports that it *raises* the price.
#
# Neither has made a mistake, and their models agree on the price of every animal. **How can both be right?** The table is small enough to solve this completely, and the answer decides how you should read every coefficient of a category from now on.
#
# By the end of this chapter you can:
#
# - spot when a model's coefficients are not determined by the data;
# - write a model as a formula, and read the design matrix that it builds;
# - say what a category's coefficient means under treatment, sum and Helmert coding;
# - decide whether to drop a level, with and without a penalty.
#
# **Time:** about 50 minutes. **Builds on:** [chapter 4](04_categorical.ipynb).

# %%
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

import fekit

sns.set_theme(style="whitegrid", palette="colorblind")

pets = pd.DataFrame({"animal": ["cat", "cat", "dog"], "cost": [20, 25, 40]})
indicators, cost = pd.get_dummies(pets["animal"], dtype=float), pets["cost"]
pets.join(indicators)

# %% [markdown]
# ## Four fits
#
# The model is $\text{cost} = \text{intercept} + a \cdot \text{cat} + b \cdot \text{dog}$. Before running anything, write down the three numbers that you expect.
#
# The libraries differ in one habit. scikit-learn adds an intercept unless told not to. statsmodels fits only the columns that it is given, so to get an intercept you add a column of ones, whose coefficient is then added to every prediction. Here are four reasonable ways to do the job.

# %%
with_ones = indicators.assign(intercept=1.0)
by_sklearn = LinearRegression().fit(indicators, cost)

with warnings.catch_warnings(action="ignore"):  # a warning here would give the riddle away
    fits = {
        "no intercept": sm.OLS(cost, indicators).fit().params,
        "no cat column": sm.OLS(cost, with_ones.drop(columns="cat")).fit().params,
        "scikit-learn": pd.Series([*by_sklearn.coef_, by_sklearn.intercept_], with_ones.columns),
        "statsmodels": sm.OLS(cost, with_ones).fit().params,
    }
solutions = pd.DataFrame(fits).T[["intercept", "cat", "dog"]].fillna(0)
expected = [[0, 22.5, 40], [22.5, 0, 17.5], [31.25, -8.75, 8.75], [20.8333, 1.6667, 19.1667]]
assert np.allclose(solutions, expected, atol=1e-4)
solutions.round(4)

# %% [markdown]
# The "effect of being a cat" is 22.5, or 0, or -8.75, or 1.6667. Now ask each fit what an animal costs.

# %% alt="Two panels of bars for the four fits. On the left the intercept, cat and dog coefficients differ widely between fits. On the right every fit predicts 22.5 for a cat and 40 for a dog."
predictions = solutions[["cat", "dog"]].add(solutions["intercept"], axis=0)
assert np.allclose(predictions, [22.5, 40])

fig, (left, right) = plt.subplots(1, 2, figsize=(9.5, 3.2), sharey=True, layout="constrained")
solutions[::-1].plot.barh(ax=left, color=["0.5", "C0", "C1"], legend=False, width=0.75)
predictions[::-1].plot.barh(ax=right, color=["C0", "C1"], legend=False)
for ax in (left, right):
    ax.grid(axis="y", visible=False)
    plt.setp(ax.containers[-1], hatch="//")
left.set(xlabel="Coefficient", ylabel="Fit", title="Four different stories")
right.set(xlabel="Predicted cost", title="One set of predictions")
fig.legend(left.containers, solutions.columns, loc="outside right center")
plt.show()

# %% [markdown]
# Every fit says 22.5 for a cat, the mean of the two cats, and 40 for the dog. Stop here and try to explain it. Is there a fifth solution? Could you write one down without a computer?
#
# ## Three unknowns, two facts
#
# The data can tell us two things, what a cat costs and what a dog costs:
#
# $$\text{intercept} + a = 22.5, \qquad \text{intercept} + b = 40.$$
#
# We have asked for three numbers. Choose *any* intercept, and $a$ and $b$ can make up the difference. More pets would not help, because they would only sharpen the same two facts.
#
# The cause is in the columns. Every animal is exactly one of cat or dog, so the two indicators add up to the column of ones. The table of columns that a model is fitted on is called its **design matrix**, and its **rank** is the number of them that bring something new. Ours falls one short.

# %%
assert (with_ones["cat"] + with_ones["dog"] == with_ones["intercept"]).all()
print(f"{with_ones.shape[1]} columns, rank {np.linalg.matrix_rank(with_ones)}")


def solution_with(intercept):
    return pd.Series({"intercept": intercept, "cat": 22.5 - intercept, "dog": 40 - intercept})


(with_ones @ solution_with(1000)).tolist()

# %% [markdown]
# An intercept of 1000 fits as well as any. There is a whole **line of solutions**, and our four fits are four points on it. The first two each fix one number at zero by leaving a column out. That is also where the missing intercept went: a model with all its indicators has one already, shared out among them.
#
# ## Why do the libraries pick different points?
#
# Given a line of equally good answers, both libraries return the **shortest**: the one with the smallest sum of squared coefficients. They disagree only about what counts as a coefficient. To statsmodels the ones are a column like any other. scikit-learn handles the intercept separately, and leaves it out of the length. If that is the whole explanation, each library should sit at the bottom of its own curve.

# %% alt="Two U-shaped curves of length against the chosen intercept. Counting the intercept, the lowest point is at 20.83, where statsmodels sits. Leaving it out, the lowest point is at 31.25, where scikit-learn sits."
line = pd.DataFrame([solution_with(value) for value in np.linspace(0, 50, 601)])
counted = {"statsmodels": ["intercept", "cat", "dog"], "scikit-learn": ["cat", "dog"]}

fig, ax = plt.subplots(figsize=(7.5, 3.6))
for (library, names), style in zip(counted.items(), ["-", "--"], strict=True):
    lengths = np.linalg.norm(line[names], axis=1)
    chosen = solutions.loc[library]
    assert np.isclose(line["intercept"][lengths.argmin()], chosen["intercept"])
    ax.plot(line["intercept"], lengths, style, label=f"length of ({', '.join(names)})")
    point = chosen["intercept"], np.linalg.norm(chosen[names])
    ax.plot(*point, "ko")
    ax.annotate(library, point, xytext=(0, 9), textcoords="offset points", ha="center")
ax.set(xlabel="Intercept", ylabel="Length of the coefficients", ylim=(0, 70))
ax.set_title("Each library returns the shortest solution, by its own ruler")
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# They do. And a good explanation makes a prediction: if we hand scikit-learn the ones as an ordinary column, and tell it to add no intercept of its own, it should change sides.

# %%
converted = LinearRegression(fit_intercept=False).fit(with_ones, cost)
assert np.allclose(converted.coef_, fits["statsmodels"])
pd.Series(converted.coef_, with_ones.columns).round(4)

# %% [markdown]
# The riddle is solved. The sign of the cat's coefficient was never a fact about cats. It was a tie-break inside the solver.
#
# ### Try it: walk the line
#
# The slider sets the intercept, and the other two coefficients follow. On the left, each animal's coefficient starts where the intercept ends.
#
# 1. Find each of the four fits. Then find an intercept at which *both* animals have a negative effect.
# 2. Something about the two coefficients stays the same wherever you go. What is it, and what does it mean in the shop?
# 3. Make the dog dearer. Does the coefficient that scikit-learn would give to the *cat* change? Should it?

# %%
from fekit.explorers.intercept import SolutionLineExplorer

SolutionLineExplorer()

# %%
differences = solutions["dog"] - solutions["cat"]
assert np.allclose(differences, 17.5)
differences.round(4)

# %% [markdown]
# The difference between dog and cat is 17.5 in all four fits. Predictions and **differences between levels** are determined by the data. A single level's coefficient is not, until you say what it is being compared with.
#
# ## Formulas say it for you
#
# Statisticians settle the matter by convention, and write their models in a small language that applies it. In a **formula**, `~` separates the target from the inputs, `+` adds a term and `-` removes one. The intercept is a term called `1`, and is there unless you remove it. The `patsy` library turns a formula into a design matrix.

# %%
from patsy import dmatrix

formulas = ["animal", "animal - 1"]
designs = {formula: dmatrix(formula, pets, return_type="dataframe") for formula in formulas}
pd.concat(designs, axis=1).astype(int)

# %% [markdown]
# With an intercept, patsy leaves out the first level. This is **treatment coding**, hence the `T` in the column's name: the cat is the *baseline*, like the control group in a trial, and the dog is compared with it. Remove the intercept and the cat's column comes back. So for $k$ levels, one-hot has $k$ columns and treatment coding has $k - 1$ and the intercept. Either way there are $k$ numbers for $k$ facts.
#
# Two helpers are worth knowing. `Q("...")` quotes a column name that is not a Python name, such as `1stFlrSF`. And `C(...)` declares a column to be categorical, which matters when its levels are written as numbers. In Ames, `MSSubClass` is a code for the type of dwelling.

# %%
import statsmodels.formula.api as smf

ames = fekit.load("ames")
explained = []
for formula in [
    'SalePrice ~ Q("1stFlrSF") + MSSubClass',
    'SalePrice ~ Q("1stFlrSF") + C(MSSubClass)',
]:
    fit = smf.ols(formula, ames).fit()
    explained.append(fit.rsquared)
    print(f"{formula:44} {len(fit.params):2} coefficients, R² {fit.rsquared:.2f}")
assert explained[1] > explained[0] + 0.2

# %% [markdown]
# Without `C`, the formula fits one slope through arbitrary codes, just as chapter 4 fitted a line through the alphabet. With it, the share of the variance explained, $R^2$, goes from 0.39 to 0.62.
#
# Now a model whose coefficients we want to read: the length of an iris petal, from its width and its species.

# %% alt="Petal length against petal width for three iris species, with three parallel fitted lines. Arrows show the vertical gaps from the setosa line up to the versicolor and virginica lines."
iris = fekit.load("iris")
petals = smf.ols("petal_length ~ petal_width + species", iris).fit()
print(petals.params.round(2).to_string())

plt.figure(figsize=(7.5, 4))
ax = sns.scatterplot(iris, x="petal_width", y="petal_length", hue="species", style="species")
for name in iris["species"].unique():
    ends = pd.DataFrame({"petal_width": [0, 2.6], "species": name})
    ax.plot(ends["petal_width"], petals.predict(ends), linewidth=1)
for width, name in [(0.7, "versicolor"), (0.85, "virginica")]:
    low, high = petals.predict(pd.DataFrame({"petal_width": width, "species": ["setosa", name]}))
    ax.annotate("", (width, high), (width, low), arrowprops={"arrowstyle": "->", "color": "black"})
ax.set(xlabel="Petal width (cm)", ylabel="Petal length (cm)")
ax.set_title("A species' coefficient is the gap between its line and the baseline's")
plt.show()

# %% [markdown]
# Adding a category to a formula gives parallel lines. The intercept, 1.21 cm, belongs to *setosa*, and the other species' coefficients are the arrows: at the same width, a *versicolor* petal is 1.70 cm longer than a *setosa* one, and a *virginica* petal 2.28 cm longer. [Chapter 6](06_construction.ipynb) lets the slopes differ too.
#
# ## Other questions, other contrasts
#
# "How does each level differ from the baseline?" is not always the question that you have. Any $k - 1$ columns that, with the ones, can tell the levels apart will give the same fit, and each choice makes the coefficients answer something else. Such a choice is called a set of **contrasts**.

# %% alt="Three small matrices showing the two columns that each species gets under treatment, sum and Helmert coding. Treatment has zeros and ones, sum gives the last species minus one in both columns, and Helmert sets each species against the earlier ones."
contrasts = ["Treatment", "Sum", "Helmert"]
levels = iris[["species"]].drop_duplicates()

fig, axes = plt.subplots(1, 3, figsize=(8.5, 2.6), sharey=True, layout="constrained")
for ax, contrast in zip(axes, contrasts, strict=True):
    codes = np.asarray(dmatrix(f"C(species, {contrast})", levels))[:, 1:]
    table = pd.DataFrame(codes, levels["species"], ["first", "second"])
    sns.heatmap(table, annot=True, vmin=-2, vmax=2, cmap="vlag", cbar=False, linewidths=1, ax=ax)
    ax.set(title=contrast, xlabel="Column", ylabel="Species" if ax is axes[0] else "")
    ax.tick_params(axis="y", rotation=0)
fig.suptitle("Three ways to spend two columns on three species")
plt.show()

# %% [markdown]
# To keep the arithmetic in view, we model petal length by species alone, and print the three means above the coefficients. Try to find each coefficient in the means before you read on.

# %%
means = iris.groupby("species")["petal_length"].mean()
print("means:", means.round(2).to_dict())

models = {name: smf.ols(f"petal_length ~ C(species, {name})", iris).fit() for name in contrasts}
meanings = pd.DataFrame({name: model.params.to_numpy() for name, model in models.items()})
meanings.index = ["intercept", "first", "second"]

a, b, c = means
assert np.allclose(meanings["Treatment"], [a, b - a, c - a])
assert np.allclose(meanings["Sum"], [means.mean(), a - means.mean(), b - means.mean()])
assert np.allclose(meanings["Helmert"], [means.mean(), (b - a) / 2, (c - (a + b) / 2) / 3])
assert all(np.allclose(model.fittedvalues, iris["species"].map(means)) for model in models.values())
meanings.round(2)

# %% [markdown]
# - **Treatment**: the intercept is the baseline's mean, 1.46, and each coefficient is a level minus the baseline. Use it when there is a natural reference, such as a placebo.
# - **Sum**: the intercept is the mean of the levels' means, 3.76, and each coefficient is a level minus that. The last level has no column, and its effect is whatever makes all three add up to zero. This is the very point that scikit-learn chose for the pets.
# - **Helmert**: each level is compared with the mean of the levels before it, which suits doses and stages. patsy divides the first such gap by 2 and the second by 3, so multiply back before you quote one.
#
# The fitted values are identical. Contrasts change what the coefficients *say*, and will never improve a least-squares prediction.
#
# ## With a penalty, the dropped level matters
#
# You may have been told always to drop one level. For plain least squares that is harmless. But **ridge regression** adds a charge, `alpha` times the sum of squared coefficients, so it gives up some fit for shortness, and we have just seen that length depends on the coding. Every coefficient now measures a gap from the dropped level, and ridge wants all those gaps small.
#
# We price Ames houses by neighbourhood, learning from 300 sales, and drop the cheapest neighbourhood, the dearest, or none.

# %%
from sklearn.linear_model import Ridge

sales = ames.sample(300, random_state=0)
price, places = sales["SalePrice"] / 1000, pd.get_dummies(sales["Neighborhood"], dtype=float)
observed = price.groupby(sales["Neighborhood"]).mean()
choices = {"none": [], "cheapest": [observed.idxmin()], "dearest": [observed.idxmax()]}


def valuations(model, dropped):
    design = places.drop(columns=dropped)
    predicted = pd.Series(model.fit(design, price).predict(design), sales.index)
    return predicted.groupby(sales["Neighborhood"]).mean()


by_ridge = pd.DataFrame({name: valuations(Ridge(alpha=3), drop) for name, drop in choices.items()})

# %% alt="Ridge prediction against the observed mean for each neighbourhood, under three codings. With no level dropped all points shrink evenly towards the middle. When the cheapest or dearest is dropped, that neighbourhood's prediction jumps most of the way to the middle."
fig, axes = plt.subplots(1, 3, figsize=(9.5, 3.4), sharey=True, layout="constrained")
for ax, (name, dropped) in zip(axes, choices.items(), strict=True):
    ax.axline((150, 150), slope=1, color="0.5", linestyle="--")
    ax.plot(observed, by_ridge[name], "o")
    ax.plot(observed[dropped], by_ridge.loc[dropped, name], "*", markersize=17)
    ax.set(xlabel="Observed mean (thousands)", title=f"dropped: {name}")
axes[0].set_ylabel("Ridge's valuation (thousands)")
fig.suptitle("Under ridge, the dropped neighbourhood (starred) is treated differently")
plt.show()

# %%
by_least_squares = [valuations(LinearRegression(), dropped) for dropped in choices.values()]
assert all(np.allclose(valued, observed) for valued in by_least_squares)

extremes = by_ridge.assign(observed=observed).loc[[observed.idxmin(), observed.idxmax()]]
assert extremes["none"].iloc[1] - extremes["dearest"].iloc[1] > 20
extremes.rename_axis(columns="dropped").round()

# %% [markdown]
# Least squares returns the observed means whichever level is dropped. Ridge does not. The dropped level has no column of its own, so its price is the intercept, and the intercept is dragged towards the middle by all the other neighbourhoods, which would rather have small coefficients. An arbitrary choice, by default the alphabet's, has moved Stone Brook from 293 to 194 thousand dollars.
#
# With a penalty there is no riddle to solve, since the penalty itself picks one point on the line. So **keep every level**, and they are all treated alike. Remember that scikit-learn's `LogisticRegression` is penalised by default.
#
# ## Test yourself
#
# **1.** A model has an intercept and full one-hot columns for weekday (seven levels) and season (four). How many columns does its design matrix have, and what is its rank?
#
# <details><summary>Answer</summary>
#
# Twelve columns and rank ten, provided that the weekdays are spread over the seasons. Each block of indicators adds up to the ones column, so each is one too many. Treatment coding gives six, three and the intercept.
#
# </details>
#
# **2.** In `salary ~ department`, the coefficient of Sales is close to zero. A manager concludes that working in Sales makes no difference to pay. What has really been shown?
#
# <details><summary>Answer</summary>
#
# Only that Sales pays about the same as the baseline, which is whichever department comes first in the alphabet. Both might be far above the rest.
#
# </details>
#
# **3.** Does `- 1` change the predictions of `cost ~ animal`? What about those of `cost ~ weight`?
#
# <details><summary>Answer</summary>
#
# Not in the first, where patsy restores the baseline's column and the intercept lives on inside the indicators. In the second there is nowhere for it to hide, and the line is forced through the origin.
#
# </details>
#
# **4.** You will fit a penalised logistic regression and care only about its predictions. `drop="first"` or not?
#
# <details><summary>Answer</summary>
#
# Not. The penalty already makes the solution unique, and dropping a level would single one out for different treatment. It would also make unseen levels look like that one.
#
# </details>
#
# ## Take away
#
# - A full set of indicators already contains an intercept. With both, infinitely many coefficients fit equally well, and the solver picks one without asking you.
# - Predictions and differences between levels are real. A lone coefficient means something only once you know the coding.
# - To interpret least squares, choose contrasts that ask your question. To predict with a penalty, keep every level.
#
# [The exercises](../exercises/05_intercept.ipynb) end with you doing the solver's job by hand. That completes our tour of single columns: in [6. Construction](06_construction.ipynb) we begin to combine them.
