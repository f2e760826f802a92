# %% [markdown]
# # 10. Outliers
#
# Four records from this course's tables:
#
# - a wind of 1,048 miles an hour at Newark airport;
# - a garage built in 2207;
# - the largest house in Ames, sold for the price of an ordinary one;
# - the dearest house in Ames, at 755,000 dollars.
#
# Each is an **outlier**, a value far from the rest, and the usual recipe would delete all four. **Which of them should go?** We will treat them as four cases to be investigated. On the way, the recipe will appear to cut a model's error by a quarter while really making it worse.
#
# By the end of this chapter you can:
#
# - find outliers in one column or several, with rules that the outliers cannot bend;
# - choose a treatment from the cause, and score it honestly;
# - say which models are hurt by a wild input, and which by a wild target.
#
# **Time:** about 45 minutes. **Builds on:** [chapter 2](02_scaling.ipynb), [chapter 9](09_skew.ipynb).

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns

import fekit

sns.set_theme(style="whitegrid", palette="colorblind")

weather, ames = fekit.load("weather"), fekit.load("ames")
wind = weather["wind_speed"]
spike = wind.idxmax()
print(f"highest {wind[spike]:.0f} mph, next highest {wind.drop(spike).max():.0f} mph")
print(f"standard deviation {wind.std():.1f} with it, {wind.drop(spike).std():.1f} without")

# %% [markdown]
# ## The wind: an outlier that hides itself
#
# One reading in a year of hourly records lifts the standard deviation from 5.6 to 8.5. Remember that, because the best-known rule for finding outliers is built on the standard deviation: flag a value whose z-score is beyond 3.
#
# Suppose that you monitor the instrument, and apply the rule to the ten hours round the spike. Will it notice a wind faster than sound?

# %% alt="Ten hourly wind speeds on a linear axis. Nine lie near the bottom and one reaches 1,048 miles an hour, yet the dashed line at the mean plus three standard deviations passes above even that one."
hours = weather.loc[spike - 5 : spike + 4].set_index("time_hour")["wind_speed"]
limit = hours.mean() + 3 * hours.std()
print(f"the rule flags anything above {limit:.0f} mph")
assert hours.max() < limit

fig, ax = plt.subplots(figsize=(7, 3))
ax.plot(hours.index.hour, hours, "o-", label="reading")
ax.axhline(limit, color="C1", linestyle="--", label="mean + 3 standard deviations")
ax.set(xlabel="Hour (UTC)", ylabel="Wind speed (mph)", title="The spike raises its own limit")
ax.set_ylim(-50, 1250)
ax.legend(loc="center left", fontsize=9)
plt.show()

# %% [markdown]
# It does not. The spike drags the mean towards itself and inflates the standard deviation, until the limit is above it. This is called **masking**, and a larger error would not help. Take the numbers 1 to 9 and add a tenth.

# %%
for wild in [100, 1000, 1_000_000]:
    sample = pd.Series([*range(1, 10), wild])
    z = (wild - sample.mean()) / sample.std()
    print(f"{wild:>9,}: z = {z:.2f}")
    assert z < 9 / np.sqrt(10) and (wild < 1000 or round(z, 2) == 2.85)

# %% [markdown]
# The z-score sticks at 2.85. Among $n$ values none can exceed $(n-1)/\sqrt{n}$, so on ten values the rule *cannot* fire. In a large table one outlier is found, but several mask each other in the same way.
#
# The repair is to measure centre and spread with **robust** statistics, ones that a few wild values cannot move far. There are two common rules.
#
# - **The IQR rule** takes the interquartile range, from the first quartile to the third, and puts a *fence* 1.5 such ranges beyond each quartile. A box plot draws its dots by this rule.
# - **The MAD rule** is a z-score made of medians. The *median absolute deviation* (MAD) is the median distance of the values from their median. Multiplied by 1.4826, it matches the standard deviation on normal data.


# %%
def flag_outliers(values):
    lower, upper = values.quantile([0.25, 0.75])
    reach = 1.5 * (upper - lower)
    deviation = (values - values.median()).abs()
    rules = {
        "z-score": (values - values.mean()).abs() > 3 * values.std(),
        "IQR": (values < lower - reach) | (values > upper + reach),
        "MAD": deviation > 3 * 1.4826 * deviation.median(),
    }
    return pd.DataFrame(rules)


