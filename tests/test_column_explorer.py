"""The explorer's numbers come from the code that it shows, whatever the table holds."""

import io
import warnings

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import fekit
from fekit.errors import FekitError

N = 120
HOSTILE = "it's \"$\\frac{$\"\n');raise SystemExit#<b>名"


def nasty_table():
    rng = np.random.default_rng(0)
    size = rng.lognormal(0, 1.5, N)
    when = pd.Series(pd.date_range("2021-01-01", periods=N, freq="97h", tz="Europe/Paris"))
    words = ["good", "bad", "dull", "fine", "slow", "cheap", "loud"]
    data = pd.DataFrame(
        {
            "id": np.arange(N),
            "size": size,
            "count": pd.Series(rng.poisson(2, N), dtype="Int64").mask(rng.random(N) < 0.2),
            "grade": pd.Categorical(rng.choice(["lo", "mid", "hi"], N), ["lo", "mid", "hi"], True),
            "when": when.mask(when.index == 4),
            "review": [" ".join(rng.choice(words, 6)) for _ in range(N)],
            "constant": 1,
            "empty": np.nan,
            "code": [f"u{i}" for i in range(N)],
            "lists": [[i] for i in range(N)],
            "mixed": [i % 17 if i % 20 else "n/a" for i in range(N)],
            "half words": [i % 3 if i % 2 else "none" for i in range(N)],
            "ratio": np.where(np.arange(N) % 9, rng.normal(size=N), np.inf),
            "flag": rng.random(N) < 0.5,
            "written": when.dt.strftime("%d/%m/%Y"),
            "wait": pd.to_timedelta(size, unit="h"),
            "only missing varies": np.where(rng.random(N) < 0.5, 1, np.nan),
            HOSTILE: rng.choice(["$a^$", "名", None], N),
            7: rng.normal(size=N),
            "y": np.log(size) + rng.normal(0, 0.3, N),
        }
    )
    twins = pd.DataFrame(rng.normal(size=(N, 2)), columns=["twin", "twin"])
    return pd.concat([data, twins], axis=1).set_axis(np.arange(N) // 2)


def choose(explorer, **settings):
    for name, value in settings.items():
        explorer.widgets[name].value = value
    assert explorer.error == ""
    return explorer.readout.line


def pasted(explorer, data):
    namespace = {"data": data}
    with warnings.catch_warnings(action="ignore"):
        exec(explorer.code, namespace)
    return namespace


def assert_code_gives_the_score(explorer, data):
    scores = pasted(explorer, data)["scores"]
    assert scores.notna().all(axis=None)
    before, after = (round(score, 3) + 0.0 for score in scores.mean())
    assert f"{before:.3f} → {after:.3f}" in explorer.readout.line


@pytest.fixture(scope="module")
def explorer():
    return fekit.explore(nasty_table(), target="y")


@pytest.mark.parametrize("column", ["size", "count", "grade", "when", "review"])
def test_the_code_of_every_treatment_gives_the_score_shown(explorer, column):
    choose(explorer, column=column)
    for treatment in explorer.widgets["treatment"].options:
        choose(explorer, treatment=treatment)
        assert_code_gives_the_score(explorer, nasty_table())


@pytest.mark.parametrize(
    ("column", "remark"),
    [
        ("mixed", "such as 'n/a'"),
        ("half words", "mixes numbers and words"),
        ("ratio", "Infinite values (14)"),
        ("flag", "one-hot"),
        ("written", "read as dates"),
        ("wait", "seconds"),
        ("only missing varies", "whether it is missing"),
        (HOSTILE, "one-hot"),
        ("7", "R²"),
        ("twin (column 22)", "R²"),
    ],
)
def test_awkward_columns_are_used(explorer, column, remark):
    choose(explorer, column="constant")
    assert remark in choose(explorer, column=column)
    assert "<b>" not in explorer.caption.value
    assert_code_gives_the_score(explorer, nasty_table())


@pytest.mark.parametrize(
    ("column", "reason"),
    [
        ("id", "an id"),
        ("code", "an id"),
        ("constant", "the same in all"),
        ("empty", "empty"),
        ("lists", "lists"),
    ],
)
def test_useless_columns_are_explained(explorer, column, reason):
    assert reason in choose(explorer, column=column)
    assert explorer.code == ""


@pytest.mark.parametrize(
    ("model", "classes"), [("linear", 3), ("nearest neighbours", 2), ("boosted trees", 2)]
)
def test_classes_with_every_model_and_the_other_columns(model, classes):
    data = nasty_table()
    data["y"] = pd.qcut(data["y"], classes, labels=list("abc")[:classes])
    untouched = data.copy()
    explorer = fekit.explore(data, target="y")
    choose(explorer, column="grade", treatment="encode: target mean, cross-fitted")
    line = choose(explorer, model=model, others=True)
    assert "Brier skill" in line
    assert_code_gives_the_score(explorer, data)
    assert "y" not in pasted(explorer, data)["X"]
    pd.testing.assert_frame_equal(data, untouched)


def test_a_log_helps_where_it_should_and_scaling_does_not(explorer):
    assert "It helps" in choose(explorer, column="size", treatment="transform: log")
    picture = np.asarray(Image.open(io.BytesIO(explorer.image.value)))
    assert all(third.std() > 10 for third in np.array_split(picture, 3, axis=1))
    assert "It helps" not in choose(explorer, treatment="scale: z-score")


def test_target_encoding_of_noise_gains_nothing():
    rng = np.random.default_rng(1)
    data = pd.DataFrame({"shop": rng.integers(150, size=400).astype(str), "y": rng.random(400)})
    explorer = fekit.explore(data.assign(shop="s" + data.shop), target="y")
    assert "It helps" not in choose(explorer, treatment="encode: target mean, cross-fitted")


@pytest.mark.parametrize("form", ["dates", "text", "index"])
def test_folds_run_forward_and_never_split_a_time(form):
    days = pd.Series(pd.date_range("2021-01-05", periods=N // 3, freq="5D").repeat(3))
    days = days.sample(frac=1, random_state=0).to_numpy()
    data = nasty_table()[["size", "y"]].assign(day=days)
    if form == "text":
        data["day"] = data["day"].dt.strftime("%d/%m/%Y")
    data = data.set_index("day") if form == "index" else data
    explorer = fekit.explore(data, target="y", time="day")
    assert "5 forward-only folds" in repr(explorer)
    assert all(days[a].max() < days[b].min() for a, b in pasted(explorer, data)["folds"])


def test_a_million_rows_are_sampled_and_a_rare_class_survives():
    data = pd.DataFrame({"x": np.random.default_rng(0).normal(size=1_000_000)})
    assert "sample of 5,000 of 1,000,000" in repr(fekit.explore(data.assign(y=data.x), target="y"))
    data["y"] = data.index < 40
    explorer = fekit.explore(data, target="y")
    assert (pasted(explorer, data)["y"] == "True").sum() == 40


def test_rows_without_a_target_are_left_out_and_counted():
    data = nasty_table()
    data["y"] = np.r_[np.nan, np.inf, data["y"].iloc[2:]]
    assert "Left out: 2 of the rows" in repr(fekit.explore(data, target="y"))


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ([1], {"target": "y"}, "DataFrame"),
        (nasty_table(), {"target": "sise"}, "'size'"),
        (nasty_table(), {"target": "twin"}, "2 columns"),
        (nasty_table(), {"target": "constant"}, "fewer than two"),
        (nasty_table(), {"target": "code"}, "120 classes"),
        (nasty_table(), {"target": "when"}, "numbers or classes"),
        (nasty_table(), {"target": "y", "time": "review"}, "read as times"),
        (nasty_table().head(8), {"target": "y"}, "20 usable rows"),
        (nasty_table()[["y"]], {"target": "y"}, "no column but"),
    ],
)
def test_bad_input_is_named(data, options, message):
    with pytest.raises(FekitError, match=message):
        fekit.explore(data, **options)
