"""Chapter 7: how degree and sample size together decide whether a polynomial overfits."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from numpy.polynomial.legendre import legvander

from fekit.datasets import load
from fekit.widgets import COLOURS, Explorer, Slider

DEGREES = range(9)
SIZES = [20, 30, 50, 80, 120, 180, 260]
SAMPLES, DRAWN = 41, 9
CEILING = 12


class DegreeExplorer(Explorer):
    controls = {
        "degree": Slider("Degree", DEGREES, start=2),
        "cars": Slider("Training cars", SIZES),
    }
    alt = (
        "Fuel economy against horsepower with polynomials fitted to several samples of cars, "
        "beside their median training and validation error at each degree."
    )

    def prepare(self) -> None:
        cars = load("auto_mpg").dropna()
        self.power, self.mpg = cars["horsepower"].to_numpy(), cars["mpg"].to_numpy()
        self.grid = np.linspace(self.power.min(), self.power.max(), 120)
        # Legendre polynomials on [-1, 1] fit the same curves as powers, with no loss of rank.
        self.columns, self.grid_columns = (
            legvander(np.interp(values, self.grid[[0, -1]], [-1, 1]), max(DEGREES))
            for values in (self.power, self.grid)
        )
        rng = np.random.default_rng(0)
        self.orders = [rng.permutation(len(cars)) for _ in range(SAMPLES)]
        self.rmse = {size: self._median_errors(size) for size in SIZES}

    def draw(self, figure: Figure) -> list[Artist]:
        fit, errors = figure.subplots(1, 2, width_ratios=[3, 2])
        fit.plot(self.power, self.mpg, ".", color="0.82")
        (self.sample,) = fit.plot([], [], "o", color="0.15", ms=4, zorder=3)
        self.curves = fit.plot([], [], color=COLOURS[0], lw=3, zorder=4)
        for _ in range(DRAWN - 1):
            self.curves += fit.plot([], [], color=COLOURS[0], lw=1, alpha=0.4)
        fit.set(xlabel="Horsepower", ylabel="Miles per gallon", ylim=(0, 50))
        fit.set_title("Curves disagree where cars are few")
        self.errors = errors.plot([], [], "s--", color=COLOURS[2], label="training")
        self.errors += errors.plot([], [], "o-", color=COLOURS[1], label="validation")
        self.chosen = errors.axvline(0, ymax=0.85, color="0.5", zorder=1)
        errors.axhspan(CEILING - 0.4, CEILING + 1.6, color="0.92", zorder=0)
        errors.text(0, CEILING + 0.7, f"{CEILING} or worse", color="0.3")
        errors.set(xlim=(-0.4, max(DEGREES) + 0.4), ylim=(0, CEILING + 1.6), xticks=DEGREES)
        errors.set(xlabel="Degree", ylabel="Median RMSE (mpg)", title="More cars close the gap")
        figure.legend(handles=self.errors, loc="outside lower right", ncols=2)
        return [self.sample, *self.curves, *self.errors, self.chosen]

    def _weights(self, rows: np.ndarray, degree: int) -> np.ndarray:
        return np.linalg.lstsq(self.columns[rows, : degree + 1], self.mpg[rows], rcond=None)[0]

    def _median_errors(self, cars: int) -> np.ndarray:
        """Training errors by degree, above validation errors by degree."""
        errors = []
        for order in self.orders:
            train, others = order[:cars], order[cars:]
            fitted = np.array([self.columns[:, : d + 1] @ self._weights(train, d) for d in DEGREES])
            squares = (fitted - self.mpg) ** 2
            errors.append([np.sqrt(squares[:, rows].mean(axis=1)) for rows in (train, others)])
        return np.median(errors, axis=0)

    def update(self, degree: int, cars: int) -> str:
        for curve, order in zip(self.curves, self.orders[:DRAWN], strict=True):
            heights = self.grid_columns[:, : degree + 1] @ self._weights(order[:cars], degree)
            curve.set_data(self.grid, heights)
        train = self.orders[0][:cars]
        self.sample.set_data(self.power[train], self.mpg[train])
        for line, values in zip(self.errors, self.rmse[cars], strict=True):
            line.set_data(DEGREES, np.minimum(values, CEILING))
        self.chosen.set_xdata([degree, degree])
        seen, unseen = self.rmse[cars][:, degree]
        return f"Median RMSE: {seen:.1f} mpg on the training cars, {unseen:,.1f} on the others."
