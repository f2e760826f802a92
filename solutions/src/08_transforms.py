# %% [markdown]
# # 8. Transforms: solutions
#
# Six exercises for [the chapter on transforming inputs and targets](../notebooks/08_transforms.ipynb). The first three are about getting back from the log scale. In the last, you teach a function to solve the mystery curves. All logs are natural logs.

# %%
import numpy as np
import pandas as pd
from sklearn.compose import TransformedTargetRegressor
from sklearn.linear_model import LinearRegression

import fekit

# %% [markdown]
# ## 1. Warm-up: read a coefficient
#
# A linear model predicts the log of a price, and one of its columns has the given `coefficient`. Write `percent_effect(coefficient, change)`, which returns the exact percentage by which the predicted price changes when that column rises by `change` units. A doubling is 100 and a halving is -50.


# %% tags=["answer"]
def percent_effect(coefficient, change):
    return 100 * (np.exp(coefficient * change) - 1)


# %%
fekit.check("transforms.percent_effect", percent_effect)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Adding to a log multiplies the number, by the same factor wherever the price started. Equal and opposite steps on the log scale are therefore not equal percentages:

# %% tags=["reasoning"]
print(f"up: {percent_effect(0.1, 5):.0f}%, down: {percent_effect(0.1, -5):.0f}%")

# %% [markdown]
# ## 2. Smearing
#
# Write `back_transform(log_predictions, residuals)`. Both are numpy arrays: a model's predictions for new rows on the log scale, and its training residuals (actual minus predicted, also on the log scale). Return the predictions in the original unit, corrected by Duan's smearing factor.


# %% tags=["answer"]
def back_transform(log_predictions, residuals):
    return np.exp(log_predictions) * np.exp(residuals).mean()


# %%
fekit.check("transforms.back_transform", back_transform)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Imagine giving a new row each of the training residuals in turn, exponentiating every outcome and averaging them. That is the "smearing". Since $e^{p + r} = e^p e^r$, the prediction comes outside the average, and one factor is left that serves every row. The order matters: the residuals themselves average zero, so averaging first would always give a factor of one.

# %% [markdown]
# ## 3. Repair: one bicycle too many
#
# Some nights nobody hires a bicycle, and zero has no log. So `predict_counts(x, counts, new_x)` fits a least-squares line to $\log(1 + \text{counts})$ against the temperature `x`. It should return the line's values at `new_x`, converted back to counts, with no smearing or rounding. All three arguments are Series.
#
# Given nothing but empty nights, the version below predicts a hire every night. Repair it.


# %% tags=["answer"]
def predict_counts(x, counts, new_x):
    model = LinearRegression().fit(x.to_frame(), np.log1p(counts))
    return np.expm1(model.predict(new_x.to_frame()))


# %%
predict_counts(pd.Series([1, 2, 3]), pd.Series([0, 0, 0]), pd.Series([2, 4]))

# %%
fekit.check("transforms.predict_counts", predict_counts)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** The inverse of `np.log1p` is `np.expm1`, which exponentiates and then subtracts one. On house prices nobody would notice the difference, and on small counts it is most of the answer. `TransformedTargetRegressor` tests your pair of functions on some of the targets, and warns if they do not undo each other.

# %% [markdown]
# ## 4. Trust the quiet rows
#
# The Series `y` follows a straight line in the positive Series `x`, plus noise whose **standard deviation** is proportional to `x`. Write `weighted_line(x, y)`, which returns the pair `(intercept, slope)` from weighted least squares with the best weights for such noise.


# %% tags=["answer"]
def weighted_line(x, y):
    model = LinearRegression().fit(x.to_frame(), y, sample_weight=1 / x**2)
    return model.intercept_, model.coef_[0]


# %%
fekit.check("transforms.weighted_line", weighted_line)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Write the model as $y = a + bx + x\varepsilon$, where $\varepsilon$ is even noise, and divide through by $x$:
#
# $$\frac{y}{x} = a\,\frac{1}{x} + b + \varepsilon.$$
#
# This is a plain regression with even noise and the same two coefficients, and each of its squared errors is the original one divided by $x^2$. So weighting is a transform of the target after all, but one applied to both sides, which is why it bends nothing.

