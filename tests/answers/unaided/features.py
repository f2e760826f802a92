"""Answers to the features exercises."""

import numpy as np
from scipy import stats
from scipy.spatial import KDTree
from sklearn.compose import ColumnTransformer
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder


def body_mass_index(patients):
    return [10_000 * row.weight_kg / row.height_cm**2 for row in patients.itertuples()]


def identifier_columns(table):
    names = []
    for name in reversed(table.columns):
        cells = table[name].tolist()
        if all(isinstance(cell, int | str) for cell in cells) and len(set(cells)) == len(cells):
            names.append(name)
    return names


def comparable_price(features, prices, house, k):
    model = KNeighborsRegressor(k).fit(features.to_numpy(), prices.to_numpy())
    return model.predict([[house[name] for name in features]])[0]


def hold_out_error(train, test):
    typical = np.nanmedian(train["GrLivArea"])
    line = stats.linregress(np.nan_to_num(train["GrLivArea"], nan=typical), train["SalePrice"])
    predicted = line.intercept + line.slope * np.nan_to_num(test["GrLivArea"], nan=typical)
    return np.abs(predicted - test["SalePrice"].to_numpy()).mean()


def price_model():
    columns = ColumnTransformer(
        [
            ("place", OneHotEncoder(drop="first", sparse_output=False), ["Neighborhood"]),
            ("lot", FunctionTransformer(np.log10), ["LotArea"]),
            ("area", "passthrough", ["GrLivArea"]),
        ]
    )
    return Pipeline([("columns", columns), ("line", LinearRegression())])


def neighbour_gap(features, prices):
    points, paid = features.to_numpy(float), prices.to_numpy(float)
    _, nearest = KDTree(points).query(points, k=2)
    return np.abs(paid - paid[nearest[:, 1]]).mean()
