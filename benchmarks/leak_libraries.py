"""find_leaks on the transformers of three libraries: python -m benchmarks.leak_libraries

Install them first, in an environment of their own: category_encoders, feature-engine and skrub.

The truth does not come from find_leaks. On a target of pure noise, a transformer leaks if
boosted trees or a linear model predict that target better from its training output than from the
same output computed with another draw of the noise. It depends on its batch if rows that are
transformed alone differ from the same rows in the whole table.
"""

import inspect
import pkgutil
import warnings
from collections import Counter
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import version
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from fekit import find_leaks
from fekit.errors import FekitError

ROWS, DRAWS, GAIN = 300, 3, 0.05
NUMBERS, CATEGORIES = ["a", "b", "c"], ["shop", "town"]
LOOKUP = pd.DataFrame(
    {"town": ["Ayr", "Bath", "Cork"] * 9, "a": np.arange(27.0), "floor": np.arange(27.0) % 5}
)
MODEL = {"estimator": LogisticRegression(), "cv": 2}
# What a transformer cannot be built without, or would do nothing without.
SETTINGS: dict[str, dict[str, Any]] = {
    "AggJoiner": {"aux_table": "X", "operations": "mean", "key": "shop", "cols": "a"},
    "AggTarget": {"main_key": "shop", "operations": "mean"},
    "ArbitraryDiscretiser": {"binning_dict": {"a": [0, 2, np.inf]}},
    "ArbitraryOutlierCapper": {"max_capping_dict": {"a": 3}},
    "DecisionTreeDiscretiser": {"regression": False, "param_grid": {"max_depth": [4]}, "cv": 2},
    "DecisionTreeEncoder": {"regression": False, "param_grid": {"max_depth": [4]}, "cv": 2},
    "DecisionTreeFeatures": {
        "regression": False,
        "param_grid": {"max_depth": [4]},
        "cv": 2,
        "features_to_combine": 2,
    },
    "DatetimeSubtraction": {"variables": "when", "reference": "since"},
    "GeoDistanceFeatures": {"lat1": "a", "lon1": "b", "lat2": "c", "lon2": "a"},
    "InterpolationJoiner": {"aux_table": LOOKUP[["a", "floor"]], "key": "a"},
    "Joiner": {"aux_table": LOOKUP[["town", "floor"]].head(3), "key": "town", "suffix": "_"},
    "MultiAggJoiner": {
        "aux_tables": [LOOKUP],
        "operations": [["mean"]],
        "keys": [["town"]],
        "cols": [["floor"]],
    },
    "SessionEncoder": {"timestamp_col": "when", "split_by": "shop"},
    "TextFeatures": {"variables": ["shop"]},
    "DropFeatures": {"features_to_drop": ["a"]},
    "DropCols": {"cols": ["a"]},
    "GapEncoder": {"n_components": 3},
    "HashingEncoder": {"max_process": 1},
    "MathFeatures": {"variables": ["a", "b"], "func": "sum"},
    "ProbeFeatureSelection": MODEL,
    "RecursiveFeatureAddition": MODEL,
    "RecursiveFeatureElimination": {**MODEL, "threshold": -1},
    "RelativeFeatures": {"variables": ["a"], "reference": ["b"], "func": ["div"]},
    "SelectByInformationValue": {"threshold": 0.001, "bins": 2, "strategy": "equal_frequency"},
    "SelectByShuffling": MODEL,
    "SelectBySingleFeaturePerformance": {**MODEL, "threshold": None},
    "SelectCols": {"cols": ["a"]},
    "StringEncoder": {"n_components": 3},
}
# They download a model, or are the bases and wrappers of the others.
LEFT_OUT = ("TextEncoder", "LLMEncoder", "Base", "Apply", "Wrapper", "SingleColumn", "Pipeline")


def table() -> pd.DataFrame:
    rng = np.random.default_rng(0)
    data = pd.DataFrame(rng.lognormal(size=(ROWS, 3)), columns=NUMBERS)
    data["share"] = rng.random(ROWS)
    data["holes"] = data["a"].mask(rng.random(ROWS) < 0.1)
    data["shop"] = [f"shop {number}" for number in rng.permutation(ROWS) % 20]
    data["town"] = rng.choice(["Ayr", "Bath", "Cork"], ROWS)
    data["when"] = pd.date_range("2024-01-01", periods=ROWS)
    data["since"] = data["when"] - pd.to_timedelta(rng.integers(99, size=ROWS), unit="D")
    data["wait"] = data["when"] - data["since"]
    return data.set_index(pd.DatetimeIndex(data["when"], name="day"))


def noise(index: pd.Index, seed: int) -> pd.Series:
    return pd.Series(np.random.default_rng(seed + 1).integers(2, size=ROWS), index, name="y")