# %% [markdown]
# ## 5. Real data: what is the portfolio worth?
#
# A bank owns some houses in Ames, and the Series `areas` holds their living areas. `train` is a frame of past sales, with the columns `GrLivArea` and `SalePrice`. Write `portfolio_value(train, areas)`. Fit a least-squares line to log price against log area, and return one number: the **expected total** price of the bank's houses, in dollars. If you need a correction, take it from the training residuals on the log scale.

# %%
sales = fekit.load("ames")[["GrLivArea", "SalePrice"]]
sales.head(3)


# %% tags=["answer"]
def portfolio_value(train, areas):
    log_area, log_price = np.log(train["GrLivArea"]), np.log(train["SalePrice"])
    line = np.polynomial.Polynomial.fit(log_area, log_price, 1)
    factor = np.exp(log_price - line(log_area)).mean()
    return factor * np.exp(line(np.log(areas))).sum()


# %%
fekit.check("transforms.portfolio_value", portfolio_value)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The expected total is the sum of the houses' means, and medians do not add up in that way, so this is a case for smearing. Let us train on every other sale and value the rest.

# %% tags=["reasoning"]
past, owned = sales.iloc[::2], sales.iloc[1::2]
line = np.polynomial.Polynomial.fit(np.log(past["GrLivArea"]), np.log(past["SalePrice"]), 1)
totals = pd.Series({"plain": np.exp(line(np.log(owned["GrLivArea"]))).sum()})
totals["smeared"] = portfolio_value(past, owned["GrLivArea"])
share = totals / owned["SalePrice"].sum()
assert (share - 1).abs().idxmin() == "smeared"
share.round(2).to_frame("share of the actual total")

# %% [markdown] tags=["reasoning"]
# The shortfall is smaller than for the chapter's insurance claims, because the residuals are. The better the model, the less smearing matters.

# %% [markdown]
# ## 6. Challenge: solve the mystery curves
#
# The frame `curves` holds several curves, in the columns `curve` (a name), `x` and `y`. Each is flat, straight, logarithmic, exponential or a power law, and may rise or fall. Its noise may be steady or growing, and is small beside any trend.
#
# Write `choose_logs(curves)`, which returns a dict or Series from each curve's name to the logs that make its **trend** a straight line: `"x"`, `"y"`, `"both"` or `"neither"`.
#
# - A trend that is flat or straight already needs `"neither"`, whatever its noise does.
# - A column with any zero or negative value cannot be logged. If the log that a curve needs is impossible, answer `"neither"`.
#
# Here are two curves to practise on. The answers are `"x"` and `"neither"`.

# %%
x = np.linspace(1, 100, 40)
wobble = np.resize([-1, 1], 40)
rising = pd.DataFrame({"curve": "A", "x": x, "y": 2 + 5 * np.log(x) + 0.5 * wobble})
level = pd.DataFrame({"curve": "B", "x": x, "y": 20 + 0.1 * x * wobble})
practice = pd.concat([rising, level], ignore_index=True)


# %% tags=["answer"]
def choose_logs(curves):
    logged = {"neither": [], "x": ["x"], "y": ["y"], "both": ["x", "y"]}
    choices = {}
    for name, rows in curves.groupby("curve"):
        scores = pd.Series(dtype=float)
        for choice, columns in logged.items():
            if (rows[columns] > 0).all(axis=None):
                table = rows.assign(**np.log(rows[columns]))
                scores[choice] = abs(table["x"].corr(table["y"]))
        choices[name] = scores.idxmax() if scores.max() > 0.5 else "neither"
    return choices


# %%
choose_logs(practice)

# %%
fekit.check("transforms.choose_logs", choose_logs)

# %% [markdown] tags=["reasoning"]
# **Why it works.** A correlation has no unit, so unlike an RMSE it does not shrink merely because a log made the numbers small. It falls when the trend bends, and with little noise the bend decides the contest. The two guards do the rest. Without the first, an impossible log would be scored on whichever rows survived it. Without the second, a flat curve would get the winner of four scores that are all about zero.
#
# A correlation also reacts to noise, so on a noisy real table it can prefer the wrong scale. There, look at the residuals, and compare held-out errors in the original unit.
