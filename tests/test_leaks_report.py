"""What `find_leaks` reports, refuses and leaves alone."""

import pickle
import random
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from fekit import find_leaks
from fekit.errors import FekitError


def table(rows=200):
    rng = np.random.default_rng(3)
    return pd.DataFrame({"t": range(rows), "x": rng.normal(size=rows), "y": rng.normal(size=rows)})


class Forgetful(StandardScaler):
    def __init__(self, centre=True):
        self.with_mean = centre


def test_the_evidence_is_a_row_and_its_two_values():
    data = pd.DataFrame({"t": range(6), "x": [1, 2, None, 8, 5, 6], "y": [3, 1, 4, 1, 5, 9]})
    report = find_leaks(lambda d: d.x.bfill(), data.set_axis(list("abcdef")), target="y", time="t")
    (leak,) = report.leaks
    assert (leak.kind, leak.column, leak.row, leak.before) == ("future", "x", "c", 8)
    assert leak.evidence == "In row c it went from 8 to missing when the rows after 2 were removed."
    assert leak.cure in repr(report)


def test_a_clean_report_says_what_was_tried_and_that_it_is_no_proof():
    report = find_leaks(lambda d: d, table(), target="y")
    assert report.leaks == report.suspicions == []
    for text in (repr(report), report._repr_html_()):
        assert all(words in text for words in ("No leak found", "Tried", "no proof", "passes"))


def test_names_stay_text_in_the_card():
    html = find_leaks(lambda d: d.y.rename("<img src=x>"), table(), target="y")._repr_html_()
    assert "<img" not in html
    assert "&lt;img" in html


def test_random_features_are_told_from_a_leak_and_the_answer_repeats():
    outside = np.random.default_rng()

    def features(d):
        return d[["x"]].assign(
            legacy=np.random.rand(len(d)),
            modern=np.random.default_rng().random(len(d)),
            python=[random.random() for _ in d.x],
            outside=outside.random(len(d)),
            leak=d.y + np.random.normal(0, 9, len(d)),
        )

    first, second = (find_leaks(features, table(), target="y", time="t") for _ in range(2))
    assert [(leak.kind, leak.column) for leak in first.leaks] == [("target", "leak")]
    assert first.random_columns == ["legacy", "modern", "python", "outside", "leak"]
    assert repr(first) == repr(second)


def test_nothing_is_left_changed():
    data, pipeline = table(), make_pipeline(StandardScaler(), Ridge())

    def state():
        chance = pickle.dumps((pipeline, random.getstate(), np.random.get_state()))
        return chance, np.random.default_rng, np.random.seed, StratifiedKFold.split

    def vandal(d):
        d.iloc[:, 1] = 0.0
        return d

    before = state()
    find_leaks(pipeline, data, target="y")
    find_leaks(vandal, data, target="y")
    assert state() == before
    pd.testing.assert_frame_equal(data, table())


@pytest.mark.parametrize("classes", [False, True])
def test_a_column_that_is_too_good_is_a_suspicion_and_no_leak(classes):
    data = table().sort_values("y")
    data["after"] = np.exp(data.y)
    data["id"] = [f"n{i:03}" for i in range(len(data))]
    if classes:
        data["y"] = data.y > 1.5
        data["after"] = data.y.map({True: "refund", False: None})
    report = find_leaks(lambda d: d, data, target="y")
    assert report.leaks == []
    assert [suspicion.column for suspicion in report.suspicions] == ["after"]


def test_single_rows_are_found_in_a_large_table_with_no_more_calls():
    def features(d):
        calls.append(len(d))
        odd = d.t == 137
        past = d.y.shift().expanding().mean()
        return pd.DataFrame({"own": past.mask(odd, d.y), "next": d.x.mask(odd, d.x.shift(-1))})

    for rows in (200, 50_000):
        calls = []
        report = find_leaks(features, table(rows), target="y", time="t")
        found = [(leak.kind, leak.column, leak.row) for leak in report.leaks]
        assert found == [("target", "own", 137), ("future", "next", 137)]
        assert report.calls == len(calls) < 200


@pytest.mark.parametrize(
    ("features", "data", "options", "message"),
    [
        (table(), table(), {}, "function or transformer"),
        (StandardScaler, table(), {}, "instance"),
        (Forgetful(), table(), {}, "under its own name"),
        (Ridge(), table(), {}, "only predicts"),
        (abs, [1], {}, "DataFrame"),
        (abs, table(), {"target": "Y"}, "not a column"),
        (abs, table(), {"target": table().y}, "name of a column"),
        (abs, table(), {"time": "y"}, "different columns"),
        (abs, table(3), {}, "4 rows or more"),
        (abs, table().assign(y=1), {}, "fewer than two"),
        (abs, table(4).assign(t=["1/2/20", "2/1/20"] * 2), {"time": "t"}, "day-first"),
        (lambda d: None, table(), {}, "returned None"),
        (lambda d: d.nope, table(), {}, "AttributeError.*nope"),
    ],
)
def test_bad_input_is_named(features, data, options, message):
    with pytest.raises(FekitError, match=message):
        find_leaks(features, data, **{"target": "y", **options})


def test_the_manual_runs():
    docs = Path(__file__).parents[1] / "docs"
    page = "".join((docs / name).read_text("utf-8") for name in ("own-data.md", "exploring.md"))
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 7
    namespace = {}
    for example in examples:
        exec(example, namespace)
    (shown,) = re.findall(r"```text\n(.*?)\n```", page, re.DOTALL)
    assert shown == "\n".join(map(repr, namespace["report"].leaks))
