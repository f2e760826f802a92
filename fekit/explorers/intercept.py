"""Chapter 5: the line of equally good solutions for two cats and a dog."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from fekit.widgets import COLOURS, Explorer, Slider

CAT = 22.5
INTERCEPTS = sorted({*np.arange(-10.0, 61, 5).tolist(), 62.5 / 3, 22.5, 31.25})


def landmarks(dog: float) -> dict[str, float]:
    """The intercept that each of the chapter's four fits arrives at."""
    return {
        "no intercept": 0,
        "no cat column": CAT,
        "scikit-learn": (CAT + dog) / 2,
        "statsmodels": (CAT + dog) / 3,
    }


class SolutionLineExplorer(Explorer):
    controls = {
        "intercept": Slider("Intercept", INTERCEPTS, start=10.0),
        "dog": Slider("Cost of the dog", range(30, 61, 5), start=40),
    }
    alt = (
        "Bars in which the intercept and each animal's coefficient add up to the same prediction, "
        "beside the line of solutions with each library's choice marked."
    )

    def draw(self, figure: Figure) -> list[Artist]:
        sums, line = figure.subplots(1, 2)
        places = np.array([0, 1])
        self.shared = sums.bar(places - 0.16, 0, 0.3, color="0.6", label="intercept")
        self.own = sums.bar(
            places + 0.16, 0, 0.3, color=COLOURS[0], hatch="//", label="coefficient"
        )
        (self.costs,) = sums.plot([], [], color="black", lw=2.5, label="prediction")
        sums.set(
            xlim=(-0.6, 1.6),
            ylim=(-15, 80),
            xticks=places,
            xticklabels=["cat", "dog"],
            xlabel="Animal",
            ylabel="Cost",
            title="The parts move; their sum does not",
        )
        sums.legend(loc="upper center", ncols=3, columnspacing=0.8, handlelength=1.2)
        (self.solutions,) = line.plot([], [], color="0.6")
        self.marks = {
            name: line.plot([], [], marker, color=colour, ms=7, label=name)[0]
            for name, marker, colour in zip(landmarks(0), "s^Dv", COLOURS[1:], strict=False)
        }
        (self.here,) = line.plot([], [], "o", ms=15, mfc="none", mec="black", label="you")
        line.set(
            xlim=(-45, 40),
            ylim=(-40, 75),
            xlabel="Coefficient of cat",
            ylabel="Coefficient of dog",
            title="Every point on the line fits equally well",
        )
        line.legend(loc="lower right", fontsize="small")
        return [
            *self.shared,
            *self.own,
            self.costs,
            self.solutions,
            *self.marks.values(),
            self.here,
        ]

    def update(self, intercept: float, dog: int) -> str:
        for shared, own, cost in zip(self.shared, self.own, (CAT, dog), strict=True):
            shared.set_height(intercept)
            own.set_y(intercept)
            own.set_height(cost - intercept)
        self.costs.set_data([-0.4, 0.4, np.nan, 0.6, 1.4], [CAT, CAT, np.nan, dog, dog])
        ends = np.array([-20, 70])
        self.solutions.set_data(CAT - ends, dog - ends)
        found = ""
        for name, chosen in landmarks(dog).items():
            self.marks[name].set_data([CAT - chosen], [dog - chosen])
            found += f' This is the fit "{name}".' if np.isclose(chosen, intercept) else ""
        self.here.set_data([CAT - intercept], [dog - intercept])
        effects = f"cat {CAT - intercept:.2f}, dog {dog - intercept:.2f}"
        return f"Intercept {intercept:.2f}, {effects}.{found}"
