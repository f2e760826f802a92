"""A teacher's own course, built outside the checkout by following the manual."""

import json
import re
import shlex
import shutil
from types import SimpleNamespace

import nbformat
import pytest

import fekit
from fekit import jupyter, workspace
from fekit.course import COURSE_FILE, read_course
from fekit.course_files import COURSE_ROOT
from fekit.errors import FekitError
from tests.grading.conftest import sandbox  # noqa: F401
from tests.grading.homework import fekit as command
from tests.grading.homework import read_grades, write_files

PAGE = (COURSE_ROOT / "docs" / "own-course.md").read_text(encoding="utf-8")
STEMS = ["01_features", "04_categorical", "02_scaling", "pricing", "12_missing"]
SOLUTION = 'orders["total"] / orders["items"]'


def text(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return "\n".join(cell.source for cell in notebook.cells)


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    home, printed = tmp_path_factory.mktemp("teacher"), {}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        patch.setattr(jupyter, "serve", lambda root, options: None)
        for language, block in re.findall(r"```(sh|toml)\n(.*?)```", PAGE, re.DOTALL):
            if language == "toml":
                assert "pricing" in read_course(home / "workshop").chapter_names
                write_files(home / "workshop", {COURSE_FILE: block, "chapters/exam.py": "secret"})
                continue
            for words in (shlex.split(line)[1:] for line in block.splitlines()):
                with open(home / "printed", "w+", encoding="utf-8") as out:
                    patch.setattr("sys.stdout", out)
                    assert command(*words) == 0, words
                printed[words[words[0] == "course"]] = (home / "printed").read_text(
                    encoding="utf-8"
                )
    return SimpleNamespace(home=home, printed=printed)


@pytest.mark.parametrize("folder", ["my-workspace", "for-students"])
def test_a_workspace_follows_the_course(teacher, folder, tmp_path, monkeypatch):
    root = shutil.copytree(teacher.home / folder, tmp_path / "moved")
    assert {path.stem for path in root.glob("exercises/*.ipynb")} == set(STEMS)
    start = text(root / "notebooks/00_start_here.ipynb")
    assert re.findall(r"\| \[.*?\]\((\w+)\.ipynb\)", start) == STEMS
    assert "“2. Scaling”, which comes later" in start
    assert start.startswith("# Start here: Features in a day\n")
    assert "[Pricing](pricing.ipynb)" in text(root / "notebooks/02_scaling.ipynb")[-200:]
    assert (root / "notebooks/pricing_orders.csv").exists()
    for path in root.glob("[en]*/*.ipynb"):
        words = text(path)
        links = re.findall(r"\]\(([^)#\s:]+\.(?:ipynb|md))", words)
        assert [link for link in links if not (path.parent / link).exists()] == []
        assert SOLUTION not in words and "fekit.solution" not in words
    assert not (root / "solutions").exists() and not list(root.rglob("exam.py"))

    monkeypatch.chdir(root / "exercises")
    names = {}
    for cell in nbformat.read("pricing.ipynb", as_version=4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    upside_down = fekit.check(
        "pricing.unit_price", lambda orders: orders["items"] / orders["total"]
    )
    assert "upside down" in upside_down.diagnosis
    assert fekit.check("pricing.unit_price", lambda orders: eval(SOLUTION)).passed
    progress = fekit.progress().chapters
    assert list(progress) == STEMS and progress["pricing"].passed == ["pricing.unit_price"]
    for id_ in ("pricing.unit_price", "scaling.rescale"):
        assert all("solution" not in fekit.hint(id_).message for _ in range(2))
        with pytest.raises(FekitError, match="kept the solution back"):
            fekit.solution(id_)
    assert workspace.update(root) == workspace.Changes()
    (root / "exercises/pricing.ipynb").unlink()
    assert command("reset", "exercises/pricing.ipynb", "--workspace", root) == 0
    assert "def unit_price(orders):" in text(root / "exercises/pricing.ipynb")


def test_the_commands_follow_it(teacher, capsys):
    assert "builds on “2. Scaling”" in teacher.printed["check"]
    assert "builds on “2. Scaling”" in teacher.printed["lab"]
    assert re.findall(r"notebooks%2F(\w+)\.ipynb", teacher.printed["links"])[1:] == STEMS
    for dropped in ("time", "time.hour_circle"):
        words = ["--course", teacher.home / "workshop", "--out", teacher.home / "other"]
        assert command("assign", dropped, *words) == 1
        assert "left out of the course" in capsys.readouterr().err


def test_its_homework_and_its_chapter_are_graded(sandbox, teacher, tmp_path):  # noqa: F811
    filled = {}
    for name in ("homework1/handout.ipynb", "my-workspace/exercises/pricing.ipynb"):
        notebook = json.loads((teacher.home / name).read_bytes())
        cell = next(c for c in notebook["cells"] if "def unit_price" in "".join(c["source"][:1]))
        cell["source"] = f"def unit_price(orders):\n    return {SOLUTION}"
        filled[name[0]] = write_files(tmp_path / name[0], {"ann.ipynb": json.dumps(notebook)})
    course = ["--course", teacher.home / "workshop"]
    assert command("grade", teacher.home / "homework1", filled["h"], "--out", tmp_path / "a") == 0
    assert command("grade", "pricing", filled["m"], "--out", tmp_path / "b", *course) == 0
    for out in "ab":
        ann = read_grades(tmp_path / out)["ann"]
        assert (ann["pricing.unit_price"], ann["notes"]) == ("1", "")


@pytest.fixture
def course(tmp_path):
    return write_files(tmp_path / "course", {COURSE_FILE: 'chapters = ["scaling"]'})


def test_more_exercises_for_a_built_in_chapter_with_solutions(course, tmp_path, monkeypatch):
    assert command("course", "add", course, "scaling") == command("course", "check", course) == 0
    workspace.update(tmp_path / "work", read_course(course))
    solutions = tmp_path / "work/solutions/02_scaling.ipynb"
    assert "## 7. The price of one item" in text(solutions) and SOLUTION in text(solutions)
    assert "✓ Passed" in solutions.read_text(encoding="utf-8"), "stored outputs are kept"
    monkeypatch.chdir(tmp_path / "work/notebooks")
    assert "def unit_price(orders):" in fekit.solution("scaling.unit_price").message
    assert "which is left out" in text("00_start_here.ipynb")
    assert fekit.check("features.bmi", abs).status == "wrong", "the start page's own exercise"

    course.rename(tmp_path / "moved")
    with pytest.raises(FekitError, match="no longer there.*--course"):
        fekit.progress()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ('chapters = ["scalling"]', "Did you mean 'scaling'"),
        ('chapters = ["scaling", "02_scaling"]', "listed twice"),
        ("chapters = []", "no chapter is listed"),
        ('chapters = ["scaling"\n"skew"]', "line 2"),
        ('solution = false\nchapters = ["skew"]', "Did you mean 'solutions'"),
        ('solutions = "no"\nchapters = ["skew"]', "should be true or false"),
        ('[[chapters]]\nname = "skew"\nsolutions = false', "no setting 'solutions' here"),
        ('chapters = [{ name = "skew", needs = ["x"] }]', "needs 'x', which is no chapter"),
        ('chapters = [{ name = "skew", data = ["x.csv"] }]', "not in chapters/"),
        ('chapters = ["../skew"]', "small letters"),
    ],
)
def test_a_faulty_course_file_is_explained(course, settings, cause):
    with pytest.raises(FekitError, match=cause):
        read_course(write_files(course, {COURSE_FILE: settings}))


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("mine.ipynb", "mine_orders", "other", "List a file that it reads"),
        ("mine.py", '"mine.unit', '"other.unit', "must start with 'mine.'"),
        ("mine.py", '    data=["mine_orders.csv"],\n', "", "would fail for learners"),
        ("mine.py", 'return orders["total"]', 'return bool(Path) * orders["total"]', "SETUP"),
    ],
)
def test_check_finds_what_would_fail_for_learners(course, capsys, file, old, new, cause):
    write_files(course, {COURSE_FILE: 'chapters = [\n"scaling",\n]'})
    assert command("course", "add", course, "mine") == 0
    path = course / "chapters" / file
    path.write_text(path.read_text().replace(old, new))
    assert command("course", "check", course) == 1
    assert cause in capsys.readouterr().err


