"""Chapter 17: which columns the lasso admits as its penalty falls, and what that costs."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from sklearn.linear_model import lasso_path
from sklearn.model_selection import KFold, train_test_split
from sklearn.preprocessing import StandardScaler

from fekit.datasets import load
from fekit.widgets import COLOURS, Choice, Explorer, Slider

REAL = [
    *["OverallQual", "OverallCond", "YearBuilt", "GrLivArea", "TotRmsAbvGrd", "BedroomAbvGr"],
    *["FullBath", "TotalBsmtSF", "GarageCars", "GarageArea", "Fireplaces", "LotArea"],
]
PROBES = 88
ALPHAS = [40, 30, 20, 15, 10, 7, 5, 4, 3, 2, 1.5, 1, 0.7, 0.5, 0.3, 0.2]
SIZES = [150, 600]


def _path(z_scores: np.ndarray, price: np.ndarray) -> np.ndarray:
    """A row of coefficients for each column, one for each penalty."""
    return lasso_path(z_scores, price - price.mean(), alphas=ALPHAS, max_iter=5000)[1]


def _cv_errors(houses: np.ndarray, price: np.ndarray) -> np.ndarray:
    errors = []
    for train, test in KFold(5, shuffle=True, random_state=0).split(houses):
        z_scores = StandardScaler().fit(houses[train]).transform(houses)
        predicted = price[train].mean() + z_scores[test] @ _path(z_scores[train], price[train])
        errors.append(np.abs(predicted - price[test, None]).mean(axis=0))
    return np.mean(errors, axis=0)


class LassoExplorer(Explorer):
    controls = {
        "alpha": Slider("Penalty, alpha", ALPHAS[1:], start=3),
        "size": Choice("Houses", SIZES),
    }
    alt = (
        "The lasso's coefficient paths for real columns and probes, drawn as far as the chosen "
        "penalty, beside the cross-validated error at each penalty."
    )

    def prepare(self) -> None:
        ames = load("ames").query("GrLivArea < 4000").dropna(subset=REAL)
        probes = np.random.default_rng(0).normal(size=(len(ames), PROBES))
        line_up, prices = (
            np.hstack([ames[REAL], probes]),
            100 * np.log(ames["SalePrice"].to_numpy()),
        )
        self.paths, self.errors = {}, {}
        for size in SIZES:
            houses, _, price, _ = train_test_split(line_up, prices, train_size=size, random_state=0)
            self.paths[size] = _path(StandardScaler().fit_transform(houses), price)
            self.errors[size] = _cv_errors(houses, price)

    def draw(self, figure: Figure) -> list[Artist]:
        paths, errors = figure.subplots(1, 2, sharex=True)
        self.real = LineCollection([], color=COLOURS[0], lw=1.8, label="real column")
        self.probes = LineCollection([], color=COLOURS[1], lw=0.8, ls="--", label="probe")
        paths.add_collection(self.probes, autolim=False)
        paths.add_collection(self.real, autolim=False)
        paths.set(xscale="log", xlim=(45, 0.17), ylim=(-5, 25), title="Real columns enter first")
        paths.set_ylabel("Coefficient (per standard deviation)")
        paths.set_xticks([30, 10, 3, 1, 0.3], labels=["30", "10", "3", "1", "0.3"])
        paths.legend(loc="upper right")
        (self.curve,) = errors.plot([], [], ".-", color="0.4")
        (self.chosen,) = errors.plot([], [], "D", color=COLOURS[2], ms=9)
        errors.set(ylim=(5, 35), ylabel="Cross-validated MAE (about %)")
        errors.set_title("Too strict, and then too lax")
        for axes in (paths, errors):
            axes.set_xlabel("Penalty, alpha (falling, log scale)")
        return [self.probes, self.real, self.curve, self.chosen]

    def update(self, alpha: float, size: int) -> str:
        step = ALPHAS.index(alpha)
        paths, errors = self.paths[size][:, : step + 1], self.errors[size]
        lines = [np.column_stack([ALPHAS[: step + 1], path]) for path in paths]
        self.real.set_segments(lines[: len(REAL)])
        self.probes.set_segments([line for line in lines[len(REAL) :] if line[:, 1].any()])
        self.curve.set_data(ALPHAS, errors)
        self.chosen.set_data([alpha], [errors[step]])
        real, probes = map(np.count_nonzero, np.split(paths[:, step], [len(REAL)]))
        return (
            f"Kept: {real} of {len(REAL)} real columns and {probes} of {PROBES} probes. "
            f"Cross-validated error: {errors[step]:.1f}."
        )
