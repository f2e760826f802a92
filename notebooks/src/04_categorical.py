# %% [markdown]
# # 4. Categories
#
# The council of Ames decides to rename three neighbourhoods. No house is moved, sold or repainted. You refit your price model with the new names, and its valuation of a house in Stone Brook jumps by more than twenty thousand dollars.
#
# **Why should a model care how a place is spelled?** It does whenever labels are turned into numbers carelessly, and the careless way is one line of code that raises no error.
#
# By the end of this chapter you can:
#
# - choose a coding for a column of labels by what it claims about them;
# - build one-hot columns that still line up when new data, and new labels, arrive;
# - fit and read a baseline model on a mixture of numbers and labels.
#
# **Time:** about 50 minutes. **Builds on:** [chapter 1](01_features.ipynb), [chapter 2](02_scaling.ipynb).

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline

import fekit

sns.set_theme(style="whitegrid", palette="colorblind")

houses, hold_out = train_test_split(fekit.load("ames"), test_size=0.2, random_state=0)
place, price = houses[["Neighborhood"]], houses["SalePrice"] / 1000


def cv_error(model, features):
    folds = KFold(5, shuffle=True, random_state=0)
    scores = cross_val_score(model, features, price, cv=folds, scoring="neg_mean_absolute_error")
    return -scores.mean()


# %% [markdown]
# ## The alphabet is not a feature
#
# The different labels in a column are called its **levels**. `OrdinalEncoder` sorts them and numbers them from 0. Here it is in front of a linear model, before and after the council gives three expensive neighbourhoods names that start with A.

# %%
from sklearn.preprocessing import OrdinalEncoder

new_names = {"StoneBr": "Abbey", "NridgHt": "Acorn", "NoRidge": "Alder"}
in_stone_brook = place["Neighborhood"] == "StoneBr"
numbered = make_pipeline(OrdinalEncoder(), LinearRegression())

before, after = (
    numbered.fit(names, price).predict(names[in_stone_brook])[0]
    for names in (place, place.replace(new_names))
)
print(f"true mean {price[in_stone_brook].mean():.0f}, model before {before:.0f}, after {after:.0f}")
assert abs(after - before) > 20

# %% alt="Mean price of each neighbourhood against its alphabetical code, before and after three are renamed. The dots are scattered with no trend. The fitted line slopes up before and down after."
fig, axes = plt.subplots(1, 2, figsize=(9, 3.4), sharey=True, layout="constrained")
for ax, title, names in zip(
    axes, ["old names", "new names"], [place, place.replace(new_names)], strict=True
):
    codes = OrdinalEncoder().fit_transform(names).ravel()
    ax.plot(price.groupby(codes).mean(), "o", label="a neighbourhood's mean")
    ax.plot(codes[in_stone_brook][0], price[in_stone_brook].mean(), "*", ms=16, label="Stone Brook")
    ends = np.array([0, codes.max()])
    ax.plot(ends, np.polyval(np.polyfit(codes, price, 1), ends), "k", label="the model")
    ax.set(xlabel="Alphabetical code", title=title)
axes[0].set_ylabel("Price (thousands of dollars)")
fig.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
fig.suptitle("A line through the alphabet changes when the names do")
plt.show()

# %% [markdown]
# The model is fitting price against *position in the alphabet*, and neither valuation is anywhere near the true mean. Numbers come with arithmetic attached. Code red, green and blue as 0, 1 and 2, and you have said that green is the average of red and blue, and that blue is twice as far from red as green is. **Every coding is a claim about how the levels relate**, and the skill is to claim only what is true.
#
# ## When there is an order
#
# Sometimes integers tell the truth, or most of it. Kitchens in Ames are graded poor, fair, typical, good or excellent. The trap is that the encoder does not know English, and sorts the grades alphabetically unless you give it the order.

# %% alt="Mean price by kitchen grade against its code. In alphabetical order the means zigzag around the fitted line. In natural order they rise from fair onwards, but the step to excellent is much larger than the others."
grades = ["Po", "Fa", "TA", "Gd", "Ex"]
kitchen = houses[["KitchenQual"]]
orders = {"alphabetical": sorted(grades), "natural": grades}