@pytest.fixture
def mine(course):
    """The folder of a course's files, with one chapter of its own."""
    write_files(course, {COURSE_FILE: 'chapters = [\n"scaling",\n]'})
    assert command("course", "add", course, "mine") == 0
    return course / "chapters"


@pytest.mark.parametrize("path", ["../up.csv", "{}/up.csv", "{}/chapters/mine_orders.csv"])
def test_a_course_that_works_only_for_its_teacher_is_not_published(mine, tmp_path, capsys, path):
    shutil.copy(mine / "mine_orders.csv", mine.parent / "up.csv")
    source = (mine / "mine.py").read_text()
    opened = repr(path.format(mine.parent.as_posix()))
    write_files(
        mine, {"mine.py": source.replace('Path(__file__).with_name("mine_orders.csv")', opened)}
    )
    assert command("course", "publish", mine.parent, "--out", tmp_path / "out") == 1
    assert "Keep what your exercises read in" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_teachers_own_answers_are_not_published(mine, tmp_path, capsys):
    words = ["course", "publish", mine.parent, "--out", tmp_path / "out"]
    assert command(*words) == 0
    tried = tmp_path / "out/exercises/mine.ipynb"
    tried.write_bytes(tried.read_bytes().replace(b"# Your code here.", b"return ANSWER"))
    write_files(tmp_path / "out", {".fekit/progress/v1/mine.unit_price.passed": ""})
    assert command(*words) == 1
    listed = capsys.readouterr().err.split("\n  ")[1:]
    assert len(listed) == 2 and "ANSWER" in text(tried)
    for path in listed:
        shutil.move(path.strip(), tmp_path)
    assert command(*words) == 0
    assert "ANSWER" not in text(tried)


