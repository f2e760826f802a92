# %% [markdown]
# # 6. Constructing features
#
# A staircase has one light and two switches, one at the top and one at the bottom. Flip either switch and the light changes. There are only four situations, a child learns them in a minute, and we are going to give all four to logistic regression, with no noise and nothing held out.
#
# **Can it learn when the light is on?** Its failure, and the one column that repairs it, will tell us when a new column is worth making from old ones.
#
# By the end of this chapter you can:
#
# - recognise a question whose answer is "it depends", and build the column that lets a linear model say so;
# - make products, ratios, crosses and distances, and measure whether they help;
# - read `:` and `*` in a formula, and avoid the model that `:` fits by accident.
#
# **Time:** about 45 minutes. **Builds on:** [chapter 2](02_scaling.ipynb), [chapter 4](04_categorical.ipynb), [chapter 5](05_intercept.ipynb).

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge

import fekit

sns.set_theme(style="whitegrid", palette="colorblind")

switches = pd.DataFrame({"x1": [0, 0, 1, 1], "x2": [0, 1, 0, 1]})
light = pd.Series([0, 1, 1, 0], name="light")


def chance_of_light(features, C=1):
    return LogisticRegression(C=C).fit(features, light).predict_proba(features)[:, 1]


assert np.allclose(chance_of_light(switches), 0.5)
switches.assign(light=light, predicted=chance_of_light(switches)).round(2)

# %% [markdown]
# ## A model that cannot say "it depends"
#
# Every probability is 0.5. The model has seen the whole truth and would toss a coin.
#
# The pattern is called **XOR**, exclusive or: the light is on when exactly one switch is. Ask what turning `x1` on does to the light, and the only honest answer is that it depends on `x2`. When the effect of one column depends on another, the two **interact**. A linear model gives each column one coefficient and adds up the results, so it must report one effect for all occasions. Here the two effects cancel.
#
# So let us do the combining ourselves. The **parity** of the switches is the remainder when their sum is divided by two.

# %%
parity = ((switches["x1"] + switches["x2"]) % 2).to_frame("parity")
assert ((chance_of_light(parity) > 0.5) == light).all()
parity.assign(light=light, predicted=chance_of_light(parity)).round(2)

# %% [markdown]
# The new column reads 0, 1, 1, 0, and all four predictions fall on the right side of one half. It holds no information that the switches lacked. It holds it **in a form that the model can use**, and that is all that construction ever does.
#
# Parity is a little too convenient, since it is the answer. The textbook remedy, which needs no such insight, is to add the product `x1 * x2`. Will that get all four right?

# %%
with_product = switches.assign(product=switches["x1"] * switches["x2"])
chances = pd.DataFrame({f"C={C}": chance_of_light(with_product, C) for C in (1, 10)})
assert chances.gt(0.5).eq(light, axis=0).sum().tolist() == [3, 4]
with_product.assign(light=light).join(chances.round(2))

# %% [markdown]
# Not with the default settings: with both switches off, the model gives the light a chance of 0.52. The feature is good enough, because `x1 + x2 - 2 * product` is exactly XOR. But that needs three sizeable coefficients working against each other, and scikit-learn penalises large coefficients ([chapter 2](02_scaling.ipynb)). Four rows are too little evidence to pay for them. A larger `C` is a weaker penalty, and `C=10` gets all four. Before you discard a feature, ask whether the model was allowed to use it.
#
# ### Try it: lift the corners apart
#
# No straight line separates the lit corners of the square from the dark ones. A new feature gives each corner a height. The right panel looks at the square from the side, with one lit corner hidden behind the other. There the model's boundary is a straight cut, and the left panel shows that same cut from above.
#
# 1. Start with the product. Raise `C` until all four corners are right, and watch which corner is the last to cross.
# 2. Choose the sum. Why does no value of `C` help? Look at how the points lie in the side view.
# 3. The centred product is `(x1 - 0.5) * (x2 - 0.5)`. It works at every `C`. What can a level cut do there that it cannot do for the plain product?

