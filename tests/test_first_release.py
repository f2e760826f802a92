"""A private file, an assignment, its handout and a workspace that fekit 0.1.0 made still work.

Its results folder is opened in tests/grading, with the other results.
"""

import json
import os
import zipfile
from pathlib import Path

import pytest

import fekit
from fekit import workspace
from tests.grading.conftest import sandbox  # noqa: F401
from tests.grading.homework import fekit as command
from tests.grading.homework import read_grades, write_files

ANSWERS = {
    "standardize": "lambda train, test: (test - train.mean()) / train.std()",
    "fill_income_gaps": "lambda train, test: test.fillna(train.median())",
    "tame_skew": "np.log",
    "heaviest": "lambda t: t.groupby(t.kind.cat.as_ordered()).kg.sum().sort_values().index",
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    with zipfile.ZipFile(Path(__file__).parent / "fixtures/v1/teacher_and_learner.zip") as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)


def filled_handout():
    notebook = json.loads(Path("homework/handout.ipynb").read_bytes())
    for cell in notebook["cells"]:
        for name, answer in ANSWERS.items():
            if "".join(cell["source"]).startswith(f"def {name}("):
                cell["source"] = f"{name} = {answer}"
    return notebook


def test_its_handout_checks_answers():
    names, verdicts = {}, []
    for cell in filled_handout()["cells"]:
        if (source := "".join(cell["source"])).startswith("fekit.check"):
            verdicts.append(eval(source, names))
        elif cell["cell_type"] == "code":
            exec(source, names)
    assert [verdict.passed for verdict in verdicts] == [True] * 4
    backwards = fekit.check_examples(
        lambda sales: names["heaviest"](sales)[::-1], names["examples_for_heaviest"]
    )
    assert "The order counts" in backwards.message


def test_its_assignment_grades_its_handout(sandbox):  # noqa: F811
    write_files(Path("class"), {"ann.ipynb": json.dumps(filled_handout())})
    assert command("grade", "homework", "class", "--out", "results") == 0
    ann = read_grades(Path("results"))["ann"]
    assert (ann["total"], ann["max"], ann["notes"]) == ("7", "7", "")


def test_its_private_file_and_assignment_can_be_set_again(capsys):
    manifest = Path("homework/assignment.json").read_bytes()
    assert command("assign", "mine.py", "--out", "another") == 0
    assert command("assign", "--out", "homework", "--gradescope") == 0
    assert Path("homework/assignment.json").read_bytes() == manifest
    assert not list(Path("homework").rglob("*.new*"))

    Path("mine.py").write_text(Path("mine.py").read_text().replace("Rank the", "Sort the"))
    os.utime("homework/private/mine.py", (0, 0))
    assert command("assign", "--out", "homework") == 1
    assert "copy it over" in capsys.readouterr().err
    Path("homework/private/mine.py").write_bytes(Path("mine.py").read_bytes())
    assert command("assign", "--out", "homework") == 0
    assert "Sort the kinds" in Path("homework/handout.ipynb").read_text(encoding="utf-8")


def test_its_exercises_read_data_from_where_the_teacher_stands(sandbox, capsys):  # noqa: F811
    copy = Path("homework/private/mine.py")
    copy.write_text(copy.read_text() + '\nRATES = pd.read_csv("rates.csv")\n')
    write_files(Path(), {"rates.csv": "rate\n3\n", "class/ann.ipynb": json.dumps(filled_handout())})
    assert command("grade", "homework", "class", "--out", "results") == 0
    assert read_grades(Path("results"))["ann"]["total"] == "7"

    assert command("assign", "--out", "homework") == 1
    assert f"Copy that file into {copy.parent}" in capsys.readouterr().err
    Path("rates.csv").rename(copy.with_name("rates.csv"))
    assert command("assign", "--out", "homework") == 0
    assert command("grade", "homework", "class", "--out", "results") == 0


def test_its_workspace_keeps_its_work_and_progress(monkeypatch):
    edited = Path("workspace/exercises/02_scaling.ipynb").resolve()
    before = edited.read_bytes()
    changes = workspace.update(Path("workspace").resolve())
    assert changes.outdated == ["exercises/02_scaling.ipynb"] and edited.read_bytes() == before
    assert changes.refreshed == ["notebooks/00_start_here.ipynb", "exercises/01_features.ipynb"]
    monkeypatch.delenv("FEKIT_PROGRESS")
    monkeypatch.chdir(edited.parent)
    scaling = fekit.progress().chapters["02_scaling"]
    assert (scaling.passed, scaling.tried) == (["scaling.standardize"], ["scaling.rescale"])
