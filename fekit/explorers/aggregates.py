"""Chapter 16: what smoothing does to a target encoding, and what only cross-fitting does."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from scipy.stats import rankdata
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, train_test_split

from fekit.datasets import load
from fekit.widgets import COLOURS, Explorer, Slider, Toggle

SMOOTHINGS = [0, 2, 5, 20, 50, 200, 1000]
AIRCRAFT_SHOWN = 800


def _auc(late: np.ndarray, risk: np.ndarray) -> float:
    """The AUC from ranks, which is several times quicker than `roc_auc_score`."""
    positives = late.sum()
    return (rankdata(risk)[late].mean() - (positives + 1) / 2) / (len(late) - positives)


class SmoothingExplorer(Explorer):
    controls = {
        "smoothing": Slider("Imaginary flights, m", SMOOTHINGS),
        "cross_fit": Toggle("Cross-fit the training rows"),
    }
    alt = (
        "Each aircraft's encoded value against its number of flights, beside the training and "
        "test AUC for each amount of smoothing, with the chosen amount marked."
    )

    def prepare(self) -> None:
        flights = load("flights").dropna(subset=["arr_delay"])
        self.aircraft, names = flights["tailnum"].factorize()
        self.fleet = len(names)
        self.late = (flights["arr_delay"] > 15).to_numpy()
        self.hour = flights["sched_dep_utc"].dt.tz_convert("America/New_York").dt.hour.to_numpy()
        self.train, self.test = train_test_split(
            np.arange(len(flights)), test_size=0.3, random_state=0
        )
        self.folds = list(KFold(5, shuffle=True, random_state=0).split(self.train))
        self.baseline = _auc(self.late[self.test], self.hour[self.test])
        self.scores = {
            cross_fit: np.array([self._score(smoothing, cross_fit) for smoothing in SMOOTHINGS])
            for cross_fit in (False, True)
        }

    def _encoding(self, rows: np.ndarray, smoothing: int) -> np.ndarray:
        """One value for each aircraft, learned from these rows."""
        overall = self.late[rows].mean()
        count = np.bincount(self.aircraft[rows], minlength=self.fleet) + smoothing
        late = np.bincount(self.aircraft[rows], self.late[rows], self.fleet) + smoothing * overall
        return np.where(count > 0, late / np.maximum(count, 1), overall)

    def _score(self, smoothing: int, cross_fit: bool) -> list[float]:
        encoded = self._encoding(self.train, smoothing)[self.aircraft]
        for others, fold in self.folds if cross_fit else []:
            rows = self.train[fold]
            encoded[rows] = self._encoding(self.train[others], smoothing)[self.aircraft[rows]]
        features = np.column_stack([self.hour, encoded])
        features = (features - features[self.train].mean(axis=0)) / features[self.train].std(axis=0)
        model = LogisticRegression().fit(features[self.train], self.late[self.train])
        risk = model.decision_function(features)
        return [_auc(self.late[rows], risk[rows]) for rows in (self.train, self.test)]

    def draw(self, figure: Figure) -> list[Artist]:
        funnel, curves = figure.subplots(1, 2)
        counts = np.bincount(self.aircraft[self.train], minlength=self.fleet)
        self.shown = np.random.default_rng(0).permutation(np.flatnonzero(counts))[:AIRCRAFT_SHOWN]
        plain = counts[self.shown], self._encoding(self.train, 0)[self.shown]
        funnel.plot(*plain, "x", color="0.75", ms=4, label="plain mean")
        (self.dots,) = funnel.plot(*plain, ".", color=COLOURS[2], ms=5, label="encoding")
        funnel.set(xlabel="Training flights of the aircraft", ylabel="Share of flights late")
        funnel.set_title("Smoothing pulls in the small groups")
        funnel.legend(loc="upper right")

        steps = np.arange(len(SMOOTHINGS))
        self.curves = [
            curves.plot(steps, self.scores[False][:, part], style, label=label)[0]
            for part, (style, label) in enumerate([("o--", "training"), ("D-", "test")])
        ]
        curves.axhline(self.baseline, color="black", ls=":", label="hour alone")
        self.marker = curves.axvline(0, ymax=0.87, color="0.4", lw=8, alpha=0.25)
        curves.set_xticks(steps, labels=map(str, SMOOTHINGS))
        curves.set(ylim=(0.59, 0.75), xlabel="Imaginary flights, m", ylabel="AUC")
        curves.set_title("Only cross-fitting closes the gap")
        curves.legend(loc="upper center", ncols=3, columnspacing=1)
        return [self.dots, *self.curves, self.marker]

    def update(self, smoothing: int, cross_fit: bool) -> str:
        self.dots.set_ydata(self._encoding(self.train, smoothing)[self.shown])
        for curve, scores in zip(self.curves, self.scores[cross_fit].T, strict=True):
            curve.set_ydata(scores)
        step = SMOOTHINGS.index(smoothing)
        self.marker.set_xdata([step, step])
        training, test = self.scores[cross_fit][step]
        return f"Training AUC {training:.3f}, test AUC {test:.3f}. Hour alone: {self.baseline:.3f}."