# %%
price = ames["SalePrice"] / 1000  # thousands of dollars
columns = {"1 to 9 and 1000": pd.Series([*range(1, 10), 1000]), "price": price}
columns |= {"log of price": np.log(price), "porch area": ames["EnclosedPorch"]}
flagged = pd.DataFrame({name: flag_outliers(values).sum() for name, values in columns.items()})
assert flagged.iloc[:, 0].tolist() == [0, 1, 1]
assert flagged.loc["IQR", ["price", "log of price"]].tolist() == [137, 60]
assert flagged.loc["MAD", "porch area"] == (ames["EnclosedPorch"] > 0).sum()
flagged

# %% [markdown]
# Both robust rules catch the 1000. The other columns show why a flag is only a question. The IQR rule accuses 137 house prices, and only 60 once we take logarithms: it mistakes a long tail for a fault. And since most houses have no enclosed porch, that column's IQR and MAD are zero, so *every* porch is an outlier.
#
# For the wind we need no statistics to reach a verdict. The reading is physically impossible, and the hours on either side are ordinary. We mark that one cell as missing and keep the rest of its row.
#
# ## The garage: read the rest of the row

# %%
ames.nlargest(1, "GarageYrBlt")[["YearBuilt", "YearRemodAdd", "GarageYrBlt", "YrSold"]]

# %% [markdown]
# The house was built in 2006, and finished and sold in 2007. Someone almost certainly typed 2207 for 2007, so here we can do better than delete: we can correct. A rule from the subject, such as "no garage is built long after the sale", beats any fence.
#
# Comparing columns also finds outliers that no single column shows. Large houses have many rooms, so a house can be ordinary in area, ordinary in rooms and very odd in the two together. The **Mahalanobis distance** measures that. It is a z-score for several columns: the distance from the centre of the cloud, in units of the cloud's spread *in that direction*.

# %%
from sklearn.covariance import EmpiricalCovariance

pair = ames[["GrLivArea", "TotRmsAbvGrd"]].to_numpy(float)
cloud = EmpiricalCovariance().fit(pair)
distance = np.sqrt(cloud.mahalanobis(pair))  # scikit-learn returns the square
centre, spread = pair.mean(axis=0), pair.std(axis=0)
largest_z = np.abs((pair - centre) / spread).max(axis=1)
odd = np.argmax(distance * (largest_z < 2))
print(f"{pair[odd, 0]:.0f} sq ft in {pair[odd, 1]:.0f} rooms")
print(f"larger z-score {largest_z[odd]:.1f}, Mahalanobis distance {distance[odd]:.1f}")

# %% alt="Number of rooms against living area, with a dashed box at three standard deviations in each column and a tilted ellipse at Mahalanobis distance three. A starred house with five rooms and about 2,500 square feet is well inside the box and far outside the ellipse."
angle = np.linspace(0, 2 * np.pi, 200)
ellipse = 3 * np.linalg.cholesky(cloud.covariance_) @ [np.cos(angle), np.sin(angle)]
box = 3 * spread * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])

fig, ax = plt.subplots(figsize=(7, 4))
ax.plot(*pair.T, ".", color="0.6", alpha=0.4)
ax.plot(*(centre + box).T, "--", label="z-score of 3")
ax.plot(*(centre + ellipse.T).T, label="Mahalanobis distance of 3")
ax.plot(*pair[odd], "k*", markersize=14)
ax.set(xlabel="Living area (square feet)", ylabel="Rooms above ground")
ax.set_title("Ordinary in each column, odd in the pair")
ax.legend(loc="lower right")
plt.show()

# %% [markdown]
# The starred house has 2,499 square feet in only 5 rooms. Neither z-score is beyond 2.0, and its distance is 4.7. Being made of means and variances, this distance can be masked too; `MinCovDet` is a robust replacement for `EmpiricalCovariance`.
#
# ## The two houses: true, and still trouble