fig, axes = plt.subplots(1, 2, figsize=(9, 3.2), sharey=True, layout="constrained")
kitchen_errors = {}
for ax, (name, order) in zip(axes, orders.items(), strict=True):
    model = make_pipeline(OrdinalEncoder(categories=[order]), LinearRegression())
    kitchen_errors[name] = cv_error(model, kitchen)
    ax.plot(order, model.fit(kitchen, price).predict(pd.DataFrame({"KitchenQual": order})), "k")
    ax.plot(order, price.groupby(kitchen["KitchenQual"]).mean().reindex(order), "o", markersize=9)
    ax.set(xlabel="Kitchen grade, in order of its code", title=f"{name} order")
axes[0].set_ylabel("Mean price (thousands of dollars)")
fig.suptitle("The right order helps, but the steps are not equal")
plt.show()

print(pd.Series(kitchen_errors).round(1).to_string())
assert kitchen_errors["natural"] < kitchen_errors["alphabetical"] and model[-1].intercept_ < 0

# %% [markdown]
# The natural order lowers the error, in thousands of dollars, from 43.8 to 41.8. But **ordinal coding** makes a second claim, that the steps are *equally spaced*, and the dots, each a grade's mean price, disagree: going from good to excellent is worth far more than going from fair to typical. A tree, which uses only the order, would not mind. The line ends up giving the town's one poor kitchen a negative price.
#
# With just two levels there is only one step, so the question of spacing disappears, and a single column of 0 and 1 claims nothing false. Name it after the level that is 1.

# %%
has_central_air = houses["CentralAir"].map({"N": 0, "Y": 1})
price.groupby(has_central_air.rename("has_central_air")).mean().round()

# %% [markdown]
# ## When there is none: one-hot
#
# That suggests a way out for any number of levels. Ask one yes-or-no question for each, and store the answers in **indicator** columns, also called *dummies*. Exactly one is 1, or "hot", in every row. A small table of restaurant bills shows three ways to build them.

# %%
from sklearn.preprocessing import OneHotEncoder

tips = fekit.load("tips")
by_hand = pd.DataFrame({day: tips["day"] == day for day in sorted(tips["day"].unique())})
by_pandas = pd.get_dummies(tips["day"], dtype=int)
by_sklearn = OneHotEncoder(sparse_output=False).fit_transform(tips[["day"]])

assert (by_hand.to_numpy() == by_sklearn).all() and (by_pandas.to_numpy() == by_sklearn).all()
tips[["tip", "day"]].join(by_pandas).drop_duplicates("day")

# %% [markdown]
# What does this coding claim? Measure the distances between the three iris species under each coding.

# %% alt="Two tables of distances between three iris species. With integer codes, setosa and virginica are twice as far apart as the other pairs. With one-hot columns every pair is 1.41 apart."
from sklearn.metrics import pairwise_distances

species = fekit.load("iris")[["species"]].drop_duplicates()
fig, axes = plt.subplots(1, 2, figsize=(9, 3), layout="constrained")
for ax, encoder in zip(axes, [OrdinalEncoder(), OneHotEncoder()], strict=True):
    distances = pairwise_distances(encoder.fit_transform(species))
    table = pd.DataFrame(distances, species["species"], species["species"])
    sns.heatmap(table, annot=True, fmt=".2f", vmax=2, cmap="Blues", cbar=False, ax=ax)
    ax.set_title(type(encoder).__name__)
    ax.tick_params(axis="y", rotation=0)
fig.suptitle("One-hot puts every pair of levels the same distance apart")
plt.show()
assert np.allclose(distances[distances > 0], np.sqrt(2))

# %% [markdown]
# Every level is $\sqrt{2}$ from every other. One-hot says "these are different" and nothing more, so spelling cannot matter, and a linear model can give each level its own price.

# %%
from sklearn.dummy import DummyRegressor

