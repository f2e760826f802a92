"""Which of one student's files are graded, and what the notes say of the others."""

import json

import pytest

from fekit import workspace
from fekit.course_files import COURSE_ROOT
from fekit.grading.intake import hand_in
from fekit.grading.intake.course_copies import is_course_copy
from fekit.grading.intake.files import in_folder
from fekit.grading.intake.notebooks import read_notebook
from fekit.grading.intake.submissions import Submission, Upload
from tests.grading.homework import RIGHT, WRONG, notebook, write_files, zipped

CENTRE, RESCALE = {"hw.centre": "centre"}, {"scaling.rescale": "rescale"}
SOLUTIONS = (COURSE_ROOT / "solutions/02_scaling.ipynb").read_bytes()
EXERCISES = (COURSE_ROOT / "exercises/02_scaling.ipynb").read_bytes()


def handed_in(folder, files, answers=CENTRE):
    uploads = [Upload(file) for file in in_folder(write_files(folder, files))]
    found = hand_in.open_submission(Submission("ann", uploads=uploads), answers)
    return found.candidates, " ".join(found.notes)


def without_text(content):
    cells = [cell for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"]
    return json.dumps({"cells": cells})


@pytest.mark.parametrize("folder", ["solutions", "notebooks", "exercises"])
def test_every_notebook_of_the_course_is_recognised_wherever_it_lies(folder, tmp_path):
    paths = sorted((COURSE_ROOT / folder).glob("[0-9][0-9]_*.ipynb"))[folder == "notebooks" :]
    verdicts = {is_course_copy(tmp_path, read_notebook(path.read_bytes()), []) for path in paths}
    assert verdicts == {folder != "exercises"}


@pytest.mark.parametrize("as_zip", [False, True])
def test_in_a_workspace_only_the_exercises_count(tmp_path, as_zip):
    workspace.update(tmp_path / "w")
    files = {p.relative_to(tmp_path).as_posix(): p.read_bytes() for p in tmp_path.rglob("*.ipynb")}
    files = {"all.zip": zipped(files)} if as_zip else files
    candidates, notes = handed_in(tmp_path / "ann", files, RESCALE)
    assert [one.name.removeprefix("all.zip/") for one in candidates] == [
        "w/exercises/02_scaling.ipynb"
    ]
    assert "the course's own solutions or chapters" in notes


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("solutions/02_scaling.ipynb", without_text(SOLUTIONS)),
        ("solutions/02_scaling.old-1.ipynb", SOLUTIONS.replace(b"Scaling", b"Older title")),
        ("exercises/Copy of answers.ipynb", SOLUTIONS),
    ],
    ids=["no_text", "another_release", "moved"],
)
def test_a_changed_copy_of_the_solutions_is_neither_graded_nor_in_reach(tmp_path, name, content):
    files = {name: content, "exercises/02_scaling.ipynb": EXERCISES, "hw.ipynb": EXERCISES}
    candidates, _ = handed_in(tmp_path, files, RESCALE)
    assert [one.name for one in candidates] == ["exercises/02_scaling.ipynb", "hw.ipynb"]
    assert list(candidates[1].files) == ["exercises/02_scaling.ipynb"]


def test_the_solutions_alone_are_graded_with_a_note(tmp_path):
    (only,), notes = handed_in(tmp_path, {"hw.ipynb": SOLUTIONS}, RESCALE)
    assert only.cells and "a copy of the course's own" in notes


def test_a_folder_of_solutions_is_no_work(tmp_path):
    other = (COURSE_ROOT / "solutions/01_features.ipynb").read_bytes()
    (only,), _ = handed_in(tmp_path, {"a.ipynb": SOLUTIONS, "b.ipynb": other}, RESCALE)
    assert "wrong notebook" in only.problem


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("done.zip", zipped({"hw.ipynb": RIGHT})),
        ("done.zip", zipped({"inner.zip": zipped({"hw.ipynb.txt": RIGHT})})),
        ("hw.ipynb.json", RIGHT),
        ("no extension", RIGHT),
        ("checked.ipynb", notebook("fekit.check('hw.centre', lambda v: v - v.mean())")),
        ("imported.ipynb", notebook("from helper import *")),
    ],
    ids=["zip", "zip_in_zip", "json", "bare", "checked", "imported"],
)
def test_work_beside_the_untouched_handout_is_found(tmp_path, name, content):
    candidates, _ = handed_in(tmp_path, {"handout.ipynb": notebook(WRONG), name: content})
    assert len([one for one in candidates if one.cells]) == 2


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        (".final.ipynb", RIGHT, "hidden"),
        (".ipynb_checkpoints/lost-checkpoint.ipynb", RIGHT, "hidden"),
        ("done.rar", "Rar!", "other than a zip"),
        ("done.zip", "cut short", "not a whole zip"),
        ("report.pdf", "%PDF", "put beside the notebook"),
        ("big.csv", "x" * 2001, "past the limit"),
    ],
    ids=["hidden", "checkpoint", "rar", "damaged", "pdf", "large"],
)
def test_what_is_not_graded_is_named(tmp_path, monkeypatch, name, content, said):
    monkeypatch.setattr(hand_in, "MOST_COMPANION_BYTES", 2000)
    candidates, notes = handed_in(tmp_path, {"hw.ipynb": RIGHT, name: content})
    account = notes + " ".join(f"{one.name} {one.problem}" for one in candidates)
    assert name in account and said in account


def test_too_many_companions_are_noted(tmp_path):
    data = {f"data/{n:03}.csv": "1" for n in range(201)}
    (only,), notes = handed_in(tmp_path, {"hw.ipynb": RIGHT, **data})
    assert len(only.files) == 200 and "200 files or 32 MB: data/200.csv." in notes


def test_zips_without_end_are_given_up_on(tmp_path):
    content = zipped({"hw.ipynb": RIGHT})
    for _ in range(9):
        content = zipped({"again.zip": content})
    (only,), _ = handed_in(tmp_path, {"hw.zip": content})
    assert "too many zips" in only.problem


def test_zipped_data_stays_zipped_and_a_helper_reaches_a_zipped_notebook(tmp_path):
    files = {"hw.zip": zipped({"hw.ipynb": RIGHT}), "data.zip": zipped({"x.csv": ""}), "h.py": ""}
    (only,), _ = handed_in(tmp_path, files)
    assert set(only.files) == {"data.zip", "h.py"}


def test_too_many_notebooks(tmp_path):
    (only,), _ = handed_in(tmp_path, {f"{n}.ipynb": RIGHT for n in range(11)})
    assert "more than 10 notebooks" in only.problem


def test_a_link_entry_is_named(tmp_path):
    (only,), _ = handed_in(tmp_path, {"link.html": "<html>"})
    assert "a link was handed in" in only.problem
