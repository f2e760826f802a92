import gzip
import re

import pandas as pd
import pytest

from fekit import datasets
from fekit.datasets import FOLDER, load, names
from fekit.errors import FekitError

NOTES = (FOLDER / "README.md").read_text(encoding="utf-8")
DICTIONARY = (FOLDER / "columns.md").read_text(encoding="utf-8")


def test_the_notes_list_every_dataset_with_its_shape():
    listed = re.findall(r"^\| `(\w+)` \| (\d+) × (\d+) \|", NOTES, re.MULTILINE)
    shapes = {name: (int(rows), int(columns)) for name, rows, columns in listed}
    assert shapes == {name: load(name).shape for name in names()}


@pytest.mark.parametrize("name", names())
def test_the_dictionary_describes_each_column_once(name):
    columns = list(load(name).columns)
    section = DICTIONARY.split(f"\n## {name}\n")[1].split("\n## ")[0]
    described = []
    for cell in re.findall(r"^\| (`.+?`) \| \S.* \|$", section, re.MULTILINE):
        named = re.findall(r"`(.+?)`", cell)
        if " to " in cell:
            named = columns[columns.index(named[0]) : columns.index(named[1]) + 1]
        described += named
    assert sorted(described) == sorted(columns)


def test_changing_a_table_does_not_change_the_next_load():
    tips = load("tips")
    tips.loc[0, "tip"] = -1.0
    del tips["day"]
    assert load("tips").loc[0, ["tip", "day"]].tolist() == [1.01, "Sun"]


@pytest.mark.parametrize(
    ("name", "column", "first"),
    [
        ("bikeshare", "timestamp", "2011-01-01"),
        ("co2", "date", "1958-03-29"),
        ("flights", "sched_dep_utc", "2013-01-01 10:15+00:00"),
        ("us_employment", "Month", "1990-01-01"),
        ("weather", "time_hour", "2013-01-01 06:00+00:00"),
    ],
)
def test_dates_are_parsed_with_their_zone(name, column, first):
    assert load(name)[column].min() == pd.Timestamp(first)


def test_iris_names_its_species():
    petals = load("iris").groupby("species")["petal_length"].mean().round(1)
    assert petals.to_dict() == {"setosa": 1.5, "versicolor": 4.3, "virginica": 5.6}


def test_only_an_empty_field_is_a_gap(tmp_path, monkeypatch):
    (tmp_path / "veneers.csv.gz").write_bytes(gzip.compress(b"id,kind\n1,None\n2,NA\n3,\n"))
    monkeypatch.setattr(datasets, "FOLDER", tmp_path)
    assert load("veneers")["kind"].fillna("gap").tolist() == ["None", "NA", "gap"]


@pytest.mark.parametrize("wrong", ["Ames", "", "../datasets/ames", None, ["ames"]])
def test_a_wrong_name_lists_the_right_ones(wrong):
    with pytest.raises(FekitError, match=", ".join(names())):
        load(wrong)


def test_a_near_miss_gets_a_suggestion():
    with pytest.raises(FekitError, match="Did you mean 'auto_mpg'"):
        load("auto-mpg")