# %% alt="Sale price against living area, with partial sales as crosses. Of the five houses above 4,000 square feet, two sold for about 750 thousand dollars, in line with the trend, and three partial sales sold for under 200 thousand."
partial = ames["SaleCondition"] == "Partial"
fig, ax = plt.subplots(figsize=(7, 3.8))
ax.plot(ames["GrLivArea"][~partial], price[~partial], ".", alpha=0.5, label="other sales")
ax.plot(ames["GrLivArea"][partial], price[partial], "x", label="partial sales")
ax.set(xlabel="Living area (square feet)", ylabel="Price (thousands of dollars)")
ax.set_title("Of five giants, two follow the trend and three do not")
ax.legend()
plt.show()

ames.nlargest(5, "GrLivArea")[["GrLivArea", "OverallQual", "SalePrice", "SaleCondition"]]

# %% [markdown]
# The house at 755,000 dollars is huge, of top quality and priced accordingly. It is a real extreme, and there will be others like it. The three cheap giants were **partial sales**, of houses unfinished when last assessed, so the price may not be for the house that the row describes. Most partial sales look normal, so this is a clue and not a proof.
#
# What to do depends on how the value got there.
#
# | Cause | Example | First thought |
# |---|---|---|
# | entry | the garage | correct it, or mark it missing |
# | instrument | probably the wind | mark it missing; check the device |
# | experiment | a runner who misses the start | repeat or exclude the trial |
# | misreporting | an income claimed for a loan | check against another source |
# | processing | metres merged with feet; `999` for "unknown" | mend the code |
# | sampling | unfinished houses among finished ones | exclude by a stated rule, or model separately |
# | real extreme | the dearest house | keep it; choose a model that copes |
#
# ### Try it: how much can one sale do?
#
# Least squares minimises *squared* errors, so a row ten times as far from the line counts a hundred times as much. The **Huber** fit squares small errors only, which amounts to giving distant rows less weight. The **Theil-Sen** fit takes the median of the slopes between all pairs of points. Here are thirty real sales, and one that you control.
#
# 1. Set the area to `1500`, in the middle of the others, and run the price from bottom to top. Does the least-squares line mostly tilt, or mostly shift?
# 2. Do the same at `5500`. The power that a row gets from an extreme input is called **leverage**. Find a price at which this extreme house does no harm.
# 3. Set the price to `100` and raise the area from `2500` to `8000`. Which robust fit gives way, and why does a row that drags the line to itself escape being down-weighted?

# %%
from fekit.explorers.outliers import OnePointExplorer

OnePointExplorer()

# %% [markdown]
# ## The recipe on trial
#
# Now we predict price from five columns, and follow the recipe: delete the rows whose price is outside the IQR fences, then cross-validate. We report the mean absolute error (MAE) and the root mean squared error (RMSE), which gives large misses more weight.

# %%
from sklearn.linear_model import HuberRegressor, LinearRegression
from sklearn.model_selection import KFold

areas = ["GrLivArea", "TotalBsmtSF", "LotArea"]
houses = ames[[*areas, "OverallQual", "YearBuilt"]].fillna(0).astype(float)


def cv_errors(method, houses, price):
    misses = []
    for train, test in KFold(5, shuffle=True, random_state=0).split(houses):
        predicted = method(houses.iloc[train], price.iloc[train], houses.iloc[test])
        misses.extend(predicted - price.iloc[test])
    return pd.Series({"MAE": np.abs(misses).mean(), "RMSE": np.sqrt(np.square(misses).mean())})


def plain(train, target, test):
    return LinearRegression().fit(train, target).predict(test)


# %%
def trim(train, target, test):
    keep = ~flag_outliers(target)["IQR"]
    return plain(train[keep], target[keep], test)


keep = ~flag_outliers(price)["IQR"]
trial = {
    "keep every row": cv_errors(plain, houses, price),
    "trim the whole table": cv_errors(plain, houses[keep], price[keep]),
    "trim the training rows": cv_errors(trim, houses, price),
}
kept, claimed, honest = (errors["RMSE"] for errors in trial.values())
assert 0.7 < claimed / kept < 0.8 and honest > kept
pd.DataFrame(trial).T.round(1)