integers = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
errors = pd.Series(
    {
        "guess the mean": cv_error(DummyRegressor(), place),
        "alphabetical integers": cv_error(make_pipeline(integers, LinearRegression()), place),
        "one-hot": cv_error(make_pipeline(one_hot, LinearRegression()), place),
    }
)
assert abs(errors.iloc[0] - errors.iloc[1]) < 0.5 and errors.idxmin() == "one-hot"
errors.round(1)

# %% [markdown]
# The integers were worth nothing at all: 57.9, against 58.0 for a guess. The same column, one-hot, reaches 35.9.
#
# The cost is width. But nearly all the new cells are zeros, so by default `OneHotEncoder` returns a **sparse** matrix, which stores only the ones.

# %%
sparse = OneHotEncoder().fit_transform(place)
print(f"shape {sparse.shape}: {sparse.nnz} values stored, of {np.prod(sparse.shape)} cells")

# %% [markdown]
# ### Try it: what does a coding claim?
#
# On the left are the distances that a coding puts between four kitchen grades. On the right is what a linear model can then predict, against each grade's true mean.
#
# 1. Keep the natural order, and move "excellent" further out. Can you make one column fit as well as one-hot does?
# 2. Under one-hot the fit is perfect. What do the distances no longer know about fair and excellent kitchens, and which kind of model would miss it?
# 3. "Mean living area" codes each grade by the size of its houses, and never looks at a price. Why does it do so well?

# %%
from fekit.explorers.categorical import CodingExplorer

CodingExplorer()

# %% [markdown]
# ## Four ways to scramble the columns
#
# One-hot coding is simple, and still goes wrong in practice, nearly always because the columns stop meaning what you think they mean.
#
# **1. Making dummies twice.** `get_dummies` has no memory. It makes columns for whichever levels it is shown, so Sunday's batch and Friday's batch each get a single column, and a model that reads by position cannot tell them apart.

# %%
for day in ["Sun", "Fri"]:
    batch = tips[tips["day"] == day]
    print(day, "batch has columns", list(pd.get_dummies(batch["day"])))

# %% [markdown]
# **2. Naming the columns yourself.** The encoder sorts its levels, and `value_counts` lists the commonest first. Borrow one for the other and every total lands under the wrong day.

# %%
guessed = pd.DataFrame(by_sklearn, columns=tips["day"].value_counts().index)
totals = pd.DataFrame({"true count": tips["day"].value_counts(), "column's sum": guessed.sum()})
assert (totals["true count"] != totals["column's sum"]).all()
totals.astype(int)

# %% [markdown]
# **3. Losing the index.** The encoder returns a bare array. Wrap it in a frame and its rows are numbered afresh, but our houses were shuffled by the split, and pandas joins by label.

# %%
renumbered = pd.DataFrame(one_hot.fit_transform(place))
labelled = OneHotEncoder(sparse_output=False).set_output(transform="pandas").fit_transform(place)

print(len(place), "houses")
print(len(pd.concat([place, renumbered], axis=1)), "rows after joining the bare array")
print(len(pd.concat([place, labelled], axis=1)), "rows with set_output")

# %% [markdown]
# The extra rows are only the visible part, since the rows that did match were matched to other houses. `set_output(transform="pandas")` keeps the index and names the columns, which cures this fault and the last. A fitted encoder cures the first.
#
# **4. Using `LabelEncoder`.** Despite its inviting name, it is meant for the *target* of a classifier. It takes a single column, cannot be told an order, and does not fit in a pipeline. On a feature it gives you the alphabet again.
#
# ## The level you have never seen
#
# Sooner or later a new level arrives. We need not invent one: checking only the names, we find one in our own hold-out.

# %%
newcomer = hold_out.loc[~hold_out["Neighborhood"].isin(place["Neighborhood"]), ["Neighborhood"]]
try:
    OneHotEncoder().fit(place).transform(newcomer)
except ValueError:
    print("The default encoder refuses", newcomer["Neighborhood"].tolist())

