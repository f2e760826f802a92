"""The exercises of the chapter `example`. Edit these, and declare more in the same way."""

from pathlib import Path

import numpy as np
import pandas as pd

from fekit.checking import Case, Exercise

INTRODUCTION = "Practice for this chapter."
# The first cell of the notebook. Your solution may use whatever this imports.
SETUP = """
    import numpy as np
    import pandas as pd

    import fekit
"""

ORDERS = pd.read_csv(Path(__file__).with_name("example_orders.csv"))


def some_orders(rng: np.random.Generator) -> Case:
    """All randomness comes from `rng`, so that homework is graded on other rows."""
    return Case(orders=ORDERS.sample(6, random_state=rng))


unit_price = Exercise(
    id="example.unit_price",
    name="unit_price",
    title="The price of one item",
    prompt="""
        `orders` has the columns `total` and `items`, as in the table below. Write
        `unit_price(orders)`, which returns the mean price of an item in each order.

        ```{code-cell}
        orders = pd.read_csv("example_orders.csv")
        orders.head(3)
        ```
    """,
    data=["example_orders.csv"],
    inputs=some_orders,
    hints=["Arithmetic on two columns works row by row.", "Which column goes on top?"],
    reasoning="**Why it works.** A ratio lets orders of different sizes be compared.",
)


@unit_price.solution
def price_per_item(orders: pd.DataFrame) -> pd.Series:
    return orders["total"] / orders["items"]


@unit_price.mistake("The ratio is upside down. That is the number of items for one unit of money.")
def items_per_price(orders: pd.DataFrame) -> pd.Series:
    return orders["items"] / orders["total"]
