"""Chapter 5: the missing intercept."""

import functools

import numpy as np
import pandas as pd

from fekit.checking import Case, Exercise, shuffled_index
from fekit.datasets import load

ANIMALS = ["rabbit", "cat", "parrot", "dog", "gecko"]


def _one_solution(rng: np.random.Generator) -> Case:
    animals = ANIMALS[: rng.integers(3, 6)]
    effects = pd.Series(rng.uniform(-10, 30, len(animals)).round(1), animals, name="effect")
    old, new = int(rng.integers(5, 20)), int(rng.integers(25, 60))
    return Case(intercept=old, effects=effects, new_intercept=new)


slide = Exercise(
    id="intercept.slide",
    name="slide_effects",
    starter="""
        def slide_effects(intercept, effects, new_intercept):
            # Your code here.
            ...
    """,
    inputs=_one_solution,
    hints=[
        "Work out what must not change: the prediction for each animal.",
        "The predictions are `intercept + effects`. What must be added to the new intercept to "
        "reach them?",
    ],
)


@slide.reference
def _slide(intercept: float, effects: pd.Series, new_intercept: float) -> pd.Series:
    return effects + intercept - new_intercept


@slide.mistake("The effects moved the same way as the intercept. When it rises, they must fall.")
def _same_direction(intercept: float, effects: pd.Series, new_intercept: float) -> pd.Series:
    return effects + new_intercept - intercept


@slide.mistake("The old intercept was part of every prediction, and it has been left out.")
def _forgets_old(intercept: float, effects: pd.Series, new_intercept: float) -> pd.Series:
    return effects - new_intercept


@slide.mistake(
    "The change is shared out among the levels. But only one indicator is 1 in any row, so each "
    "effect has to absorb all of it."
)
def _shares_out(intercept: float, effects: pd.Series, new_intercept: float) -> pd.Series:
    return effects + (intercept - new_intercept) / len(effects)


