"""Chapter 14: lags and rolling windows."""

import functools

import numpy as np
import pandas as pd

from fekit.checking import Case, Exercise, shuffled_index
from fekit.datasets import load


def _series(rng: np.random.Generator) -> Case:
    values = pd.Series(rng.choice(np.arange(10, 99), 8, replace=False), shuffled_index(rng, 8))
    return Case(values=values.rename("kg"), size=int(rng.integers(2, 6)))


lag_table = Exercise(
    id="windows.lag_table",
    name="lag_table",
    starter="""
        def lag_table(values, size):
            # Your code here.
            ...
    """,
    inputs=_series,
    cases=8,
    named_columns=True,
    hints=[
        "Make one column first. In which direction must the values move for a row to see the "
        "one before it?",
        '`values.shift(k)` is lag `k`. Build a dict with the keys `f"lag_{k}"`, for `k` from 1 '
        "to `size` inclusive, and make it a frame.",
    ],
)


@lag_table.reference
def _lags(values: pd.Series, size: int) -> pd.DataFrame:
    return pd.DataFrame({f"lag_{k}": values.shift(k) for k in range(1, size + 1)})


@lag_table.mistake("These are later values. A positive shift brings earlier ones down to a row.")
def _leads(values: pd.Series, size: int) -> pd.DataFrame:
    return _lags(values.iloc[::-1], size).iloc[::-1]


@lag_table.mistake("`lag_1` is the row's own value, which is the target. Start from `shift(1)`.")
def _starts_at_zero(values: pd.Series, size: int) -> pd.DataFrame:
    return pd.DataFrame({f"lag_{k + 1}": values.shift(k) for k in range(size)})


@lag_table.mistake("The last lag is missing: `range(1, size)` stops before `size`.")
def _one_short(values: pd.Series, size: int) -> pd.DataFrame:
    return _lags(values, size - 1)


def _sales(rng: np.random.Generator) -> pd.DataFrame:
    """Three products with different spans, in an order that is wrong for each of them."""
    start = pd.Timestamp("2022-08-01") + pd.DateOffset(months=int(rng.integers(3)))
    months = pd.date_range(start, periods=9, freq="MS")
    spans = zip(
        rng.permutation(["tea", "rice", "oats"]), [months[:8], months[2:], months[4:7]], strict=True
    )
    sales = pd.concat([pd.DataFrame({"product": name, "month": span}) for name, span in spans])
    sales["kg"] = rng.choice(np.arange(10.0, 60), len(sales), replace=False)
    # Each product's second month is a record, and its third is not.
    sales["kg"] += 50 * (sales.index == 1)
    sales = sales.iloc[np.argsort(rng.random(len(sales)) + 0.8 * (sales.index == 0))]
    return sales.set_axis(shuffled_index(rng, len(sales)))


past_mean = Exercise(
    id="windows.past_mean",
    name="past_mean",
    starter="""
        def past_mean(sales, window):
            # Your code here.
            ...
    """,
    inputs=lambda rng: Case(sales=_sales(rng), window=int(rng.integers(2, 6))),
    cases=8,
    points=2,
    hints=[
        "Three things must happen before the rolling mean: one about the order of the rows, one "
        "about products, and one about the current month.",
        'Sort by month, then `groupby("product")["kg"].transform(...)` with a function that '
        "shifts and then rolls. The result keeps its row labels, so it lines up with `sales`.",
    ],
)


def _by_product(sales: pd.DataFrame) -> "pd.api.typing.SeriesGroupBy":
    return sales.sort_values("month").groupby("product")["kg"]


@past_mean.reference
def _past_mean(sales: pd.DataFrame, window: int) -> pd.Series:
    means = _by_product(sales).transform(lambda kg: kg.shift().rolling(window).mean())
    return means.reindex(sales.index)


@past_mean.mistake(
    "Each window includes the row's own month, so the feature contains the answer. Shift by one "
    "before you roll."
)
def _includes_the_present(sales: pd.DataFrame, window: int) -> pd.Series:
    return _by_product(sales).transform(lambda kg: kg.rolling(window).mean()).reindex(sales.index)


@past_mean.mistake(
    "The windows follow the order of the rows, which is not time. Sort by month first."
)
def _unsorted(sales: pd.DataFrame, window: int) -> pd.Series:
    return sales.groupby("product")["kg"].transform(lambda kg: kg.shift().rolling(window).mean())