# %% [markdown]
# It is tempting to silence that by fitting the encoder on training and test rows together. That only hides the problem until the model is in use, where there is no test set to peek at. Decide what should happen instead. Here are three policies, and the columns that each switches on for the newcomer.

# %%
import warnings

policies = {
    "ignore": OneHotEncoder(handle_unknown="ignore"),
    "pool rare levels": OneHotEncoder(handle_unknown="infrequent_if_exist", min_frequency=20),
    "ignore, drop first": OneHotEncoder(handle_unknown="ignore", drop="first"),
}
for name, encoder in policies.items():
    with warnings.catch_warnings(action="ignore"):  # the last policy warns, with good reason
        row = encoder.fit(place).transform(newcomer)
    hot = encoder.get_feature_names_out()[row.indices].tolist()
    print(f"{name:19} hot: {hot}, reads back as {encoder.inverse_transform(row)[0, 0]}")
print("pooled:", policies["pool rare levels"].infrequent_categories_[0].tolist())

# %% [markdown]
# *Ignoring* gives a row of zeros, which honestly says "none of those". *Pooling* gathers the levels with under 20 houses into one shared column, and sends newcomers there too. That also protects you from **rare levels**, whose own coefficient would rest on a handful of sales.
#
# The third policy is a trap. `drop="first"` removes one column, for reasons that the next chapter explains, so a row of zeros already means the first level. The new house has silently moved to Bloomington Heights.
#
# ## Better than a name: numbers that mean something
#
# One-hot cannot know that two neighbourhoods are adjacent, or alike. Often you can replace a label by facts about the thing that it names: where the neighbourhood is, or what its houses are like.

# %% alt="Map of the neighbourhood centres, with marker size and colour showing mean price. The most expensive neighbourhoods cluster in the north and the cheapest in the older centre and south-east."
facts = houses.groupby("Neighborhood")[["Longitude", "Latitude", "OverallQual", "GrLivArea"]].mean()
mean_price = price.groupby(place["Neighborhood"]).mean().rename("Mean price\n(thousands)")

plt.figure(figsize=(7, 4))
ax = sns.scatterplot(
    facts,
    x="Longitude",
    y="Latitude",
    hue=mean_price,
    size=mean_price,
    sizes=(30, 300),
    palette="viridis",
)
ax.set(xlabel="Longitude (degrees)", ylabel="Latitude (degrees)")
ax.set_title("Most of the dearest neighbourhoods are in the north")
sns.move_legend(ax, "center left", bbox_to_anchor=(1, 0.5))
plt.show()

# %% [markdown]
# Such facts are most valuable exactly where one-hot is helpless. To see it, we hold out whole neighbourhoods, so that every prediction is for a level that the model has never seen. The facts use no prices, and a surveyor could collect them for a new estate before its first sale.

# %%
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

described = place.join(facts, on="Neighborhood")
codings = {
    "one-hot": (make_pipeline(one_hot, LinearRegression()), place),
    "coordinates": (LinearRegression(), described[["Longitude", "Latitude"]]),
    "mean quality and area": (LinearRegression(), described[["OverallQual", "GrLivArea"]]),
}
unseen = list(LeaveOneGroupOut().split(place, groups=place["Neighborhood"]))
table = pd.DataFrame(index=list(codings), columns=["known places", "unseen places"], dtype=float)
for name, (model, features) in codings.items():
    predicted = cross_val_predict(model, features, price, cv=unseen)
    table.loc[name] = [cv_error(model, features), (predicted - price).abs().mean()]
assert table.idxmin().tolist() == ["one-hot", "mean quality and area"]
table.round()

# %% [markdown]
# On known places one-hot is still the best, at 36, but two meaningful columns get to 38, doing nearly the work of 27 indicators. On unseen places one-hot can only guess, and its error is 63, while theirs does not move. Coordinates help less, because a linear model can only tilt the whole town like a tray; [chapter 6](06_construction.ipynb) does better with them. The most tempting fact of all is the neighbourhood's mean *price*. That one leaks the target, and needs the care of [chapter 16](16_aggregates.ipynb).
#
# ## A baseline on mixed columns
#
# We can now give each column the coding that tells the truth about it, and open the hold-out.

