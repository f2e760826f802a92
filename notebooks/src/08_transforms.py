# %% [markdown]
# # 8. Transforms: the input or the target?
#
# "The errors grow with the prediction, so take the log of the target." You will hear this advice within a week of starting to fit regressions. Here are two tables whose errors grow in just that way. One records how long deliveries take against their distance, and the other the size of a mould colony against its age.
#
# The advice is excellent for one of them, and makes the other much worse. **Which is which, and how could you tell beforehand?**
#
# By the end of this chapter you can:
#
# - read a residual plot, and decide between transforming an input, transforming the target and weighting the rows;
# - turn predictions on a log scale back into the quantity that you were asked for;
# - explain how a log target can improve one measure of error and wreck another.
#
# **Time:** about 50 minutes. **Builds on:** [chapter 4](04_categorical.ipynb), [chapter 7](07_polynomials.ipynb).

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from sklearn.linear_model import LinearRegression

import fekit

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# We generate both tables, because then we know the true mean that a model ought to find. In the deliveries, a random delay is **added**, and a longer trip has room for a longer delay. In the colonies, the size is **multiplied** by a random factor. Try to forget that you have read this, and judge from the picture.

# %% alt="Two scatter plots that both widen to the right. Delivery times fan out round a straight dashed line; colony areas fan out round a dashed curve that bends upwards."
rng = np.random.default_rng(0)
x = np.linspace(1, 10, 400)
X = x.reshape(-1, 1)
true_mean = {"deliveries": 4 + 4 * x, "colonies": 6 * np.exp(0.22 * x)}


def observe(name):
    if name == "deliveries":
        return true_mean[name] + x * rng.uniform(-1.5, 1.5, len(x))
    return true_mean[name] * rng.uniform(0.65, 1.35, len(x))


tables = {name: observe(name) for name in true_mean}
units = [("Distance (km)", "Time (minutes)"), ("Age (days)", "Area (mm²)")]
fig, axes = plt.subplots(1, 2, figsize=(9, 3.4), layout="constrained")
for ax, name, (across, up) in zip(axes, tables, units, strict=True):
    ax.plot(x, tables[name], ".", markersize=4)
    ax.plot(x, true_mean[name], "k--", label="true mean")
    ax.set(xlabel=across, ylabel=up, title=name)
axes[0].legend()
fig.suptitle("In both tables the noise grows from left to right")
plt.show()

# %% [markdown]
# ## Two questions for a residual plot
#
# A **residual** is the actual value minus the prediction. Least squares is at its best when the residuals form a level band of even width round zero. So a plot of them answers two separate questions.
#
# 1. **Does the middle of the band bend?** Then the model has the wrong shape, and its predictions are systematically off.
# 2. **Does the width change?** Then some rows are noisier than others, which is called *heteroscedasticity*. The predictions can still be right on average, but the fit listens too much to the noisy rows.
#
# Take a table with only the first fault: a quadratic with steady noise. If $y$ is about $x^2$, you could square the input, or take the root of the target. In algebra those are the same equation. Are they the same model? (In these plots a smooth curve traces the middle of the band. Chance always leaves it slightly bent, so compare its bend with the band's width.)


# %% alt="Three residual plots. The straight line leaves a U shape. Squaring the input leaves a level, even band. Taking the root of the target leaves a level band that is wide on the left and narrow on the right."
def plot_residuals(ax, feature, target, title):
    columns = feature.reshape(-1, 1)
    residuals = target - LinearRegression().fit(columns, target).predict(columns)
    ax.plot(x, residuals, ".", markersize=4)
    ax.plot(x, np.polynomial.Polynomial.fit(x, residuals, 2)(x), linewidth=2)  # the band's middle
    ax.axhline(0, color="black", linewidth=0.8)
    ax.set(xlabel="x", ylabel="Residual (target's unit)", title=title)


y = x**2 + rng.uniform(-1, 1, len(x))
fig, axes = plt.subplots(1, 3, figsize=(10, 3.1), layout="constrained")
plot_residuals(axes[0], x, y, "y on x: a bend")
plot_residuals(axes[1], x**2, y, "y on x²: repaired")
plot_residuals(axes[2], x, np.sqrt(y), "root of y on x: a new fault")
fig.suptitle("Both transforms remove the bend, and only one leaves the noise alone")
plt.show()

# %% [markdown]
# They are not, because the noise lives in $y$. Transforming an input slides the points sideways, and their vertical scatter stays as it was. Transforming the target squeezes the vertical axis, noise and all, and here it has turned even noise into uneven.
#
# That gives us a working rule. **Transform inputs to fix a bend. Transform the target to change how the noise behaves, and remember that it will change the bend as well.** With several inputs there is a second reason: each input can have its own curve, whereas a transformed target alters the model's relation to all of them at once.
#
# Now the two fans, before and after the log.