# %% [markdown]
# The RMSE falls from 37.5 to 28.1 thousand dollars, because we took the hard questions off the exam. You cannot do that in service: to refuse a house for its price, you would have to know the price. Trim only the training rows, score every house, and the RMSE is 40.1, *worse* than doing nothing. The model has never seen a dear house.
#
# **Limits are learned on the training rows, and every test row is scored.** Under that rule, let us compare the alternatives to deleting. We can **cap** the inputs at their training percentiles (also called *winsorising*), **transform** them so that the tail comes in, **bin** them so that a giant is merely in the top bin, or **impute**, which means treating extreme values as unknown and filling them in.

# %%
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer, StandardScaler


def cap(train, target, test):
    low, high = train.quantile(0.01), train.quantile(0.99)
    return plain(train.clip(low, high, axis=1), target, test.clip(low, high, axis=1))


def impute(train, target, test):
    high, typical = train.quantile(0.99), train.median()
    train, test = (rows.mask(rows > high).fillna(typical) for rows in (train, test))
    return plain(train, target, test)


def log_lot(train, target, test):
    train, test = (rows.assign(LotArea=np.log(rows["LotArea"])) for rows in (train, test))
    return plain(train, target, test)


def bin_areas(train, target, test):
    bins = KBinsDiscretizer(10, encode="onehot-dense")
    binner = make_column_transformer((bins, areas), remainder="passthrough").fit(train)
    return plain(binner.transform(train), target, binner.transform(test))


# %% [markdown]
# Or we leave the values alone and change the model: **down-weight** distant rows with the Huber fit, or **model separately** the partial sales and the rest.


# %%
def down_weight(train, target, test):
    return make_pipeline(StandardScaler(), HuberRegressor()).fit(train, target).predict(test)


def separately(train, target, test):
    is_partial = partial[train.index]
    if_partial = plain(train[is_partial], target[is_partial], test)
    otherwise = plain(train[~is_partial], target[~is_partial], test)
    return np.where(partial[test.index], if_partial, otherwise)


methods = [plain, trim, cap, impute, log_lot, bin_areas, down_weight, separately]
results = pd.DataFrame({each.__name__: cv_errors(each, houses, price) for each in methods}).T
results.round(1)

# %% alt="Bars of the change in MAE and in RMSE for seven treatments, against doing nothing. Binning, capping, the logarithm and separate models lower both, imputing raises both, and down-weighting lowers the MAE while raising the RMSE."
change = (results - results.loc["plain"]).drop("plain")
assert (change.loc[["cap", "log_lot", "separately", "bin_areas"]] < 0).all(axis=None)
assert (change.loc["impute"] > 0).all() and change["RMSE"].idxmin() == "bin_areas"
assert (change.abs() < results.loc["plain"] / 10).all(axis=None)
assert change.loc["down_weight", "MAE"] < 0 < change.loc["down_weight", "RMSE"]

axes = change[::-1].plot.barh(subplots=True, layout=(1, 2), sharey=True, figsize=(8, 3.2))
for ax, metric in zip(axes.flat, change, strict=True):
    ax.set(xlabel=f"Change in {metric} (thousands of dollars)", ylabel="Treatment", title="")
    ax.get_legend().remove()
plt.suptitle("No treatment moves the error by as much as a tenth")
plt.show()

# %% [markdown]
# Nothing comes near the gain that the recipe claimed. Binning does best, taking the RMSE from 37.5 to 34.1. Not all of that is about outliers: each bin is a column with a price of its own, so the model can also bend, as in [chapter 3](03_discretization.ipynb). Capping reaches 35.4: the line no longer runs on for ever, and a giant still counts as large. Separate models do nearly as well, and the logarithm gains a little. Imputing tells the model that a mansion is of middling size, so it does harm. It is for values that are *false*, like the wind.
#
# The Huber fit lowers the MAE to 23.4 and raises the RMSE to 38.0. It serves the typical house by caring less about the rare one. Whether that is progress depends on what a large miss costs you.
#
# ## "Trees don't mind outliers"
#
# You will hear this often, and it is half true. To see which half, we add errors of our own: an extra zero in one training row in 200, first in the living area and then in the price. The test rows stay clean.

# %%
from sklearn.tree import DecisionTreeRegressor