# %% alt="Predicted against actual price for the hold-out houses. The points follow the diagonal for ordinary houses, and fall below it for the most expensive ones."
from sklearn.compose import make_column_transformer

columns = make_column_transformer(
    ("passthrough", ["GrLivArea", "YearBuilt"]),
    (OrdinalEncoder(categories=[grades, ["N", "Y"]]), ["KitchenQual", "CentralAir"]),
    (policies["pool rare levels"], ["Neighborhood"]),
    sparse_threshold=0,
    verbose_feature_names_out=False,
)
baseline = make_pipeline(columns, LinearRegression()).fit(houses, price)
actual, predicted = hold_out["SalePrice"] / 1000, baseline.predict(hold_out)
print(f"hold-out MAE: {(actual - predicted).abs().mean():.1f} thousand dollars")
assert (predicted < actual)[actual > 400].mean() > 0.9

fig, ax = plt.subplots(figsize=(5.5, 4))
ax.plot(actual, predicted, ".", alpha=0.5)
ax.axline((100, 100), slope=1, color="black", linestyle="--")
ax.set(xlabel="Actual price (thousands of dollars)", ylabel="Predicted (thousands of dollars)")
ax.set_title("A fair baseline that undervalues the dearest houses")
plt.show()

# %% [markdown]
# An actual-against-predicted plot tells you more than the score does. The bend at the top right suggests that the effects multiply where our model adds them, a clue that [chapter 8](08_transforms.ipynb) follows up. The two wild overestimates at the top left will return in [chapter 10](10_outliers.ipynb).
#
# It is natural to finish by sorting the coefficients to see "what matters". Watch what that does to living area.

# %%
coded = pd.DataFrame(columns.transform(houses), columns=columns.get_feature_names_out())
weights = pd.Series(baseline[-1].coef_, coded.columns)
sizes = pd.DataFrame(
    {"coefficient": weights.abs(), "times its spread": weights.abs() * coded.std()}
)
ranks = sizes.rank(ascending=False).astype(int)
assert ranks.loc["GrLivArea"].tolist() == [len(ranks), 1]
ranks.loc[["GrLivArea", "KitchenQual", "Neighborhood_StoneBr"]].add_prefix("rank by ")

# %% [markdown]
# By coefficient, living area comes last of all. That coefficient is the price of *one square foot*, while an indicator's is the price of a whole change of address. Multiply each by how much its column really varies, and area comes first. **Coefficients have units, so they do not rank features.** For indicators there is a deeper reason too, and it is the riddle of the next chapter.
#
# ## Test yourself
#
# **1.** How would you code these for a linear model: T-shirt size, blood group, "is a student"?
#
# <details><summary>Answer</summary>
#
# Size is ordinal: give the order explicitly, or use one-hot if you doubt the equal steps and have rows to spare. Blood group is nominal, so one-hot. "Is a student" needs one column of zeros and ones.
#
# </details>
#
# **2.** A deep decision tree does nearly as well with alphabetical codes as with one-hot. How?
#
# <details><summary>Answer</summary>
#
# With two cuts it can fence off any single code, so it can recover each level. The bad order only costs it extra splits, which matters when depth or data is short.
#
# </details>
#
# **3.** Training and test dummies were made separately, and both happen to have five columns. The model accepts them as arrays. Are you safe?
#
# <details><summary>Answer</summary>
#
# No. If the test rows lack one level and have another, the counts match while the columns shift along, and coefficients are applied to the wrong levels. No error is the worst outcome here.
#
# </details>
#
# ## Take away
#
# - Integers claim an order and equal steps. One-hot claims only difference. Facts about a level can claim real similarity.
# - Never let the alphabet choose an order.
# - Fit one encoder on the training rows, keep its names and the index, and decide in advance what a new level becomes.
#
# Put it to work in [the exercises](../exercises/04_categorical.ipynb), and then meet two cats and a dog in [5. The riddle of the missing intercept](05_intercept.ipynb).