# %% alt="Four residual plots. On the raw scale the deliveries fan out round a level line, and the colonies fan out round a U. After the log the deliveries form an arch, and the colonies a level, even band."
fig, axes = plt.subplots(2, 2, figsize=(9, 5.2), layout="constrained")
for (top, bottom), (name, y) in zip(axes.T, tables.items(), strict=True):
    plot_residuals(top, x, y, f"{name}: y on x")
    plot_residuals(bottom, x, np.log(y), f"{name}: log y on x")
fig.suptitle("The log cures both faults of the colonies, and gives the deliveries a bend")
plt.show()

# %% [markdown]
# The colonies had both faults, a bend and a fan. The log turns multiplication into addition, so steady percentage growth becomes a line and percentage noise becomes an even band. The deliveries had only the fan. Their mean was straight already, and the log of a straight line is an arch.
#
# ## When the mean is straight, use weights
#
# What the deliveries need is a way to trust short trips more than long ones, without bending anything. **Weighted least squares** multiplies each row's squared error by a weight. The best weight is one over the variance of that row's noise. Our delays have a standard deviation proportional to $x$, so the weight is $1/x^2$.
#
# For the log we use `TransformedTargetRegressor`. It applies `func` to the target before fitting and `inverse_func` to the predictions, so every score comes out in the original unit. That matters, since an error in log minutes cannot be compared with an error in minutes.
#
# One table could flatter a method by luck, so we draw 100 of each kind and measure how far each fitted curve is from the true mean.

# %%
from sklearn.compose import TransformedTargetRegressor
from sklearn.metrics import mean_absolute_error, root_mean_squared_error


def log_target(model):
    return TransformedTargetRegressor(model, func=np.log, inverse_func=np.exp)


def misses(name):
    y = observe(name)
    fits = {
        "plain line": LinearRegression().fit(X, y),
        "log target": log_target(LinearRegression()).fit(X, y),
        "weighted line": LinearRegression().fit(X, y, sample_weight=1 / x**2),
    }
    return {
        key: root_mean_squared_error(true_mean[name], fit.predict(X)) for key, fit in fits.items()
    }


# %%
rmse = pd.DataFrame(
    {name: pd.DataFrame([misses(name) for _ in range(100)]).mean() for name in tables}
)
assert rmse.idxmin().tolist() == ["weighted line", "log target"]
assert rmse.loc["log target", "deliveries"] > 3 * rmse.loc["plain line", "deliveries"]
assert rmse["colonies"].idxmax() == "weighted line"
rmse.round(2).rename_axis("RMSE from the true mean")

# %% [markdown]
# There is the answer. On the deliveries, the standard advice raises the error from 0.33 to 2.35 minutes, while weights lower it to 0.25. On the colonies the log wins easily, and weights make matters worse, because they cannot mend a wrong shape. So ask the two questions in order: **get the shape right first, then deal with the noise.**
#
# (We scored against the true mean to see the fits clearly. Against new observations, their own noise would be added to every entry and the gaps would look smaller.)
#
# ### Try it: eight mystery curves
#
# The curves are flat, linear, logarithmic and exponential, each once with steady noise and once with growing noise. Look for a level, even band on the right. A cross on the floor of the left panel is a row whose log does not exist.
#
# 1. For each curve, choose log x, log y, both or neither. Only then tick the box to see the verdict.
# 2. Four curves have growing noise. For how many of them is log y the cure?
# 3. One curve is exponential, and yet log y is a bad idea. Find it, and give two reasons.

# %%
from fekit.explorers.transforms import MysteryExplorer

MysteryExplorer()

# %% [markdown]
# ## The way back
#
# Suppose that the log was the right choice. The model predicts the mean of $\log y$, and we exponentiate. Is that the mean of $y$? Try it on three numbers: `1`, `10` and `100` average `37`, but their logs average to the log of `10`.
#
# Here is the same thing in a regression. The targets are insurance claims, with multiplicative noise whose log is normal with a standard deviation of $\sigma = 0.8$. The model has exactly the right form and plenty of rows. If the insurer sets aside the predicted amounts, will that cover the claims?

# %%
risk = rng.uniform(0, 2, (40_000, 1))
claims = np.exp(6 + 0.5 * risk[:, 0] + rng.normal(0, 0.8, len(risk)))
train, test = slice(0, 20_000), slice(20_000, None)

