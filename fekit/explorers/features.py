"""Chapter 1: a house's nearest neighbours under different descriptions."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import scale

from fekit.datasets import load
from fekit.widgets import COLOURS, Choice, Explorer, Slider

DESCRIPTIONS = {
    "lot area": ["LotArea"],
    "living area": ["GrLivArea"],
    "row number (Id)": ["Id"],
    "location": ["Longitude", "Latitude"],
    "size, quality, location": ["GrLivArea", "OverallQual", "Longitude", "Latitude"],
}
# Each house is the one at this quantile of price.
HOUSES = {"mansion": 0.98, "large home": 0.8, "typical home": 0.5, "starter": 0.2, "cottage": 0.03}
MOST_NEIGHBOURS = 15


class NeighbourExplorer(Explorer):
    controls = {
        "house": Choice("House", HOUSES),
        "description": Choice("Described by", DESCRIPTIONS),
        "count": Slider("Neighbours", range(1, MOST_NEIGHBOURS + 1), start=5),
    }
    alt = (
        "A map of Ames with one house starred and lines to its nearest neighbours in feature "
        "space, beside those neighbours' prices and the house's own."
    )

    def prepare(self) -> None:
        # The chapter's hold-out stays locked away here too.
        houses, _ = train_test_split(load("ames"), test_size=0.2, random_state=0)
        houses = houses.sort_values(["SalePrice", "Id"])
        self.prices = houses["SalePrice"].to_numpy() / 1000
        self.places = houses[["Longitude", "Latitude"]].to_numpy()
        self.points = {name: scale(houses[columns]) for name, columns in DESCRIPTIONS.items()}

    def draw(self, figure: Figure) -> list[Artist]:
        town, prices = figure.subplots(1, 2)
        town.plot(*self.places.T, ".", color="0.78", ms=3)
        (self.links,) = town.plot([], [], "-o", color=COLOURS[0], lw=0.8, ms=6)
        (self.star,) = town.plot([], [], "*", color=COLOURS[3], ms=15, mec="white")
        town.set(
            xlabel="Longitude (degrees)",
            ylabel="Latitude (degrees)",
            title="Near in features need not be near in town",
        )
        town.locator_params(nbins=5)
        (self.dots,) = prices.plot([], [], "o", color=COLOURS[0], label="neighbours")
        self.guess = prices.axhline(0, color=COLOURS[0], ls="--", label="their mean")
        self.truth = prices.axhline(0, color=COLOURS[3], lw=2, label="true price")
        prices.set(
            xlim=(0.3, MOST_NEIGHBOURS + 0.7),
            ylim=(0, 770),
            xticks=[1, 5, 10, 15],
            xlabel="Neighbour (1 is the nearest)",
            ylabel="Price (thousands of dollars)",
            title="Good features find similar prices",
        )
        figure.legend(loc="outside lower right", ncols=3)
        return [self.links, self.star, self.dots, self.guess, self.truth]

    def update(self, house: str, description: str, count: int) -> str:
        row = int(HOUSES[house] * len(self.prices))
        points = self.points[description]
        # Rounded, so that equally distant houses tie on every machine.
        distances = np.linalg.norm(points - points[row], axis=1).round(9)
        distances[row] = np.inf
        # The rows are sorted by price, so ties must not be broken by position.
        tie_break = np.random.default_rng(0).random(len(distances))
        nearest = np.lexsort([tie_break, distances])[:count]
        there_and_back = np.column_stack([np.full(count, row), nearest]).ravel()
        self.links.set_data(*self.places[there_and_back].T)
        self.star.set_data(*self.places[[row]].T)
        self.dots.set_data(np.arange(1, count + 1), self.prices[nearest])
        guess, truth = self.prices[nearest].mean(), self.prices[row]
        self.guess.set_ydata([guess, guess])
        self.truth.set_ydata([truth, truth])
        return f"The neighbours suggest {guess:.0f} thousand dollars. It sold for {truth:.0f}."
