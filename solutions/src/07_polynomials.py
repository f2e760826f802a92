# %% [markdown]
# # 7. Polynomials: solutions
#
# Five exercises for [the chapter on polynomials](../notebooks/07_polynomials.ipynb). Three of them can go wrong without any error message, so look at your numbers before you check them.

# %%
import numpy as np
import pandas as pd
from numpy.polynomial import Polynomial
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import fekit

# %% [markdown]
# ## 1. Warm-up: a table of powers
#
# Write `power_columns(x, degree)`, which returns a table with the powers 1, 2, ..., `degree` of the Series `x` as its columns, lowest first and unscaled. To save memory, somebody has stored `x` as `int16`.


# %% tags=["answer"]
def power_columns(x, degree):
    return pd.DataFrame({f"x^{n}": x.astype(float) ** n for n in range(1, degree + 1)})


# %%
fekit.check("polynomials.power_columns", power_columns)

# %% [markdown] tags=["reasoning"]
# **Why it works.** A power of an integer column keeps the column's type, and a result that does not fit wraps round. `PolynomialFeatures` converts to floats for you. By hand, this is what you risk:

# %% tags=["reasoning"]
horsepower = pd.Series([100, 230], dtype="int16")
power_columns(horsepower, 2).assign(as_int16=horsepower**2)

# %% [markdown]
# ## 2. Recover the law
#
# The positive Series `x` and `y` follow a power law, $y = a x^b$, with a little noise. Write `power_law(x, y)`, which fits a least-squares line to $\log y$ against $\log x$ and returns the pair `(a, b)`.


# %% tags=["answer"]
def power_law(x, y):
    slope, intercept = np.polyfit(np.log(x), np.log(y), 1)
    return np.exp(intercept), slope


# %%
fekit.check("polynomials.power_law", power_law)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The line is $\log y = \log a + b \log x$, so the slope is the exponent as it stands, and the intercept needs its log undone. Try it on the distances of five planets from the Sun and the lengths of their years, both relative to the Earth's.

# %% tags=["reasoning"]
distance, year = [0.387, 0.723, 1, 1.524, 5.203], [0.241, 0.615, 1, 1.881, 11.86]
a, b = power_law(pd.Series(distance), pd.Series(year))
print(f"year = {a:.2f} * distance ** {b:.2f}")

# %% [markdown] tags=["reasoning"]
# An exponent of 1.50 is Kepler's third law.

# %% [markdown]
# ## 3. Repair: a trend over a century
#
# `trend_model(degree)` should return an **unfitted** scikit-learn model that finds the least-squares polynomial of that degree. The check fits it to a one-column frame of years between 1900 and 2020, first with degree 6 and then with degree 5, and compares its predictions with the true least-squares curve.
#
# The author of this version remembered to scale, and it still loses some of its columns. Repair it, so that the rank below equals the degree.


# %% tags=["answer"]
def trend_model(degree):
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree), LinearRegression())


# %%
years = pd.DataFrame({"year": np.arange(1900.0, 2021.0)})
print("rank:", trend_model(6).fit(years, np.sin(years["year"] / 10))[-1].rank_)

# %%
fekit.check("polynomials.trend_model", trend_model)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** The order of the steps. Over a short stretch far from zero, every power of the year is almost a straight line. Scaling afterwards gives columns of equal size that are near copies, and the tiny differences between them fall under the solver's threshold. Centring first puts zero in the middle of the data, where a line, a square and a cube look nothing alike.

# %% tags=["reasoning"]
year = years["year"]
centred = year - year.mean()
print(f"correlation with its own square: {year.corr(year**2):.5f}")
print(f"after centring: {abs(centred.corr(centred**2)):.5f}")

# %% [markdown]
# ## 4. Real data: the validation curve
#
# `train` and `validation` are small frames of cars, with the columns `horsepower` and `mpg`. Write `degree_errors(train, validation, max_degree)`. For each degree from 0 to `max_degree` inclusive, fit the least-squares polynomial for `mpg` on `train`, and measure its RMSE on `validation`. Return the errors as a list, in order of degree.

# %%
cars = fekit.load("auto_mpg")[["horsepower", "mpg"]].dropna()
cars.head(3)


# %% tags=["answer"]
def degree_errors(train, validation, max_degree):
    errors = []
    for degree in range(max_degree + 1):
        model = make_pipeline(StandardScaler(), PolynomialFeatures(degree), LinearRegression())
        model.fit(train[["horsepower"]], train["mpg"])
        predictions = model.predict(validation[["horsepower"]])
        errors.append(root_mean_squared_error(validation["mpg"], predictions))
    return errors


# %%
fekit.check("polynomials.degree_errors", degree_errors)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The pipeline learns the scaling and the curve from `train`, and the validation cars are only ever predicted. Since the list starts at degree 0, `np.argmin` of it is the best degree. The winner's error is a little optimistic, because it was picked for being low. To report how good the chosen model is, use rows that played no part in the choice.

# %% [markdown]
# ## 5. Challenge: tame the ends
#
# A polynomial is useful among the data and wild beyond it. Write `tamed_curve(x, y, degree, new_x)`, where `x`, `y` and `new_x` are Series. Fit the least-squares polynomial of that degree to `x` and `y`, and return a prediction for each value of `new_x`:
#
# - between the smallest and the largest `x`, the polynomial itself;
# - beyond either end, the straight line that leaves the polynomial at that end with the same height and the same slope.


# %% tags=["answer"]
def tamed_curve(x, y, degree, new_x):
    curve = Polynomial.fit(x, y, degree)
    edge = new_x.clip(x.min(), x.max())
    return curve(edge) + curve.deriv()(edge) * (new_x - edge)


# %%
fekit.check("polynomials.tamed_curve", tamed_curve)

# %% [markdown] tags=["reasoning"]
# **Why it works.** `edge` is the nearest place where the curve has evidence. Inside the range it is the value itself, so the second term is zero, and one line covers all three regions. `Polynomial.fit` rescales `x` internally, so it is safe on raw columns.
#
# `SplineTransformer(extrapolation="linear")` applies the same idea. It limits the damage, and does not supply knowledge: the slope at the edge is the least certain part of the curve. Our quadratic is already climbing at the last car, so the tamed version climbs on.

# %% tags=["reasoning"]
cars = fekit.load("auto_mpg").dropna()
beyond = pd.Series([230, 300], index=["230 horsepower", "300 horsepower"])
tamed = tamed_curve(cars["horsepower"], cars["mpg"], 2, beyond)
assert tamed.is_monotonic_increasing
tamed.round(1).to_frame("mpg")
