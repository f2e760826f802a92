"""The manual's links, generated page and instructions hold."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from fekit.checking.catalogue import chapter_names, find_exercise
from fekit.cli import main
from fekit.course_files import COURSE_ROOT, chapters
from tools import chapter_notes


def read(name):
    return (COURSE_ROOT / name).read_text(encoding="utf-8")


def test_chapter_notes_are_up_to_date():
    assert read(chapter_notes.PAGE) == chapter_notes.page(), "run python -m tools.chapter_notes"


@pytest.mark.parametrize("page", ["README.md", "notebooks/src/00_start_here.py"])
def test_the_maps_list_every_chapter(page):
    assert [chapter for chapter in chapters() if f"{chapter.stem}.ipynb)" not in read(page)] == []


def test_the_readme_lists_every_page_of_the_manual():
    pages = (COURSE_ROOT / "docs").glob("*.md")
    assert [page.name for page in pages if f"(docs/{page.name})" not in read("README.md")] == []


def test_the_teaching_plans_name_real_exercises():
    named = re.findall(r"\b([a-z]+)\.([a-z_]+)\b", read("docs/teaching.md"))
    ids = [f"{chapter}.{name}" for chapter, name in named if chapter in chapter_names()]
    assert len([find_exercise(id_) for id_ in ids]) > 10


@pytest.mark.parametrize("command", re.findall(r"fekit (assign [^`\n]+)", read("docs/teaching.md")))
def test_each_planned_homework_can_be_set(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(command)) == 0
    assert (tmp_path / command.split()[-1] / "handout.ipynb").exists()


def test_the_authoring_page_can_be_followed(tmp_path):
    for name in ("fekit", "tools", "tests/answers"):
        shutil.copytree(COURSE_ROOT / name, tmp_path / name)
    examples = re.findall(r"```python\n(.*?)```", read("docs/authoring.md"), re.DOTALL)
    homes = ["fekit/exercises/", "solutions/src/22_", "tests/answers/", "fekit/explorers/"]
    for home, example in zip(homes, examples, strict=True):
        path = tmp_path / f"{home}clipping.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(example, encoding="utf-8")
    for name in ("exercises", "notebooks"):
        (tmp_path / name).mkdir()
    for name in ("test_exercise_contract.py", "test_explorers.py", "conftest.py"):
        shutil.copy(COURSE_ROOT / "tests" / name, tmp_path / "tests")

    def run(*words):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        command = [sys.executable, "-m", *words]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("tools.build", "22_clipping")
    assert "6 passed" in run("pytest", "-k", "clipping and not prompt_alone")
