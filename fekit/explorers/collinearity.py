"""Chapter 11: the cloud of coefficients that correlated columns leave undecided."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from fekit.widgets import Explorer, Slider

REFITS = 200
ROWS = [25, 50, 100, 200, 400, 800]
CORRELATIONS = [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995]


class RefitExplorer(Explorer):
    controls = {
        "correlation": Slider("Correlation", CORRELATIONS, start=0.9),
        "rows": Slider("Rows in a sample", ROWS),
    }
    alt = (
        "One sample of two correlated columns, beside the pairs of coefficients fitted to many "
        "such samples. The cloud of coefficients stretches along the line where their sum is 2."
    )
    size = (9, 4.2)

    def prepare(self) -> None:
        self.draws = np.random.default_rng(0).normal(size=(3, REFITS, max(ROWS)))

    def draw(self, figure: Figure) -> list[Artist]:
        columns, fits = figure.subplots(1, 2)
        (self.sample,) = columns.plot([], [], ".", color="0.4")
        columns.set(xlim=(-4, 4), ylim=(-4, 4), title="The columns in one sample")
        columns.set(xlabel="$x_1$ (z-score)", ylabel="$x_2$ (z-score)")
        fits.axline((1, 1), slope=-1, color="0.6", linestyle="--", lw=1, label="sum is 2")
        (self.cloud,) = fits.plot([], [], ".", alpha=0.5, label="one fit")
        (truth,) = fits.plot(1, 1, "k+", ms=12, mew=1.5, label="truth")
        fits.set(
            xlim=(-6.5, 8.5), ylim=(-6.5, 8.5), title=f"The coefficients from {REFITS} samples"
        )
        fits.set(xlabel="Coefficient of $x_1$", ylabel="Coefficient of $x_2$")
        fits.legend(loc="upper right")
        return [self.sample, self.cloud, truth]

    def update(self, correlation: float, rows: int) -> str:
        first, own, noise = self.draws[:, :, :rows]
        second = correlation * first + np.sqrt(1 - correlation**2) * own
        design = np.stack([first, second, np.ones_like(first)], axis=1)
        target = (first + second + noise)[..., None]
        slopes = np.linalg.solve(design @ design.swapaxes(1, 2), design @ target)[:, :2, 0]
        self.sample.set_data(first[0], second[0])
        self.cloud.set_data(*slopes.T)
        return (
            f"VIF {1 / (1 - correlation**2):.1f}. Standard deviation of one coefficient: "
            f"{slopes[:, 0].std():.2f}; of their sum: {slopes.sum(axis=1).std():.2f}. "
            f"Fits with a wrong sign: {(slopes < 0).any(axis=1).sum()} of {REFITS}."
        )