# %%
from fekit.explorers.construction import LiftExplorer

LiftExplorer()

# %% [markdown]
# ## A good feature can stand in for a complex model
#
# Replace the switches by two continuous measurements, and let the class be whether they have the same sign. Each class now fills two opposite quadrants.

# %% alt="Two scatter plots of the same points. Against x1 and x2 the classes fill opposite quadrants. Against x1 and the product of x1 and x2, one class lies wholly above zero and the other wholly below."
rng = np.random.default_rng(0)
points = pd.DataFrame(rng.uniform(-1, 1, (400, 2)), columns=["x1", "x2"])
same_sign = ((points["x1"] > 0) == (points["x2"] > 0)).rename("same sign")
product = (points["x1"] * points["x2"]).rename("x1 × x2")

fig, (flat, lifted) = plt.subplots(1, 2, figsize=(9, 3.8), layout="constrained")
look = {"x": points["x1"], "hue": same_sign, "style": same_sign}
sns.scatterplot(y=points["x2"], legend=False, ax=flat, **look)
sns.scatterplot(y=product, ax=lifted, **look).axhline(0, color="black")
sns.move_legend(lifted, "center left", bbox_to_anchor=(1, 0.5))
fig.suptitle("No line separates the quadrants, until the product is an axis")
plt.show()

# %% [markdown]
# Only the sign of the product matters, so the product of the two signs is sharper still. Another route is to cut each column at zero and give each *combination* of bins its own indicator column. Combining two categorical columns into one in this way is called a **cross**. We compare these with a random forest, which has to discover the quadrants for itself. (Calling `get_dummies` before the folds is a harmless shortcut in this chapter: it reads no target, and only fixes the list of columns.)

# %%
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import KFold, cross_val_score

folds = KFold(5, shuffle=True, random_state=0)
side = (points > 0).astype(str)
attempts = {
    "logistic, raw columns": (LogisticRegression(), points),
    "logistic, sign bins": (LogisticRegression(), pd.get_dummies(side)),
    "logistic, crossed bins": (LogisticRegression(), pd.get_dummies(side["x1"] + "_" + side["x2"])),
    "logistic, product of signs": (LogisticRegression(), np.sign(product).to_frame()),
    "30 trees, raw columns": (RandomForestClassifier(30, random_state=0), points),
}
accuracy = pd.Series(
    {name: cross_val_score(*pair, same_sign, cv=folds).mean() for name, pair in attempts.items()}
)
assert accuracy.iloc[:2].max() < 0.6 and (accuracy.iloc[2:4] == 1).all()
assert 0.95 < accuracy.iloc[4] < 1
accuracy.round(2).to_frame("accuracy")

# %% [markdown]
# The bins alone are no use: they are the two switches again. Crossed, they are perfect. So is the product of signs, where a model with one coefficient edges out thirty trees. You can put the complexity in the model or in the features, and in a feature you can read it.
#
# Take signs with `np.sign`. The home-made version divides zero by zero, and real columns are full of zeros.

# %%
change = pd.Series([-3.0, 0.0, 2.0])
pd.DataFrame({"x": change, "x / abs(x)": change / change.abs(), "np.sign(x)": np.sign(change)})

# %% [markdown]
# ## Ratios: a good feature is not always a gain
#
# Many familiar quantities are constructed features. An area is length times width. Body mass index is weight over height squared, because whether a weight is heavy depends on the height. Lenders think this way too: whether a loan is large depends on the price of the thing it buys.
#
# We try that ratio on the credit table. The score is the AUC, the chance that a bad loan is ranked as riskier than a good one.

# %%
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler

credit = fekit.load("credit").dropna()
loans, went_bad = pd.get_dummies(credit.drop(columns="Status")), credit["Status"] == "bad"
financed = (loans["Amount"] / loans["Price"]).to_frame("financed")
tables = {"amount": loans[["Amount"]], "price": loans[["Price"]], "amount / price": financed}
tables |= {"amount and price": loans[["Amount", "Price"]], "all columns": loans}
tables["all columns and the ratio"] = loans.join(financed)

