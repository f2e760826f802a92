"""Chapter 8: eight mystery curves, and what logging either axis does to their residuals."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from fekit.widgets import COLOURS, Choice, Explorer, Toggle

ROWS, SLICES = 240, 8
FLOOR, LIMIT = -0.1, 4.0
VERDICTS = {
    "A": "Logarithmic with steady noise: log x.",
    "B": "Linear with growing noise: neither. Use weights, since log y bends it.",
    "C": "Exponential with growing, multiplicative noise: log y.",
    "D": "Flat with steady noise: neither. There is nothing to repair.",
    "E": "Exponential with steady noise: neither. Log y loses rows and upsets the noise; bend x.",
    "F": "Linear with steady noise: neither. Log x loses rows and bends it.",
    "G": "Logarithmic with growing noise: log x for the bend, then weights for the fan.",
    "H": "Flat with growing noise: neither. Use weights; log y loses the negative rows.",
}


def _curves() -> dict[str, tuple[np.ndarray, np.ndarray]]:
    x = np.linspace(1, 30, ROWS)
    noise = np.random.default_rng(0).uniform(-1, 1, (8, ROWS))
    return {
        "A": (x, 2 + 4 * np.log(x) + noise[0]),
        "B": (x, 4 + x + 0.3 * x * noise[1]),
        "C": (x, np.exp(x / 8 + 0.4 * noise[2])),
        "D": (x, 10 + 2 * noise[3]),
        "E": (x, np.exp(x / 8) + 3.5 * noise[4]),
        "F": (x - 4, 5 + x + 3 * noise[5]),
        "G": (x, 2 + 4 * np.log(x) + 0.1 * x * noise[6]),
        "H": (x, 4 + 0.2 * x * noise[7]),
    }


def _onto_unit_range(values: np.ndarray) -> np.ndarray:
    return (values - np.nanmin(values)) / (np.nanmax(values) - np.nanmin(values))


def _log_or_nan(values: np.ndarray) -> np.ndarray:
    return np.log(np.where(values > 0, values, np.nan))


class MysteryExplorer(Explorer):
    controls = {
        "curve": Choice("Curve", VERDICTS),
        "log_x": Toggle("Log x"),
        "log_y": Toggle("Log y"),
        "reveal": Toggle("Show the verdict"),
    }
    alt = (
        "A mystery curve with its least-squares line, after the chosen logs, beside the residuals "
        "with their mean and spread in eight slices."
    )

    def prepare(self) -> None:
        self.curves = _curves()

    def draw(self, figure: Figure) -> list[Artist]:
        data, rest = figure.subplots(1, 2)
        (self.points,) = data.plot([], [], ".", alpha=0.6)
        (self.line,) = data.plot([], [], color="black")
        (self.lost,) = data.plot([], [], "x", color=COLOURS[3])
        across = {"xlim": (-0.04, 1.04), "xlabel": "x or log x (rescaled to 0-1)"}
        data.set(ylim=(-0.15, 1.1), ylabel="y or log y (rescaled to 0-1)", **across)
        data.set_title("What the straight line is given")
        (self.residuals,) = rest.plot([], [], ".", color="0.65")
        (self.middle,) = rest.plot([], [], "o-", color=COLOURS[1], label="mean")
        (self.upper,) = rest.plot([], [], "--", color=COLOURS[0], label="± 2 sd")
        (self.lower,) = rest.plot([], [], "--", color=COLOURS[0])
        rest.axhline(0, color="black", lw=1)
        rest.set(ylim=(-LIMIT - 0.2, LIMIT + 0.2), **across)
        rest.set(ylabel=f"Residual (sd, capped at ±{LIMIT:g})", title="Is the band level and even?")
        figure.legend(handles=[self.middle, self.upper], loc="outside right center")
        self.verdict = figure.suptitle("Curve", fontsize="medium", fontweight="bold")
        bands = [self.residuals, self.middle, self.upper, self.lower]
        return [self.points, self.line, self.lost, *bands, self.verdict]

    def update(self, curve: str, log_x: bool, log_y: bool, reveal: bool) -> str:
        x, y = self.curves[curve]
        x = _onto_unit_range(_log_or_nan(x) if log_x else x)
        y = _onto_unit_range(_log_or_nan(y) if log_y else y)
        kept = np.isfinite(x + y)
        self.lost.set_data(np.nan_to_num(x[~kept]), np.full(np.sum(~kept), FLOOR))
        x, y = x[kept], y[kept]
        fitted = np.polyval(np.polyfit(x, y, 1), x)
        residuals = (y - fitted) / np.std(y - fitted)
        self.points.set_data(x, y)
        self.line.set_data(x, fitted)
        centres = np.array([part.mean() for part in np.array_split(x, SLICES)])
        slices = np.array_split(residuals, SLICES)
        means = np.array([part.mean() for part in slices])
        # Steps between neighbours measure the noise without counting a bend as noise.
        spreads = np.array([np.diff(part).std() / np.sqrt(2) for part in slices])
        self.residuals.set_data(x, residuals.clip(-LIMIT, LIMIT))
        for line, side in [(self.middle, 0), (self.upper, 2), (self.lower, -2)]:
            line.set_data(centres, (means + side * spreads).clip(-LIMIT, LIMIT))
        self.verdict.set_text(VERDICTS[curve] if reveal else f"Curve {curve}")
        lost = f" {np.sum(~kept)} of {ROWS} rows cannot be logged." if not kept.all() else ""
        return (
            f"Bend: the slices' means span {np.ptp(means):.1f} sd. Fan: the last slice is "
            f"{spreads[-1] / spreads[0]:.1f} times as wide as the first.{lost}"
            + (f" {VERDICTS[curve]}" if reveal else "")
        )