def test_a_chapters_pictures_travel_with_it(mine, tmp_path):
    shown = f"![A](figures/a%20b.png) <img alt='C' src='c.svg'> ![D](data:{'x' * 999})"
    page = (mine / "mine.ipynb").read_text().replace("Open with a question.", shown)
    write_files(mine, {"mine.ipynb": page, "figures/a b.png": "A", "c.svg": "C", "exam.png": ""})
    assert command("course", "publish", mine.parent, "--out", tmp_path / "out") == 0
    assert (tmp_path / "out/notebooks/figures/a b.png").read_text() == "A"
    assert (tmp_path / "out/notebooks/c.svg").read_text() == "C"
    assert not list((tmp_path / "out").rglob("exam.png"))


def test_solutions_that_are_taken_back_leave_no_folder(mine, tmp_path):
    workspace.update(tmp_path / "work", read_course(mine.parent))
    assert (tmp_path / "work/solutions/mine.ipynb").exists()
    write_files(mine.parent, {COURSE_FILE: 'solutions = false\nchapters = ["mine"]'})
    workspace.update(tmp_path / "work", read_course(mine.parent))
    assert not (tmp_path / "work/solutions").exists()


def test_check_names_a_file_that_no_chapter_uses(mine, capsys):
    (mine / "mine.py").rename(mine / "mien.py")
    assert command("course", "check", mine.parent) == 0
    assert re.findall(r"(\w+\.\w+) is not used", capsys.readouterr().out) == ["mien.py"]