def tree(train, target, test):
    model = DecisionTreeRegressor(min_samples_leaf=10, random_state=0)
    return model.fit(train, target).predict(test)


def with_typos(method, in_area, in_price):
    def spoiled(train, target, test):
        train, target = train.copy(), target.copy()
        train.loc[train.index[::200], "GrLivArea"] *= in_area
        target.iloc[::200] *= in_price
        return method(train, target, test)

    return cv_errors(spoiled, houses, price)["RMSE"]


# %% alt="RMSE of three models on clean data, with typos in an input and with typos in the target. The tree is unmoved by input typos and by far the worst under target typos. The Huber fit is unmoved by target typos and slightly hurt by input typos. Least squares is hurt by both."
typos = {"none": (1, 1), "in an input": (10, 1), "in the target": (1, 10)}
models = {"least squares": plain, "Huber": down_weight, "tree": tree}
damage = pd.DataFrame(index=list(typos), columns=list(models), dtype=float)
for where, factors in typos.items():
    damage.loc[where] = [with_typos(method, *factors) for method in models.values()]
rise = damage - damage.loc["none"]
assert rise["tree"].iloc[1] < 0.5 and rise["tree"].iloc[2] > 10
assert rise["Huber"].iloc[1] > 1 and abs(rise["Huber"].iloc[2]) < 0.2
print(damage.round().astype(int))

ax = damage.T.plot.bar(rot=0, figsize=(7, 3.2))
for bars, hatch in zip(ax.containers, ["", "//", ".."], strict=True):
    plt.setp(bars, hatch=hatch)
ax.set(xlabel="Model", ylabel="RMSE (thousands of dollars)", ylim=(0, 65))
ax.set_title("A tree shrugs off a wild input, and suffers most from a wild target")
ax.legend(title="Typos", loc="upper left", ncols=3, fontsize=9)
plt.show()

# %% [markdown]
# A tree uses only the order of an input, so an area ten times too large is just another big house, and the RMSE stays at 34. But its prediction is the *mean target* of a small leaf. One wild price ruins the leaf, and the RMSE jumps to 53. The Huber fit is the mirror image: it discounts a wild price, and can still be pulled by a wild input.
#
# So, the verdicts. Blank the wind. Correct the garage. Give the partial sales their own model, or state that yours does not cover them. Keep the dearest house. Not one of the four called for silently deleting a row.
#
# ## Test yourself
#
# **1.** A laboratory runs each assay in eight wells and discards any well more than three standard deviations from their mean. None has been discarded in years. Is the process that good?
#
# <details><summary>Answer</summary>
#
# The record says nothing. With eight values no z-score can exceed $7/\sqrt{8} \approx 2.5$. Use the median and MAD, or limits learned from many earlier runs.
#
# </details>
#
# **2.** A patient is `1.95` metres tall and weighs `52` kilograms. Neither value is outside its column's fences. What would flag the row?
#
# <details><summary>Answer</summary>
#
# The Mahalanobis distance, since tall people are usually heavier. So would a one-column rule on a feature that combines the two, such as the body mass index.
#
# </details>
#
# **3.** A colleague dropped the rows with the largest residuals, and the cross-validated error halved. What do you ask?
#
# <details><summary>Answer</summary>
#
# Whether the same rows were scored before and after. A residual needs the target, so those rows cannot be recognised in service, and the errors on them will still be made.
#
# </details>
#
# **4.** You are predicting card fraud, and a few amounts are enormous. Should you cap them?
#
# <details><summary>Answer</summary>
#
# Not without keeping the fact, since being extreme may be the very signal. If a linear model needs the cap, add a column that marks the capped rows, and let cross-validation decide.
#
# </details>
#
# ## Take away
#
# - Outliers bend the mean and standard deviation that are meant to find them. Use quartiles or the MAD, and look at columns together.
# - A flag is a question. Mend false values, and keep true ones.
# - Learn limits from the training rows, and never improve a score by dropping test rows.
# - Trees resist wild inputs, and robust losses resist wild targets. Neither does the other's job.
#
# Take the cases in [the exercises](../exercises/10_outliers.ipynb). The Mahalanobis ellipse was thin because two columns moved together; [11. Collinearity](11_collinearity.ipynb) asks what that does to a model.