def _tangled_design(rng: np.random.Generator) -> Case:
    rows = 20
    animal = pd.Series(np.resize(ANIMALS[:4], rows))
    shop = pd.Series(np.repeat(["north", "south"], rows // 2))
    age, weight = rng.integers(1, 9, rows) + rng.random(rows), rng.uniform(1, 9, rows)
    design = pd.concat([pd.get_dummies(animal), pd.get_dummies(shop)], axis=1).astype(int)
    design = design.assign(years=age.round(1), kg=weight.round(1))
    extras = {
        "months": design["years"] * 12,
        "is_mammal": 1 - design["parrot"],
        "caged": design["rabbit"] + design["parrot"],
        "kg_with_box": design["kg"] + 2,
        "years_times_kg": design["years"] * design["kg"],
    }
    chosen = rng.choice(list(extras), rng.integers(0, 6), replace=False).tolist()
    design = design.assign(**{name: extras[name] for name in chosen})
    # With the dog's column gone, the animals are complete only beside an intercept.
    design = design.drop(columns=["dog"] if rng.random() < 0.5 else [])
    return Case(design=design.set_axis(shuffled_index(rng, rows)).sample(frac=1, random_state=rng))


spare = Exercise(
    id="intercept.spare_columns",
    name="spare_columns",
    starter="""
        def spare_columns(design):
            # Your code here.
            ...
    """,
    inputs=_tangled_design,
    cases=12,
    points=2,
    hints=[
        "Hunting for the redundancies one by one is hard. Which single number says how many "
        "columns bring something new?",
        "Add a column of ones, then compare `np.linalg.matrix_rank` with the number of columns.",
    ],
)


def _shortfall(design: pd.DataFrame) -> int:
    return design.shape[1] - int(np.linalg.matrix_rank(design))


@spare.reference
def _spare(design: pd.DataFrame) -> int:
    return _shortfall(design.assign(ones=1))


spare.mistake(
    "This leaves out the intercept. A full set of indicators is redundant only beside the column "
    "of ones, so add that column before you count."
)(_shortfall)


@spare.mistake("This is the rank: the number of columns that are needed, not of those to spare.")
def _rank(design: pd.DataFrame) -> int:
    return int(np.linalg.matrix_rank(design.assign(ones=1)))


@functools.cache
def _bills() -> pd.DataFrame:
    bills = load("tips").query("2 <= size <= 4")
    return bills[["total_bill", "size", "tip"]].rename(columns={"total_bill": "total bill"})


def _some_bills(rng: np.random.Generator) -> Case:
    drawn = _bills().groupby("size").sample(4, random_state=rng)
    return Case(bills=drawn.sample(frac=1, random_state=rng))


formula = Exercise(
    id="intercept.formula",
    name="fitted_tips",
    starter="""
        def fitted_tips(bills):
            formula = 'tip ~ Q("total bill") + size - 1'
            return smf.ols(formula, bills).fit().fittedvalues
    """,
    inputs=_some_bills,
    points=2,
    hints=[
        "Look at the fit's `.params`. How many coefficients does `size` get, and how many "
        "different sizes are there?",
        "patsy takes any numeric column for a quantity, unless it is wrapped in `C(...)`.",
    ],
)


def _fitted(bills: pd.DataFrame, *columns: pd.Series | pd.DataFrame) -> pd.Series:
    design = pd.concat(columns, axis=1).to_numpy(float)
    return pd.Series(design @ np.linalg.lstsq(design, bills["tip"])[0], bills.index)


@formula.reference
def _parallel_lines(bills: pd.DataFrame) -> pd.Series:
    return _fitted(bills, bills["total bill"], pd.get_dummies(bills["size"]))


@formula.mistake(
    "The intercept is back, but `size` is still a number, so the lines are forced to be equally "
    "spaced. Declare it a category."
)
def _size_as_number(bills: pd.DataFrame) -> pd.Series:
    return _fitted(bills, bills["total bill"], bills["size"], bills["size"] * 0 + 1)


@formula.mistake("Each size has its own level now, but the bill has dropped out of the model.")
def _no_bill(bills: pd.DataFrame) -> pd.Series:
    return _fitted(bills, pd.get_dummies(bills["size"]))


@formula.mistake("Each size has its own slope here, which `*` does. Parallel lines need only `+`.")
def _own_slopes(bills: pd.DataFrame) -> pd.Series:
    sizes = pd.get_dummies(bills["size"])
    return _fitted(bills, sizes, sizes.mul(bills["total bill"], axis=0))


@functools.cache
def _sales() -> pd.DataFrame:
    return load("ames").query("KitchenQual != 'Po'")[["KitchenQual", "SalePrice"]]


def _unbalanced_kitchens(rng: np.random.Generator) -> Case:
    counts = {"TA": 6, "Gd": 3, "Ex": 1, "Fa": 2}
    grades = list(counts)[: rng.integers(3, 5)]
    by_grade = _sales().groupby("KitchenQual")
    drawn = pd.concat(by_grade.get_group(g).sample(counts[g], random_state=rng) for g in grades)
    drawn = drawn.sample(frac=1, random_state=rng)
    return Case(prices=drawn["SalePrice"] / 1000, grades=drawn["KitchenQual"])


sum_coding = Exercise(
    id="intercept.sum_effects",
    name="sum_effects",
    starter="""
        def sum_effects(prices, grades):
            # Your code here.
            ...
    """,
    inputs=_unbalanced_kitchens,
    points=2,
    hints=[
        "Least squares predicts each grade's mean, so start from `prices.groupby(grades).mean()`. "
        "What has to be subtracted for the effects to add up to zero?",
        "The intercept is the mean of those means. With groups of unequal size, that is not the "
        "mean price.",
    ],
)


@sum_coding.reference
def _sum_effects(prices: pd.Series, grades: pd.Series) -> pd.Series:
    means = prices.groupby(grades).mean()
    return means - means.mean()


@sum_coding.mistake(
    "These are measured from the mean of all the houses, which leans towards the commonest grade, "
    "so they do not add up to zero. Sum coding counts each grade once."
)
def _from_grand_mean(prices: pd.Series, grades: pd.Series) -> pd.Series:
    return prices.groupby(grades).mean() - prices.mean()


@sum_coding.mistake("These are differences from the first grade, which is treatment coding.")
def _treatment(prices: pd.Series, grades: pd.Series) -> pd.Series:
    means = prices.groupby(grades).mean()
    return means - means.iloc[0]


@sum_coding.mistake(
    "The last grade is missing. It has no column, but it has an effect: minus the sum of the rest."
)
def _omits_last(prices: pd.Series, grades: pd.Series) -> pd.Series:
    return _sum_effects(prices, grades).iloc[:-1]


def _pet_sales(rng: np.random.Generator) -> Case:
    kinds = ANIMALS[: rng.integers(3, 6)]
    animals = [*kinds, kinds[0], kinds[0], kinds[0], kinds[1]]
    costs = [15 + 20 * kinds.index(animal) + int(rng.integers(0, 9)) for animal in animals]
    sales = pd.DataFrame({"cost": costs, "animal": animals}, shuffled_index(rng, len(animals)))
    sales = sales.sample(frac=1, random_state=rng)
    return Case(costs=sales["cost"], animals=sales["animal"])


shortest = Exercise(
    id="intercept.shortest",
    name="shortest_intercept",
    starter="""
        def shortest_intercept(costs, animals):
            # Your code here.
            ...
    """,
    inputs=_pet_sales,
    points=3,
    hints=[
        "With an intercept `c`, an animal whose mean cost is `m` gets the coefficient `m - c`. "
        "Write the squared length of the whole solution as a function of `c`.",
        "You are minimising `(0 - c)**2` plus the sum of `(m - c)**2`. The number with the "
        "smallest sum of squared distances to a list of numbers is their mean. What is the list?",
    ],
)


@shortest.reference
def _shortest(costs: pd.Series, animals: pd.Series) -> float:
    means = costs.groupby(animals).mean()
    return means.sum() / (len(means) + 1)


@shortest.mistake(
    "This is scikit-learn's choice, the mean of the animals' means. It leaves the intercept out "
    "of the length, and here it counts."
)
def _intercept_is_free(costs: pd.Series, animals: pd.Series) -> float:
    return costs.groupby(animals).mean().mean()


@shortest.mistake(
    "This counts every sale. Each kind of animal has one coefficient, however many were sold.",
    extra=[0, 1],
)
def _counts_rows(costs: pd.Series, animals: pd.Series, extra: int) -> float:
    return costs.sum() / (len(costs) + extra)


@shortest.mistake(
    "Dividing by 3 was right for two kinds of animal. Here the number of kinds varies."
)
def _always_three(costs: pd.Series, animals: pd.Series) -> float:
    return costs.groupby(animals).mean().sum() / 3