on_logs = LinearRegression().fit(risk[train], np.log(claims[train]))
naive = np.exp(on_logs.predict(risk[test]))
print(f"claims above their prediction: {np.mean(claims[test] > naive):.0%}")
print(f"predicted total / actual total: {naive.sum() / claims[test].sum():.0%}")
print(f"in theory: {np.exp(-(0.8**2) / 2):.0%}")

# %% alt="Histogram of actual claims divided by their predictions, with a long right tail. The median is at 1 and the mean lies well to its right."
ratio = claims[test] / naive
fig, ax = plt.subplots(figsize=(7, 3))
ax.hist(ratio, bins=np.linspace(0, 6, 61), color="0.7")
ax.axvline(np.median(ratio), linewidth=2.5, label="median")
ax.axvline(ratio.mean(), color="C1", linestyle="--", linewidth=2.5, label="mean")
ax.set(xlabel="Actual claim / prediction (the tail runs on past 6)", ylabel="Claims")
ax.set_title("The exponentiated prediction is the median, and the mean is higher")
ax.legend()
plt.show()

# %% [markdown]
# About half the claims lie above the prediction, so it is a fine estimate of the **median**. That holds because the log residuals are symmetric. In general you get the *geometric mean*, the exponential of the mean log, which lies below the mean. A claim can be several times too large and can never be less than nothing, so the misses do not cancel. The predictions cover only 72% of the total. More data would not help: for such noise the share tends to $e^{-\sigma^2/2}$, here 73%. `TransformedTargetRegressor` does exactly this, with no correction.
#
# The repair is **Duan's smearing factor**. Each training residual, exponentiated, is the ratio of an actual value to its prediction. Average those ratios, and multiply every prediction by the result.

# %%
residuals = np.log(claims[train]) - on_logs.predict(risk[train])
factor = np.exp(residuals).mean()
print(f"smearing factor: {factor:.2f}")

back = pd.DataFrame(columns=["share of total", "RMSE", "MAE"], dtype=float)
for name, guess in {"exp": naive, "exp, smeared": factor * naive}.items():
    errors = root_mean_squared_error(claims[test], guess), mean_absolute_error(claims[test], guess)
    back.loc[name] = guess.sum() / claims[test].sum(), *errors
assert back["RMSE"].idxmin() == "exp, smeared" and back["MAE"].idxmin() == "exp"
assert abs(back.loc["exp, smeared", "share of total"] - 1) < 0.03
back.round({"share of total": 2, "RMSE": 0, "MAE": 0}).astype({"RMSE": int, "MAE": int})

# %% [markdown]
# A factor of 1.38 all but restores the total, and the RMSE falls, while the mean absolute error (MAE) *rises*. That is no accident: the mean is the guess that minimises squared error, and the median the one that minimises absolute error. Smear when predictions will be added up or scored by RMSE, and leave them alone when you want a typical value. One factor serves all rows only if the noise on the log scale is even, which is one more reason to look at the residuals.
#
# ## Should you log house prices?
#
# Prices look multiplicative: a second bathroom plausibly adds a percentage, and a mansion's price is uncertain by more dollars than a cottage's. We fit ridge regression to every usable column of Ames, and predict each house from the folds that do not hold it. (Gaps get the column's median; [chapter 12](12_missing.ipynb) does better.)

# %%
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

ames = fekit.load("ames")
houses, price = ames.drop(columns=["Id", "PID", "SalePrice"]), ames["SalePrice"]
numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
prepare = make_column_transformer(
    (numbers, make_column_selector(dtype_include="number")),
    remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
)
ridge = make_pipeline(prepare, Ridge(alpha=10))
folds = KFold(5, shuffle=True, random_state=0)

# %%
predicted = pd.DataFrame(index=ames.index)
predicted["raw target"] = cross_val_predict(ridge, houses, price, cv=folds)
predicted["log target"] = cross_val_predict(log_target(ridge), houses, price, cv=folds)


def report(predictions):
    errors = predictions.sub(price, axis=0).dropna()
    scores = pd.DataFrame({"MAE": errors.abs().mean(), "RMSE": (errors**2).mean() ** 0.5})
    return scores.round(-2).astype(int)


assert report(predicted).idxmin().tolist() == ["log target", "raw target"]
report(predicted)

# %% [markdown]
# The two measures disagree. The log lowers the MAE from 16,100 to 15,100 dollars and raises the RMSE from 29,100 to 43,200. Squaring magnifies large errors, so when RMSE and MAE part company, look for a few rows.

