"""Cost of find_leaks, in calls and against one call of `features`: python benchmarks/leaks.py"""

import argparse
from collections.abc import Callable
from time import process_time
from timeit import repeat
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.preprocessing import StandardScaler, TargetEncoder

from fekit import find_leaks


def sales(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    data = pd.DataFrame({"day": np.arange(rows) // 100, "shop": np.arange(rows) % 100})
    data["price"] = rng.lognormal(size=rows)
    data["sold"] = rng.gamma(2, size=rows)
    data.loc[rows // 3, "price"] = np.nan
    return data


def windows(data: pd.DataFrame) -> pd.DataFrame:
    """Three honest features, and a back-fill that touches one row."""
    shops = data.groupby("shop")
    lag = shops["sold"].shift()
    week = lag.groupby(data["shop"]).rolling(7).mean().droplevel(0)
    return pd.DataFrame(
        {"lag": lag, "week": week, "log": np.log(data["price"]), "filled": shops["price"].bfill()}
    )


def measure(name: str, features: Any, call: Callable, data: pd.DataFrame, time: str | None) -> None:
    once = min(repeat(lambda: call(data), timer=process_time, number=1, repeat=5))
    start = process_time()
    report = find_leaks(features, data, target="sold", time=time, progress=False)
    seconds = process_time() - start
    found = [f"{leak.kind}:{leak.column}" for leak in report.leaks]
    print(
        f"{name:8} {len(data):>9,} rows {report.calls:4} calls {seconds:6.1f} s "
        f"= {seconds / once:4.0f} x one call ({once:.3f} s)  found {found}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, default=[100_000, 1_000_000])
    encoder = make_column_transformer((TargetEncoder(), ["shop"]), (StandardScaler(), ["price"]))
    for rows in parser.parse_args().rows:
        data = sales(rows)
        measure("windows", windows, windows, data, "day")
        measure("encoder", encoder, lambda d: encoder.fit_transform(d, d["sold"]), data, None)


if __name__ == "__main__":
    main()