logistic = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky"))
auc = pd.Series(index=list(tables), dtype=float)
for name, table in tables.items():
    auc[name] = cross_val_score(logistic, table, went_bad, cv=folds, scoring="roc_auc").mean()
assert auc["amount / price"] > auc[["amount", "price"]].max() + 0.05
assert abs(auc.iloc[3] - auc.iloc[2]) < 0.01 and 0 < auc.iloc[5] - auc.iloc[4] < 0.005
auc.round(3).to_frame("AUC")

# %% [markdown]
# The ratio is a far better column than either ingredient. Yet added to the full table, it moves only the third decimal place. The fourth row explains why. Given amount and price together, the model can weight one up and the other down, and that difference ranks the loans about as well as the ratio does.
#
# So judge a new feature by **what it adds to the model you already have**. It pays when it says something that a weighted sum of the old columns cannot imitate.
#
# ## A map is one big interaction
#
# Location is such a thing. Does moving north in Ames make a house dearer? Look at the map before you answer.

# %% alt="Map of house sales in Ames coloured by price, with a star at the university campus. Expensive houses cluster in the north and the far south; cheap ones lie in the centre and east."
ames = fekit.load("ames")
place, price = ames[["Longitude", "Latitude"]], ames["SalePrice"]
campus_longitude, campus_latitude = -93.647, 42.027

fig, ax = plt.subplots(figsize=(7, 4.8))
dots = ax.scatter(*place.T.to_numpy(), c=price / 1000, s=9, cmap="viridis", vmin=80, vmax=350)
ax.plot(campus_longitude, campus_latitude, "k*", markersize=15, label="university")
ax.set(xlabel="Longitude (degrees)", ylabel="Latitude (degrees)")
ax.set(title="Prices come in patches", aspect=1 / np.cos(np.radians(campus_latitude)))
fig.colorbar(dots, label="Price (thousands of dollars)", extend="both")
ax.locator_params(axis="x", nbins=4)
ax.legend(loc="lower left")
plt.show()

# %% [markdown]
# It depends where you start. North of the university lie the dearest streets in town, while the same latitudes further east are ordinary. Binning each coordinate gives the model north-south and east-west stripes, whose effects it can only add. Crossing the bins gives it **cells**, each with a price of its own. We try both at several sizes, scored by the mean absolute error (MAE) on held-out houses.


# %%
def mae(model, features):
    scoring = "neg_mean_absolute_error"
    return -cross_val_score(model, features, price, cv=folds, scoring=scoring).mean()