@past_mean.mistake(
    "Windows run from one product into another. Both the shift and the rolling mean must happen "
    "within each product.",
    order=[["product", "month"], ["month", "product"]],
)
def _ungrouped(sales: pd.DataFrame, window: int, order: list[str]) -> pd.Series:
    return sales.sort_values(order)["kg"].shift().rolling(window).mean().reindex(sales.index)


@past_mean.mistake(
    "The rolling mean is within each product, but the shift is not, so a product's first month "
    "gets another's last mean."
)
def _shifts_across(sales: pd.DataFrame, window: int) -> pd.Series:
    means = _includes_the_present(sales.sort_values(["product", "month"]), window)
    return means.shift().reindex(sales.index)


@past_mean.mistake("Early rows get the mean of a part window. They should be NaN until it is full.")
def _part_windows(sales: pd.DataFrame, window: int) -> pd.Series:
    means = _by_product(sales).transform(lambda kg: kg.shift().rolling(window, 1).mean())
    return means.reindex(sales.index)


previous_best = Exercise(
    id="windows.previous_best",
    name="previous_best",
    starter="""
        def previous_best(sales):
            return sales.groupby("product")["kg"].transform("max")
    """,
    inputs=lambda rng: Case(sales=_sales(rng)),
    hints=[
        "Take a product's first month. Which months went into its feature, and which of them had "
        "happened by then?",
        "You need an expanding maximum in order of time, moved down one month, and all of that "
        "within each product.",
    ],
)


@previous_best.reference
def _previous_best(sales: pd.DataFrame) -> pd.Series:
    return _by_product(sales).transform(lambda kg: kg.cummax().shift()).reindex(sales.index)


@previous_best.mistake("This is the best of the whole history, future months included.")
def _whole_history(sales: pd.DataFrame) -> pd.Series:
    return sales["product"].map(_by_product(sales).max())


@previous_best.mistake(
    "The future is gone, but the row's own month still counts, so every new record gives itself "
    "away. Shift by one."
)
def _counts_this_month(sales: pd.DataFrame) -> pd.Series:
    return _by_product(sales).cummax().reindex(sales.index)


@previous_best.mistake(
    "`cummax` returns a plain Series, so the `shift` after it ignores the groups and moves values "
    "between products. Do both inside one `transform`.",
    order=[["product", "month"], ["month"]],
)
def _shift_escapes(sales: pd.DataFrame, order: list[str]) -> pd.Series:
    return sales.sort_values(order).groupby("product")["kg"].cummax().shift().reindex(sales.index)


@previous_best.mistake("'Earlier' here means higher in the table. Sort by month first.")
def _best_unsorted(sales: pd.DataFrame) -> pd.Series:
    return sales.groupby("product")["kg"].transform(lambda kg: kg.cummax().shift())


@functools.cache
def _employment() -> pd.DataFrame:
    return load("us_employment").pivot(index="Month", columns="Title", values="Employed")


def _jobs(rng: np.random.Generator) -> Case:
    """Each sector loses a month that is looked up a year later, and one that is not."""
    # The first year holds a 29 February, so that it is not 365 days long.
    start = int(48 * rng.integers(6) + rng.integers(14, 26))
    wide = _employment().iloc[start : start + 17].sample(2, axis=1, random_state=rng)
    jobs = wide.melt(value_name="Employed", ignore_index=False).reset_index()
    jobs = jobs.drop([1, rng.integers(5, 12), 17 + 3, 17 + rng.integers(5, 12)])
    return Case(jobs=jobs.sample(frac=1, random_state=rng).set_axis(shuffled_index(rng, len(jobs))))


year_ago = Exercise(
    id="windows.year_ago",
    name="year_ago",
    starter="""
        def year_ago(jobs):
            # Your code here.
            ...
    """,
    inputs=_jobs,
    points=2,
    hints=[
        "`shift(12)` counts rows, and here twelve rows are not always a year. Look values up by "
        "date instead.",
        "Copy the table and add `pd.DateOffset(years=1)` to its months. Index that by sector and "
        "month, and `join` it to `jobs` on those two columns.",
    ],
)


@year_ago.reference
def _year_ago(jobs: pd.DataFrame) -> pd.Series:
    return _moved_by(jobs, years=1)


def _moved_by(jobs: pd.DataFrame, **offset: int) -> pd.Series:
    keys = ["Title", "Month"]
    moved = jobs.assign(Month=jobs["Month"] + pd.DateOffset(**offset)).set_index(keys)
    return jobs[keys].join(moved, on=keys)["Employed"]