def transformer_classes(library: str) -> Iterator[type]:
    package = import_module(library)
    modules = [package]
    if library == "feature_engine":
        found = pkgutil.walk_packages(package.__path__, f"{library}.")
        modules = [import_module(m.name) for m in found if m.ispkg and "._" not in m.name]
    exported = (getattr(m, name) for m in modules for name in getattr(m, "__all__", ()))
    for each in dict.fromkeys(filter(inspect.isclass, exported)):
        if hasattr(each, "fit_transform") and not any(word in each.__name__ for word in LEFT_OUT):
            yield each


def set_up(kind: type) -> tuple[Any, pd.DataFrame] | None:
    """The transformer, and the first choice of columns that it accepts."""
    data = table()
    if "timeseries" not in kind.__module__:
        data = data.reset_index(drop=True)
    choices = [
        CATEGORIES,
        [*NUMBERS, "holes"],
        NUMBERS,
        ["share"],
        ["when", "since"],
        ["when"],
        ["wait"],
    ]
    if kind.__module__.startswith("skrub"):
        choices.insert(0, [*CATEGORIES, *NUMBERS, "holes", "when"])
    for columns in choices:
        try:
            step = kind(**SETTINGS.get(kind.__name__, {}))
            if hasattr(step, "__single_column_transformer__"):
                step = import_module("skrub").ApplyToCols(step, cols=columns[:1])
            if as_numbers(clone(step).fit_transform(data[columns], noise(data.index, 0))).size:
                return step, data[columns]
        except Exception:
            continue
    return None


def as_numbers(output: Any) -> pd.DataFrame:
    frame = pd.DataFrame(output.toarray() if sparse.issparse(output) else output)
    codes = [c if c.dtype.kind in "fiub" else c.astype(str).rank() for _, c in frame.items()]
    return pd.concat(codes, axis=1, ignore_index=True).astype(float)


def leaks_target(step: Any, inputs: pd.DataFrame) -> bool:
    def auc(model: Any, features: pd.DataFrame, target: pd.Series) -> float:
        target = target[features.index] if len(features) < ROWS else target
        risk = cross_val_predict(
            model, features.fillna(0), target, cv=3, method="decision_function"
        )
        return float(roc_auc_score(target, risk))

    targets = [noise(inputs.index, seed) for seed in range(DRAWS)]
    outputs = [as_numbers(clone(step).fit_transform(inputs.copy(), y)) for y in targets]
    if all(output.equals(outputs[0]) for output in outputs):
        return False
    trees = HistGradientBoostingClassifier(max_iter=20, max_depth=3, min_samples_leaf=5)
    gains = [
        [auc(model, outputs[n], y) - auc(model, outputs[n - 1], y) for n, y in enumerate(targets)]
        for model in (trees, make_pipeline(StandardScaler(), LogisticRegression()))
    ]
    return bool(np.mean(gains, axis=1).max() > GAIN)


def depends_on_batch(step: Any, inputs: pd.DataFrame) -> bool:
    fitted = clone(step).fit(inputs.copy(), noise(inputs.index, 0))

    def transform(rows: pd.DataFrame) -> pd.DataFrame:
        np.random.seed(0)
        return pd.DataFrame(fitted.transform(rows.copy())).select_dtypes("number")

    whole = transform(inputs)
    for count in (1, 5, 50):
        part = transform(inputs.head(count))
        if not np.allclose(part, whole.head(len(part)), rtol=1e-2, atol=1e-3, equal_nan=True):
            return True
    return False


def judge(step: Any, inputs: pd.DataFrame) -> tuple[str, str]:
    truth = leaks_target(step, inputs) or depends_on_batch(step, inputs)
    data = inputs.assign(y=noise(inputs.index, 0))
    try:
        model = make_pipeline(step, LogisticRegression())
        report = find_leaks(model, data, target="y", time=data.index.name, progress=False)
    except FekitError as error:
        return "refused", str(error)
    largest = max(report.leaks, key=lambda leak: leak.size, default=None)
    detail = f"{largest.cause} {largest.size:.3f}" if largest else " ".join(report.untested)
    if largest and largest.severity != "faint":
        return "caught" if truth else "false alarm", detail
    if truth:
        return "missed", detail
    return "faint" if largest else "clean" if report.passed else "untested", detail


def main() -> None:
    warnings.simplefilter("ignore")
    for library in ("category_encoders", "feature_engine", "skrub"):
        print(library, version(library))
        outcomes: Counter[str] = Counter()
        for kind in transformer_classes(library):
            case = set_up(kind)
            outcome, detail = judge(*case) if case else ("not set up", "")
            outcomes[outcome] += 1
            if outcome != "clean":
                print(f"  {kind.__name__:34} {outcome:12} {detail}", flush=True)
        print(" ", dict(outcomes))


if __name__ == "__main__":
    main()
