import numpy as np
import statsmodels.formula.api as smf
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures, StandardScaler


def law_in_base_ten(x, y):
    line = stats.linregress(np.log10(x), np.log10(y))
    return [10**line.intercept, line.slope]


def law_by_formula(x, y):
    params = smf.ols("np.log(y) ~ np.log(x)", {"x": x, "y": y}).fit().params
    return np.array([np.exp(params.iloc[0]), params.iloc[1]])


def errors_by_polyfit(train, validation, max_degree):
    curves = (np.polyfit(train.horsepower, train.mpg, degree) for degree in range(max_degree + 1))
    misses = (np.polyval(curve, validation.horsepower) - validation.mpg for curve in curves)
    return [(miss**2).mean() ** 0.5 for miss in misses]


def errors_by_min_max(train, validation, max_degree):
    errors = {}
    for degree in range(max_degree + 1):
        model = make_pipeline(MinMaxScaler(), PolynomialFeatures(degree), LinearRegression())
        model.fit(train[["horsepower"]], train.mpg)
        misses = model.predict(validation[["horsepower"]]) - validation.mpg
        errors[degree] = np.linalg.norm(misses) / len(misses) ** 0.5
    return errors


def tamed_by_cases(x, y, degree, new_x):
    curve = np.poly1d(np.polyfit(x, y, degree))

    def predict(value):
        if min(x) <= value <= max(x):
            return curve(value)
        end = min(x) if value < min(x) else max(x)
        return curve(end) + np.polyder(curve)(end) * (value - end)

    return new_x.map(predict)


def tamed_by_differences(x, y, degree, new_x, step=1e-5):
    model = make_pipeline(StandardScaler(), PolynomialFeatures(degree), LinearRegression())
    model.fit(x.to_numpy()[:, None], y)
    edge = np.clip(new_x.to_numpy(), x.min(), x.max())
    here, there = (model.predict(at[:, None]) for at in (edge, edge + step))
    return here + (there - here) / step * (new_x.to_numpy() - edge)


RIGHT = {
    "polynomials.power_columns": [
        lambda x, degree: PolynomialFeatures(degree, include_bias=False).fit_transform(
            x.to_frame()
        ),
        lambda x, degree: [[value**n for n in range(1, degree + 1)] for value in x.tolist()],
    ],
    "polynomials.power_law": [law_in_base_ten, law_by_formula],
    "polynomials.trend_model": [
        lambda degree: make_pipeline(
            MinMaxScaler(), PolynomialFeatures(degree), LinearRegression()
        ),
        lambda degree: make_pipeline(
            StandardScaler(), PolynomialFeatures(degree), StandardScaler(), LinearRegression()
        ),
    ],
    "polynomials.degree_errors": [errors_by_polyfit, errors_by_min_max],
    "polynomials.tamed_curve": [tamed_by_cases, tamed_by_differences],
}

WRONG = {
    "polynomials.power_columns": [
        lambda x, degree: np.outer(x, range(1, degree + 1)),
        lambda x, degree: np.column_stack([x.astype("int32") ** (n + 1) for n in range(degree)]),
    ],
    "polynomials.trend_model": [
        lambda degree: make_pipeline(StandardScaler(), PolynomialFeatures(6), LinearRegression()),
        lambda degree: make_pipeline(
            StandardScaler(with_mean=False), PolynomialFeatures(degree), LinearRegression()
        ),
    ],
    "polynomials.degree_errors": [lambda *inputs: errors_by_polyfit(*inputs)[:-1]],
    "polynomials.tamed_curve": [lambda *inputs: tamed_by_differences(*inputs, step=1)],
}