@year_ago.mistake(
    "This goes back twelve rows. Where a month is missing in between, that is more than a year."
)
def _counts_rows(jobs: pd.DataFrame) -> pd.Series:
    return jobs.sort_values("Month").groupby("Title")["Employed"].shift(12).reindex(jobs.index)


@year_ago.mistake("These values are from a year later. Move the dates the other way.")
def _year_ahead(jobs: pd.DataFrame) -> pd.Series:
    return _moved_by(jobs, years=-1)


@year_ago.mistake("365 days falls a day short in a leap year. Use `pd.DateOffset(years=1)`.")
def _ignores_leap_years(jobs: pd.DataFrame) -> pd.Series:
    return _moved_by(jobs, days=365)


def _months_and_horizon(rng: np.random.Generator) -> Case:
    # The test starts in March, so counting thirty days to a month goes wrong.
    year = int(rng.integers(2001, 2024))
    span = pd.date_range(f"{year}-08-01", periods=10, freq="MS")
    months = pd.Series(span.repeat(2), shuffled_index(rng, 20), name="month")
    months = months.sample(frac=1, random_state=rng)
    return Case(months=months, test_start=span[7], horizon=int(rng.integers(2, 6))).again(horizon=1)


safe_to_train = Exercise(
    id="windows.safe_to_train",
    name="safe_to_train",
    starter="""
        def safe_to_train(months, test_start, horizon):
            # Your code here.
            ...
    """,
    inputs=_months_and_horizon,
    cases=8,
    points=2,
    hints=[
        "Work out the last month that goes into each row's target. Check your rule with a "
        "horizon of 1, where no gap is needed.",
        "That month is `months + pd.DateOffset(months=horizon - 1)`, and it must come before "
        "`test_start`.",
    ],
)


@safe_to_train.reference
def _safe(months: pd.Series, test_start: pd.Timestamp, horizon: int) -> pd.Series:
    return months + pd.DateOffset(months=horizon - 1) < test_start


@safe_to_train.mistake(
    "There is no gap. The last of these rows have targets that run on into the test period."
)
def _no_gap(months: pd.Series, test_start: pd.Timestamp, horizon: int) -> pd.Series:
    return months < test_start


@safe_to_train.mistake(
    "Safe, but a month is wasted. The target starts with the row's own month, so it reaches only "
    "`horizon - 1` months beyond it."
)
def _gap_too_long(months: pd.Series, test_start: pd.Timestamp, horizon: int) -> pd.Series:
    return _safe(months, test_start, horizon + 1)


def _suspect_features(rng: np.random.Generator) -> Case:
    """Windows that end before the row, at it, after it, and that lie wholly after it."""
    noise = pd.Series(rng.normal(size=1000), name="noise")
    windows = [(3, 1), (1, 1), (4, 2), (4, 0), (3, -1), (1, -5)]
    windows.append((int(rng.integers(2, 5)), int(rng.integers(-1, 3))))
    columns = {
        name: noise.rolling(size).mean().shift(shift)
        for name, (size, shift) in zip(
            rng.permutation(list("abcdefg")).tolist(), windows, strict=True
        )
    }
    return Case(noise=noise.round(4), features=pd.DataFrame(columns).sort_index(axis=1).round(4))


peeking_columns = Exercise(
    id="windows.peeking",
    name="peeking_columns",
    starter="""
        def peeking_columns(noise, features):
            # Your code here.
            ...
    """,
    inputs=_suspect_features,
    points=3,
    hints=[
        "In white noise, a mean is correlated with the values that went into it and with no "
        "others. How strongly, if it is a mean of four?",
        "Correlate each column with `noise.shift(-k)` for `k` from 0 to 5. An ingredient gives "
        "0.5 or more, and anything else is near 0.",
    ],
)


def _correlated(noise: pd.Series, features: pd.DataFrame, steps: range) -> list[str]:
    strongest = pd.concat([features.corrwith(noise.shift(-k)) for k in steps], axis=1).max(axis=1)
    return list(features.columns[strongest > 0.25])


peeking_columns.reference(lambda noise, features: _correlated(noise, features, range(6)))
peeking_columns.mistake(
    "These contain the row's own value. One more column skips that value and uses later ones, "
    "so compare with the future too."
)(lambda noise, features: _correlated(noise, features, range(1)))
peeking_columns.mistake(
    "These use later values. A window that ends at the row itself is a leak too, since that "
    "value is the target."
)(lambda noise, features: _correlated(noise, features, range(1, 6)))