lookup = make_pipeline(OneHotEncoder(handle_unknown="ignore"), Ridge(tol=1e-8))
errors = pd.DataFrame(columns=["stripes", "cells", "occupied cells"], dtype=float)
for degrees in [0.04, 0.01, 0.005, 0.002, 0.001, 0.0002]:
    bins = (place // degrees).astype(int).astype(str)
    cell = bins["Longitude"] + "_" + bins["Latitude"]
    errors.loc[degrees] = mae(lookup, bins), mae(lookup, cell.to_frame()), cell.nunique()
assert errors["cells"].idxmin() == 0.002 and errors["cells"].min() < 0.85 * errors["stripes"].min()
assert errors.loc[0.0002, "cells"] > errors.loc[0.0002, "stripes"]
errors.round({"stripes": -2, "cells": -2}).astype(int).rename_axis("degrees")

# %% alt="Error against bin width on a log scale. The line for cells is U-shaped, lowest at 0.002 degrees, and lies below the flatter line for stripes except at the smallest width."
ax = (errors[["stripes", "cells"]] / 1000).plot(style=["s--", "o-"], logx=True, figsize=(7, 3.2))
ax.set(xlabel="Bin width (degrees, log scale)", ylabel="MAE (thousands of dollars)")
ax.set_title("Cells beat stripes, until they are too small to hold neighbours")
plt.show()

# %% [markdown]
# From location alone, the best cells miss by 31,900 dollars and the best stripes by 39,500. The left end shows the cost of a cross: it multiplies the number of levels. With 2,334 occupied cells, most held-out houses stand in a cell that the model has never seen. (Note the `"_"` in the labels. Without a separator, bins `1` and `11` would get the same label as bins `11` and `1`.)
#
# If you know which place matters, one column may do: the **distance to a landmark**. Mind the units. A degree of latitude is about 111.2 km everywhere, but lines of longitude converge towards the poles, so a degree of longitude is shorter by the cosine of the latitude.

# %%
km_per_degree_east = 111.2 * np.cos(np.radians(campus_latitude))
east = (place["Longitude"] - campus_longitude) * km_per_degree_east
north = (place["Latitude"] - campus_latitude) * 111.2
before = mae(LinearRegression(), place)
after = mae(LinearRegression(), place.assign(km_to_campus=np.hypot(east, north)))
print(f"a degree of longitude in Ames: {km_per_degree_east:.1f} km")
print(f"MAE from coordinates: {round(before, -2):,.0f}; with distance: {round(after, -2):,.0f}")
assert errors["cells"].min() < after < before

# %% [markdown]
# The distance brings the error of the raw coordinates down from 53,900 to 51,000 dollars. That is a real gain and far short of the cells, because the map is not arranged in rings round the university.
#
# ## Three kinds of interaction
#
# Crosses and products are the same operation, since multiplying two indicators gives the indicator of "both". That leaves three cases, which we can see on the iris flowers.
#
# **Number × number.** `PolynomialFeatures(interaction_only=True)` keeps the columns and adds the product of every pair.

# %%
iris = fekit.load("iris")
pairs = PolynomialFeatures(interaction_only=True, include_bias=False).set_output(transform="pandas")
pairs.fit_transform(iris[["petal_length", "petal_width"]]).head(2)

# %% [markdown]
# Here the product has a meaning: it is the petal's area, or at least that of a rectangle round it. In general, adding $c\,x_1 x_2$ to a model turns the slope of $x_1$ from $b$ into $b + c\,x_2$. Be choosy, as $n$ columns have $n(n-1)/2$ pairs.
#
# **Category × category** gives each combination its own column. In a formula, `a:b` is the interaction alone, and `a*b` is short for `a + b + a:b`. The plain terms `a` and `b` are called **main effects**.

# %%
import patsy

for part in ["sepal", "petal"]:
    area = iris[f"{part}_length"] * iris[f"{part}_width"]
    iris[f"{part}_area"], iris[f"big_{part}"] = area, area > area.median()

crossed = patsy.dmatrix("big_sepal:big_petal - 1", iris, return_type="dataframe")
assert (crossed.sum(axis=1) == 1).all()
crossed.sum().astype(int).to_frame("flowers")

# %% [markdown]
# Each flower falls in exactly one of four cells, like the quadrants.
#
# **Category × number** gives each category its own slope. Let us predict sepal width from petal area, with a slope for each species. The formula builds a design matrix ([chapter 5](05_intercept.ipynb)), which is just a table of numbers, so we can hand the same one to both libraries. It already has a column of ones, so scikit-learn must not add an intercept.

# %%
import statsmodels.api as sm

design = patsy.dmatrix("species:petal_area", iris, return_type="dataframe")
colon = sm.OLS(iris["sepal_width"], design).fit()
same_model = LinearRegression(fit_intercept=False).fit(design, iris["sepal_width"])
assert np.allclose(colon.params, [2.8378, 1.4020, -0.0034, 0.0146], atol=5e-5)
assert np.allclose(same_model.coef_, colon.params)
pd.DataFrame({"statsmodels": colon.params, "scikit-learn": same_model.coef_}).round(4)

# %% [markdown]
# The libraries agree, and the conclusion seems plain: sepal width climbs steeply with petal area in setosa (1.4020), and not at all in the other two species (-0.0034 and 0.0146). Would you publish that? Count the intercepts in the table, then look at the lines beside those from `species*petal_area`.

# %% alt="Two plots of sepal width against petal area with a line for each species. With the colon formula all three lines start from one point, and two are flat although their points rise. With the star formula each line follows its own points."
star = sm.OLS.from_formula("sepal_width ~ species*petal_area", iris).fit()

fig, axes = plt.subplots(1, 2, figsize=(9, 3.8), sharey=True, layout="constrained")
for ax, fit, formula in zip(axes, [colon, star], [":", "*"], strict=True):
    for (species, rows), marker in zip(iris.groupby("species"), "os^", strict=True):
        dots = ax.plot(rows["petal_area"], rows["sepal_width"], marker, alpha=0.5, label=species)
        line = np.polynomial.Polynomial.fit(rows["petal_area"], fit.fittedvalues[rows.index], 1)
        span = np.array([0, rows["petal_area"].max()])
        ax.plot(span, line(span), color=dots[0].get_color(), linewidth=2.5)
    ax.set(xlabel="Petal area (cm²)", title=f"species{formula}petal_area")
axes[0].set_ylabel("Sepal width (cm)")
axes[1].legend()
fig.suptitle("Without the main effect, all three lines must start from one point")
plt.show()

# %% [markdown]
# The `:` model has no main effect of species, so it insists that all three species would have the same sepal width at a petal area of zero. The slopes are then spent on reaching each cloud from that shared point, and say little about the trend inside it.
#
# With `*`, the coefficient of `petal_area` is the slope of the baseline species, setosa, and each interaction coefficient is another species' *difference* from it.

# %%
slopes = star.params.filter(like="petal_area").set_axis(["setosa", "versicolor", "virginica"])
slopes.iloc[1:] += slopes["setosa"]
print(f"R² with ':' {colon.rsquared:.2f}, with '*' {star.rsquared:.2f}")
assert np.allclose(slopes, [0.5194, 0.1478, 0.0869], atol=5e-5)
slopes.round(4).to_frame("slope")

# %% [markdown]
# The slopes are 0.5194, 0.1478 and 0.0869. All three rise, and the first model had exaggerated setosa's more than twofold. **When you add an interaction, keep its main effects**, unless you really believe that the lines meet at zero.
#
# ## Test yourself
#
# **1.** A linear model has the columns `income` and `expenses`. Which could improve its fit: `income - expenses` or `expenses / income`?
#
# <details><summary>Answer</summary>
#
# Only the ratio. The difference is a weighted sum of the columns, so plain least squares can form it already. A tree, which looks at one column at a time, could gain from either.
#
# </details>
#
# **2.** A column has no correlation with the target. Is it safe to drop?
#
# <details><summary>Answer</summary>
#
# Not on that evidence. Neither switch is correlated with the light, and together they determine it.
#
# </details>
#
# **3.** You fit `sales ~ shop:temperature`, then convert Celsius to Fahrenheit and refit. Do the predictions change? What about `shop*temperature`?
#
# <details><summary>Answer</summary>
#
# With `:` they change. The lines are forced to meet at zero degrees, and you have moved the zero. With `*` each shop has its own intercept to absorb the shift, so they do not.
#
# </details>
#
# **4.** You cross a thousand postcodes with the seven weekdays, in a table of five thousand rows. What happens to the training and test errors?
#
# <details><summary>Answer</summary>
#
# There are more combinations than rows, so the model can nearly memorise the training set, while many test rows land in cells that it has not seen. Training error falls and test error probably rises. Group the postcodes first, and keep the main effects to fall back on.
#
# </details>
#
# ## Take away
#
# - A linear model adds. When one column's effect depends on another, give it a product or a cross.
# - A constructed column brings no new information, so measure what it adds to the model that you have. The cells added a great deal, and the ratio almost nothing.
# - Crosses multiply levels, and each level needs rows.
# - Write `a*b` unless you have a reason for `a:b`.
#
# Now try [the exercises](../exercises/06_construction.ipynb). Then, in [7. Polynomials](07_polynomials.ipynb), we multiply a column by itself.
