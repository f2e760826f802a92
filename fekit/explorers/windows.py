"""Chapter 14: a window sliding along one product's orders, and what its size is worth."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.linear_model import LinearRegression

from fekit.widgets import COLOURS, Choice, Explorer, Slider

CYCLES = [2, 3, 4]
SIZES = range(1, 12)
MONTHS = np.arange(1, 49)
TEST_MONTHS = MONTHS[-12:]


class SlidingWindowExplorer(Explorer):
    controls = {
        "size": Slider("Window size", SIZES, start=3),
        "month": Slider("Month to forecast", TEST_MONTHS, start=42),
        "cycle": Choice("Product's cycle (months)", CYCLES),
    }
    alt = (
        "One product's monthly orders, with a shaded window and the forecast made from it, beside "
        "the test error against window size for products with cycles of 2, 3 and 4 months."
    )

    def prepare(self) -> None:
        rng = np.random.default_rng(0)
        cycles = np.array(CYCLES * 20)
        patterns = [rng.uniform(60, 140) + rng.uniform(-40, 40, cycle) for cycle in cycles]
        self.orders = np.array([np.resize(pattern, len(MONTHS)) for pattern in patterns])
        self.orders += rng.normal(0, 5, self.orders.shape)
        # Show the product that changes most in half a cycle, so that no shorter cycle fits it.
        swings = {c: (self.orders[:, c // 2 :] - self.orders[:, : -(c // 2)]) for c in CYCLES}
        self.shown = {c: np.argmax(swings[c].std(axis=1) * (cycles == c)) for c in CYCLES}
        windows = sliding_window_view(self.orders, max(SIZES) + 1, axis=1)
        train, test = windows[:, : -len(TEST_MONTHS)], windows[:, -len(TEST_MONTHS) :]
        rows = np.vstack(list(train))
        self.forecasts = {}
        for size in SIZES:
            model = LinearRegression().fit(rows[:, -size - 1 : -1], rows[:, -1])
            self.forecasts[size] = test[..., -size - 1 : -1] @ model.coef_ + model.intercept_
        misses = np.abs(np.array(list(self.forecasts.values())) - test[..., -1])
        self.errors = {cycle: misses[:, cycles == cycle].mean(axis=(1, 2)) for cycle in CYCLES}

    def draw(self, figure: Figure) -> list[Artist]:
        series, errors = figure.subplots(1, 2, width_ratios=[3, 2])
        self.window = series.axvspan(30, 31, color="0.3", alpha=0.2, lw=0, label="window")
        (self.line,) = series.plot([], [], "o-", color="0.4", ms=4, lw=1, label="orders")
        (self.star,) = series.plot([], [], "*", color=COLOURS[3], ms=16, label="forecast")
        series.set(xlim=(25, 49), ylim=(0, 200), xlabel="Month", ylabel="Orders (kg)")
        series.set_title("The window becomes one row of features")
        figure.legend(loc="outside lower left", ncols=3)
        for cycle, style in zip(CYCLES, ["o-", "s--", "^:"], strict=True):
            errors.plot(SIZES, self.errors[cycle], style, ms=4, label=f"{cycle}-month cycle")
        (self.ring,) = errors.plot([], [], "ko", ms=13, mfc="none", mew=1.5)
        errors.set(xticks=SIZES, ylim=(0, None), title="One model, three kinds of product")
        errors.set(xlabel="Window size (months)", ylabel="Test MAE (kg)")
        errors.legend()
        return [self.window, self.line, self.star, self.ring]

    def update(self, size: int, month: int, cycle: int) -> str:
        product, error = self.shown[cycle], self.errors[cycle][size - 1]
        forecast = self.forecasts[size][product, month - TEST_MONTHS[0]]
        self.window.set_x(month - size - 0.5)
        self.window.set_width(size)
        self.line.set_data(MONTHS, self.orders[product])
        self.star.set_data([month], [forecast])
        self.ring.set_data([size], [error])
        return (
            f"Forecast {forecast:.0f} kg, actual {self.orders[product, month - 1]:.0f} kg. "
            f"MAE over all products with this cycle: {error:.1f} kg."
        )