# %% alt="Predicted against actual price for both models, with the five largest houses marked by triangles. Both models overprice three of them, and the log model does so by up to one and a half million dollars."
huge = ames["GrLivArea"] > 4000
fig, axes = plt.subplots(1, 2, figsize=(9, 3.8), sharey=True, layout="constrained")
for ax, (name, guess) in zip(axes, predicted.items(), strict=True):
    ax.plot(price[~huge] / 1000, guess[~huge] / 1000, ".", alpha=0.4)
    ax.plot(price[huge] / 1000, guess[huge] / 1000, "^", markersize=9, label="over 4,000 sq ft")
    ax.axline((0, 0), slope=1, color="black", linewidth=1)
    ax.set(xlabel="Actual (thousands of dollars)", title=name)
axes[0].set_ylabel("Predicted (thousands of dollars)")
axes[0].legend()
fig.suptitle("The log model fits the crowd better, and fails badly on three large houses")
plt.show()

# %%
print(f"without the {huge.sum()} largest houses:")
assert (report(predicted[~huge]).idxmin() == "log target").all()
report(predicted[~huge])

# %% [markdown]
# Leave the five largest houses out of the scoring, and the log wins on both counts. Three of them were partial sales at low prices, which neither model could foresee ([chapter 10](10_outliers.ipynb)). But the log model's misses are far larger, and the reason is in our working rule. Logging the target changed the shape too: the price is now *exponential* in floor area, and an exponential is a dangerous thing to extrapolate.
#
# Dropping awkward houses from the score is a diagnosis and no cure. The cure for a shape is in the inputs. With the areas logged as well, the price follows a power law in each.

# %%
areas = ["GrLivArea", "1stFlrSF", "TotalBsmtSF", "BsmtFinSF1", "LotArea"]
logged = houses.assign(**np.log1p(houses[areas]))  # log(1 + area), since some basements are 0
predicted["raw target, log areas"] = cross_val_predict(ridge, logged, price, cv=folds)
predicted["log target, log areas"] = cross_val_predict(log_target(ridge), logged, price, cv=folds)
final = report(predicted)
assert final["MAE"].idxmin() == "log target, log areas"
assert final["RMSE"].drop("log target").max() < 1.1 * final["RMSE"].min()
final

# %% [markdown]
# With every house counted, logging both sides gives the best MAE, 13,900 dollars, and brings the RMSE back down to 28,400. That is about level with the raw target, which does slightly better still once it has the same logged areas. So the log target is worth having here for the typical house, provided that you attend to the shape it implies.
#
# One last thing changes with a log target: a coefficient $b$ no longer adds dollars. One more unit of its column multiplies the prediction by $e^b$. For a small $b$ that is a rise of about $100\,b$ per cent, but the shortcut fails as $b$ grows: $b = 0.7$ doubles the prediction.
#
# ## Test yourself
#
# **1.** Residuals form a U of even width. Do you transform the input or the target?
#
# <details><summary>Answer</summary>
#
# The input, for instance by adding its square. The noise is even already, and any curve applied to the target would make it uneven.
#
# </details>
#
# **2.** A colleague reports that logging the target cut the RMSE from `31000` to `0.14`. What has been shown?
#
# <details><summary>Answer</summary>
#
# Nothing yet. One figure is in dollars and the other in log dollars. Convert the predictions back and score both models in the same unit. R² on the two scales cannot be compared either.
#
# </details>
#
# **3.** A model of log sales is too high on half of the days and too low on the rest, yet its yearly total always falls short. Why?
#
# <details><summary>Answer</summary>
#
# Exponentiating has given each day's median, and a total needs each day's mean, which is higher. Multiply by the smearing factor from the training residuals.
#
# </details>
#
# **4.** Can the smearing factor of a least-squares fit with an intercept be less than one?
#
# <details><summary>Answer</summary>
#
# No. The residuals average zero, and the exponential curves upwards, so it adds more for a positive residual than it takes away for an equal negative one. The factor is one only for a perfect fit. If you always get exactly one, you have averaged before exponentiating.
#
# </details>
#
# ## Take away
#
# | The residuals show | Try |
# |---|---|
# | a bend, with even width | a transformed input |
# | a fan round a level middle | weights of one over the variance |
# | a fan that bends upwards, with a positive target | a log target, then look at the shape again |
#
# - Compare models in the original unit, by the measure that you care about.
# - Exponentiating a log prediction gives a geometric mean, which is the median if the log residuals are symmetric. Smear it if you need the ordinary mean.
#
# Now try [the exercises](../exercises/08_transforms.ipynb). We have chosen every transform here without once looking at a histogram of an input. [9. Skew](09_skew.ipynb) asks what histograms are good for.
