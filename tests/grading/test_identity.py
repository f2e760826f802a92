"""Stored marks are reused under one identity, which must change with all that they depend on."""

import os
import sys

import pytest

from fekit.grading.assignment import read_assignment
from fekit.grading.execute.identity import identify
from fekit.grading.execute.sandbox.launcher import Isolation, Launcher
from fekit.grading.limits import Limits
from tests.grading.homework import write_files

PRIVATE = """
from fekit.checking import Case, Exercise, Wrong
import teachers_helper

def read(name):
    with open({home!r} + name) as file:
        return float(file.read())

AT_LOAD = read("/at_load.txt")
half = Exercise("hw.half", "half", "", lambda rng: Case(x=rng.random() + read("/input.txt")))
half.reference(lambda x: x / 2)

@half.judge
def is_close(result, case):
    if abs(result - case["x"] / 2) > AT_LOAD * read("/judge.txt") * teachers_helper.MARGIN:
        raise Wrong("Too far.")
"""
MANIFEST = '{"format": 1, "name": "hw", "seed": 5, "points": {"hw.half": 1}, "private": ["a.py"]}'
CHANGES = {
    "at_load.txt": "2",
    "input.txt": "2",
    "judge.txt": "2",
    "helpers/teachers_helper.py": "MARGIN = 0.25",
    "site-packages/new_library.py": "",
    "site-packages/old_library/deep/table.csv": "corrected",
    "hw/assignment.json": MANIFEST.replace("5", "6"),
}


@pytest.fixture
def identity(tmp_path, monkeypatch):
    files = dict.fromkeys(CHANGES, "1") | {
        "hw/assignment.json": MANIFEST,
        "hw/private/a.py": PRIVATE.format(home=str(tmp_path)),
        "helpers/teachers_helper.py": "MARGIN = 0.1",
    }
    del files["site-packages/new_library.py"]
    write_files(tmp_path, files)
    # The real libraries are left out, since another test may be compiling them.
    own = [entry for entry in sys.path if not entry.endswith("-packages")]

    def identity(seconds=20):
        with monkeypatch.context() as patch:
            patch.chdir(tmp_path / "helpers")
            patch.setattr(sys, "path", [os.getcwd(), str(tmp_path / "site-packages"), *own])
            assignment = read_assignment(tmp_path / "hw")
            del sys.modules["teachers_helper"]
            return identify(assignment, Launcher(Isolation.NONE, Limits(seconds=seconds)))

    return identity


@pytest.mark.parametrize("name", CHANGES)
def test_it_changes_with_a_library_a_data_file_or_the_seed(identity, tmp_path, name):
    before = identity()
    write_files(tmp_path, {name: CHANGES[name]})
    assert identity() != before


def test_it_follows_the_limits_and_not_the_points_or_other_files(identity, tmp_path):
    before = identity()
    new_points = MANIFEST.replace('half": 1', 'half": 3')
    write_files(tmp_path, {"hw/assignment.json": new_points, "helpers/notes.py": ""})
    assert identity() == before != identity(seconds=30)
