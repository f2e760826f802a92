"""A teacher's own exercises: what counts as equal, what is refused, and where their files go."""

import json
import re
import shutil
import zipfile
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.tree import DecisionTreeRegressor

import fekit as package
from fekit.checking import Case, Exercise, Partial, Wrong, expect_equal, shuffled_index
from fekit.checking.declarations import load_file
from fekit.checking.judging import Examiner
from fekit.course_files import COURSE_ROOT
from fekit.errors import ExerciseError, FekitError
from fekit.grading.assign import create
from fekit.grading.assignment import find_assignment
from fekit.grading.execute.grader import NotebookGrader
from tests.grading.homework import fekit, notebook, read_grades, write_files


def table(rng):
    columns = ["Age", "Income", "Debt", "Rent"]
    return Case(t=pd.DataFrame(rng.normal(5, 2, (9, 4)), shuffled_index(rng, 9), columns))


def verdict(solution, answer, judge=None, **options):
    exercise = Exercise("hw.f", "f", inputs=table, **options)
    exercise.solution(solution)
    if judge:
        exercise.judge(judge)
    return Examiner(exercise, 3).check(answer)


def ranked(t):
    return list(t.mean().sort_values().index)


@dataclass
class Summary:
    centre: float
    names: list


# A solution, another right answer, a wrong one, and the option under which that passes too.
STRICT = {
    "ranked names": (
        ranked,
        lambda t: t.mean().sort_values().index,
        lambda t: list(t),
        "any_order",
    ),
    "names as a set": (ranked, lambda t: tuple(ranked(t)), lambda t: set(t), "any_order"),
    "numbers": (
        lambda t: sorted(t.Age),
        lambda t: t.Age.sort_values(),
        lambda t: t.Age,
        "any_order",
    ),
    "pairs": (
        lambda t: sorted(t.mean().items()),
        lambda t: [[name, round(mean, 4)] for name, mean in sorted(t.mean().items())],
        lambda t: list(t.mean().items()),
        "any_order",
    ),
    "text": (
        lambda t: ranked(t)[0].lower(),
        lambda t: [ranked(t)[0].lower()],
        lambda t: ranked(t)[0].upper(),
        "ignore_case",
    ),
    "a column of text": (
        lambda t: t.idxmax(axis=1).str.lower(),
        lambda t: [name.lower() for name in t.idxmax(axis=1)],
        lambda t: t.idxmax(axis=1),
        "ignore_case",
    ),
    "a time zone": (
        lambda t: (
            pd.to_datetime(t.Age, unit="D", utc=True).dt.floor("s").dt.tz_convert("Asia/Tokyo")
        ),
        lambda t: pd.to_datetime(t.Age, unit="D", utc=True).dt.floor("s").dt.tz_convert("+09:00"),
        lambda t: pd.to_datetime(t.Age, unit="D", utc=True).dt.floor("s"),
        "",
    ),
    "spaces": (lambda t: ranked(t)[0], lambda t: ranked(t)[:1], lambda t: ranked(t)[0] + " ", ""),
    "small numbers": (lambda t: t.Age / 1e6, lambda t: list(t.Age * 1e-6), lambda t: 0 * t.Age, ""),
    "nearly small": (lambda t: t / 1e9, lambda t: t * 1e-9, lambda t: t * 1.01e-9, ""),
    "one small number": (lambda t: t.Age.sum() / 1e7, lambda t: 1e-7 * sum(t.Age), lambda t: 0, ""),
    "one small column": (
        lambda t: t.assign(Age=t.Age / 1e6),
        lambda t: t.assign(Age=t.Age * 1e-6).to_numpy(),
        lambda t: t.assign(Age=0),
        "",
    ),
    "a small value in a dict": (
        lambda t: {"p": t.Age.sum() / 1e7, "rows": 9},
        lambda t: pd.Series({"rows": 9, "p": t.Age.sum() * 1e-7}),
        lambda t: {"p": 0, "rows": 9},
        "",
    ),
    "a count in a dict": (
        lambda t: {"mean": t.Age.mean(), "rows": 50_000},
        lambda t: {"mean": round(t.Age.mean(), 4), "rows": 5e4},
        lambda t: {"mean": t.Age.mean(), "rows": 50_001},
        "",
    ),
    "two levels of column names": (
        lambda t: pd.concat({"low": t - 1, "high": t + 1}, axis=1),
        lambda t: pd.concat({"high": t + 1, "low": t - 1}, axis=1),
        lambda t: pd.concat({"high": t - 1, "low": t + 1}, axis=1),
        "",
    ),
    "rounding noise": (
        lambda t: (t - t.mean()).mean(),
        lambda t: [0] * 4,
        lambda t: [1e-3] * 4,
        "",
    ),
    "a large count": (
        lambda t: int(t.Age.sum() * 1e5),
        lambda t: float(int(t.Age.sum() * 1e5)),
        lambda t: int(t.Age.sum() * 1e5) + 1,
        "",
    ),
    "counts with gaps": (
        lambda t: (t.Age * 1e5).round().shift(),
        lambda t: (t.Age * 1e5).round().shift().astype("Int64"),
        lambda t: (t.Age * 1e5).round().shift() + 1,
        "",
    ),
    "a fitted scaler": (
        lambda t: StandardScaler().fit(t),
        lambda t: StandardScaler().fit(t.to_numpy()[::-1]),
        lambda t: StandardScaler().fit(t + 1),
        "",
    ),
    "an unfitted one": (StandardScaler().fit, StandardScaler().fit, lambda t: StandardScaler(), ""),
    "another kind": (StandardScaler().fit, StandardScaler().fit, MinMaxScaler().fit, ""),
    "a dataclass": (
        lambda t: Summary(t.Age.mean(), ranked(t)),
        lambda t: Summary(round(t.Age.mean(), 4), tuple(ranked(t))),
        lambda t: Summary(t.Age.median(), ranked(t)),
        "",
    ),
    "nested": (
        lambda t: {"low": t.min(), "grid": np.stack([t, t]), "none": None},
        lambda t: {"none": None, "grid": [t.to_numpy()] * 2, "low": t.min().to_dict()},
        lambda t: {"low": t.min(), "grid": np.stack([t, -t]), "none": None},
        "",
    ),
    "an array for labelled rows": (
        lambda t: t.Age.to_numpy() + 1,
        lambda t: t.Age.sort_values() + 1,
        lambda t: t.Age.to_numpy()[::-1] + 1,
        "",
    ),
}


@pytest.mark.parametrize("name", STRICT)
def test_comparison_is_strict_unless_the_author_says_otherwise(name):
    solution, right, wrong, option = STRICT[name]
    assert verdict(solution, right).passed
    assert verdict(solution, wrong).status == "wrong"
    if option:
        assert verdict(solution, wrong, **{option: True}).passed


@pytest.mark.parametrize(
    "solution",
    [
        lambda t: t.Age.sort_values().index,
        lambda t: t.Age.mean() > 0,
        lambda t: set(t.index[t.Age > 0]),
        lambda t: pd.Timestamp(int(t.Age.sum()), unit="D").date(),
        lambda t: StandardScaler().fit(t),
    ],
)
def test_a_judge_can_expect_whatever_a_solution_can_return(solution):
    def judge(result, case):
        expect_equal(result, solution(case["t"]))

    assert verdict(solution, solution, judge).passed
    assert verdict(solution, lambda t: solution(-t), judge).status == "wrong"


def test_a_set_has_no_order_and_rows_have_one_on_request():
    assert verdict(lambda t: set(ranked(t)[:2]), lambda t: ranked(t)[1::-1]).passed
    assert verdict(lambda t: t.Age.sort_values(), lambda t: t.Age).passed
    assert (
        "order" in verdict(lambda t: t.Age.sort_values(), lambda t: t.Age, row_order=True).message
    )


@pytest.mark.parametrize(
    "solution",
    [lambda t: len, lambda t: iter(t), lambda t: np.fft.fft(t.Age), lambda t: t.groupby("Age").mean]
    + [lambda t: DecisionTreeRegressor().fit(t, t.Age)],
)
def test_what_cannot_be_compared_is_refused(solution):
    with pytest.raises(ExerciseError, match="cannot be compared"):
        verdict(solution, solution)


def is_centred(result, case):
    if abs(result.mean()) > 1e-9:
        raise Wrong("Not centred.")


def centred(t):
    return t.Age - t.Age.mean()


@pytest.mark.parametrize(
    ("judge", "answer", "credit", "words"),
    [
        (lambda result, case: False, centred, 0, "does not have the property"),
        (lambda result, case: result.mean() < 1, centred, 1, "Right"),
        (lambda result, case: Partial(0, "Nothing yet."), centred, 0, "Nothing yet."),
        (is_centred, lambda t: list(centred(t)), 1, "Right"),
        (is_centred, lambda t: list(t.Age), 0, "Not centred."),
        (is_centred, lambda t: "text", 0, "should have 9 rows"),
    ],
)
def test_a_judges_result(judge, answer, credit, words):
    found = verdict(centred, answer, judge)
    assert found.credit == credit and words in found.message


@pytest.mark.parametrize(
    "judge",
    [
        lambda result, case: Partial(50, "Half."),
        lambda result, case: Partial(float("nan"), "?"),
        lambda result, case: 0.5,
        lambda result, case: "wrong",
        lambda result, case: undefined,  # noqa: F821
        lambda result, case: case["typo"],
        lambda result, case: result.no_such_method(),
    ],
)
def test_a_judges_own_bug_is_never_a_verdict(judge):
    with pytest.raises(ExerciseError, match="hw.f: its judge"):
        verdict(centred, centred, judge)


def test_again_refuses_an_unknown_input():
    with pytest.raises(FekitError, match="`typo`.*inputs are: x"):
        Case(x=1).again(typo=2)


DECLARATION = """
from pathlib import Path
import numpy as np, pandas as pd
from fekit.checking import *

scale = Exercise(
    id="hw.scale", name="scale", prompt="Triple them.", hints=["Multiply."], points=2,
    inputs=lambda rng: Case(values=pd.Series(rng.normal(size=5))),
)

@scale.solution
def triple(values):
    return values * 3

@scale.mistake("That doubles them.")
def double(values):
    return values * 2
"""
JUDGE = """
@scale.judge
def judge(result, case):
    is_right = np.allclose(result, 3 * case["values"])
"""
RATE = 'float(open("rate.txt").read())'
ANSWER = "def scale(values):\n    return values * 3"


@pytest.fixture
def assign(tmp_path, monkeypatch, capsys):
    """Writes mine.py in a folder that is not the working one, and returns what was printed."""
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")

    def assign(source, *options, code=0, what=("../mine/mine.py",)):
        write_files(tmp_path / "mine", {"mine.py": source} if source else {})
        assert fekit("assign", *what, "--out", tmp_path / "hw", *options) == code
        return "".join(capsys.readouterr())

    return assign


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("rng.normal(size=5)", "[1.0, 2.0]", "would give its answer away"),
        ("values * 3", "'always'", "one fixed result passes"),
        ("values * 3", "values + 1e6", "differ by less than the tolerance"),
        ("values * 3", "values.nlargest(3)", "ranks labelled rows"),
        ("values * 3", "dict(values.nlargest(3))", "ranks labelled rows"),
        ("values * 3", "list({f'{value:.3}' for value in values})", "each time Python starts"),
        ("Multiply.", "Write `return values*3`.", "solution away, in its hints"),
        ("points=2", "data=['mine.py']", "solution away, in its mine.py"),
        ("points=2", "starter='scale = None'", "must define `scale` with `def`"),
        ("points=2", "starter='def other(values): ...'", "must define `scale`"),
        ("points=2", "data=['absent.csv']", "'absent.csv' is not beside"),
        ("points=2", "data=['../x.csv']", "must lie beside"),
        ("points=2", "try_it='scale(table)'", "would fail for learners with NameError"),
        ("rng.normal", "np.random.normal", "Draw all randomness from `rng`"),
        ("values * 3", "values.sort_values()", "row_order=True"),
        ("values * 3", "values * 1e-30", "returning zeros passes"),
        ("values * 3", "values.plot", "cannot be compared"),
        ("Case(values=", "dict(values=", "must return a Case"),
        ("size=5)))", "size=5))).again(value=1)", "not an input"),
        ("values * 2\n", f"values * 2{JUDGE}    return Partial(50, '')", "share from 0 to 1"),
        (
            "values * 2\n",
            f"values * 2{JUDGE}    if len(result) > 99: oops",
            "`oops` is not defined",
        ),
        ("values * 2\n", f"values * 2{JUDGE}    return is_right or None", "known mistake passes"),
    ],
)
def test_an_unfair_exercise_is_refused_and_nothing_is_written(assign, tmp_path, old, new, cause):
    source = DECLARATION.replace(old, new)
    if old == "values * 3":
        source = source.partition("@scale.mistake")[0]
    assert cause in assign(source, code=1)
    assert not (tmp_path / "hw").exists()


@pytest.mark.parametrize(
    ("solution", "option"),
    [
        ("values.nlargest(3)", "row_order=True"),
        ("values.nlargest(3)", "any_order=True"),
        ("values.abs().cumsum()", ""),
        ("values.quantile([0.1, 0.5, 0.9])", ""),
        ("values + 1e6", "tolerance=1e-9"),
        ("sorted({f'{value:.3}' for value in values})", ""),
    ],
)
def test_the_sound_relatives_of_those_are_accepted(assign, solution, option):
    source = DECLARATION.partition("@scale.mistake")[0].replace(
        "points=2,", option and f"{option},"
    )
    source = source.replace("size=5)", "size=5), shuffled_index(rng, 5)")
    assert "1 exercise, 1 point." in assign(source.replace("values * 3", solution))


def test_a_seed_on_which_every_answer_is_yes_is_drawn_again(assign, tmp_path, monkeypatch):
    source = DECLARATION.partition("@scale.mistake")[0].replace("values * 3", "values.sum() > 0")
    exercise = load_file(write_files(tmp_path, {"a.py": source}) / "a.py").exercises[0]

    def yeses(bits):
        return sum(case["values"].sum() > 0 for case in Examiner(exercise, 2**32 + bits).cases)

    unlucky, mixed = (next(bits for bits in range(999) if yeses(bits) == n) for n in (5, 2))
    assert "one fixed result passes" in assign(source, "--seed", 2**32 + unlucky, code=1)
    draws = [mixed, unlucky]
    monkeypatch.setattr(create, "secrets", SimpleNamespace(randbits=lambda bits: draws.pop()))
    assign(source)
    assert find_assignment(str(tmp_path / "hw")).seed == 2**32 + mixed


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ("not (abs(found - 3 * case['values']) > 0.1).any()", "only missing values passes"),
        ("bool((found * case['values']).min() >= 0)", "`values` unchanged passes"),
    ],
)
def test_a_judge_with_a_gap_is_refused(assign, test, cause):
    judge = "@scale.judge\ndef judge(result, case):\n    found = as_column(result, 5)\n    return "
    assert cause in assign(DECLARATION.partition("@scale.mistake")[0] + judge + test, code=1)


def test_what_a_judge_changes_does_not_reach_the_next_answer():
    def judge(result, case):
        return np.allclose(result, case["t"].pop("Age") * 2)

    exercise = Exercise("hw.f", "f", inputs=table)
    exercise.judge(judge)
    examiner = Examiner(exercise, 3)
    assert all(examiner.check(lambda t: t.Age * 2).passed for _ in range(2))


@pytest.mark.parametrize("words", ["Triple them.", "Multiply.", "That doubles them."])
def test_a_solution_of_one_expression_is_not_given_away(assign, words):
    source = DECLARATION.replace(words, "Try `values.mul(3)`.")
    assert "solution away" in assign(source.replace("values * 3", "values.mul(3)"), code=1)
    assign(DECLARATION.replace(words, "It is `values * 3`."))


def test_an_exercise_needs_no_variable_of_its_own(tmp_path):
    looped = """
import last_year
for power in (2, 3):
    scale = Exercise(f"hw.power{power}", "power", inputs=scale.inputs)
    scale.solution(abs)
"""
    files = {"mine.py": DECLARATION + looped, "last_year.py": DECLARATION.replace("hw.", "old.")}
    file = write_files(tmp_path, files) / "mine.py"
    assert [one.id for one in load_file(file).exercises] == ["hw.scale", "hw.power2", "hw.power3"]


def test_a_solution_is_shown_with_its_constants(tmp_path):
    source = DECLARATION.replace("* 3", "* FACTOR") + "FACTOR: int = 3\nSECRET = 4"
    exercise = load_file(write_files(tmp_path, {"mine.py": source}) / "mine.py").exercises[0]
    assert exercise.worked_answer == "FACTOR = 3\n\n\n" + ANSWER.replace("3", "FACTOR")


def test_a_linked_data_file_is_copied(assign, tmp_path):
    write_files(tmp_path, {"datasets/rate.txt": "3", "mine/mine.py": ""})
    (tmp_path / "mine/rate.txt").symlink_to(tmp_path / "datasets/rate.txt")
    assign(DECLARATION.replace("values * 3", 'values * float(Path("rate.txt").read_text())'))
    assert (tmp_path / "hw/private/rate.txt").read_text() == "3"


def test_fixed_inputs_may_be_set_with_no_examples(assign, tmp_path):
    assign(DECLARATION.replace("rng.normal(size=5)", "[1.5]").replace("points=2", "examples=0"))
    names = run_handout(tmp_path / "hw")
    assert "not marked here" in repr(package.check_examples(abs, names["examples_for_scale"]))
    assert package.progress().chapters["hw"].passed == []


def run_handout(folder):
    names = {}
    for cell in json.loads((folder / "handout.ipynb").read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    return names


def test_a_handout_has_hints_diagnoses_and_progress(assign, tmp_path):
    assign(DECLARATION)
    examples = run_handout(tmp_path / "hw")["examples_for_scale"]
    assert "Multiply." in (tmp_path / "hw/handout.ipynb").read_text(encoding="utf-8")
    assert package.hint("hw.scale").message == "Multiply."
    assert package.check_examples(lambda v: v + v, examples).diagnosis == "That doubles them."
    assert package.progress().chapters["hw"].tried == ["hw.scale"]
    assert package.check_examples(lambda v: v * 3, examples).passed
    assert package.progress().chapters["hw"].passed == ["hw.scale"]


def test_data_reaches_the_handout_the_sandbox_and_gradescope(assign, tmp_path, launcher):
    files = {"rate.txt": "3", "deep/secret.txt": "1", "helper.py": "ONE = 1", "exam.txt": "?"}
    write_files(tmp_path / "mine", files)
    secret = (
        'helper.ONE * float(Path(__file__).with_name("deep").joinpath("secret.txt").read_text())'
    )
    source = DECLARATION.replace("values * 3", f"values * {RATE} * ONE").replace(
        "points=2", "data=['rate.txt']"
    )
    source = source.replace("\nscale = ", f"import helper\nONE = {secret}\nscale = ")
    assert "handout.zip" in assign(
        source.replace(RATE, 'float(Path("rate.txt").read_text())'), "--gradescope"
    )
    shutil.rmtree(tmp_path / "mine")
    moved = (tmp_path / "hw").rename(tmp_path / "moved")
    with zipfile.ZipFile(moved / "handout.zip") as handout:
        assert handout.namelist() == ["handout.ipynb", "rate.txt"]
    with zipfile.ZipFile(moved / "autograder.zip") as autograder:
        private = [name[19:] for name in autograder.namelist() if "assignment/private" in name]
    assert sorted(private) == ["deep/secret.txt", "helper.py", "mine.py", "rate.txt"]
    cells = {1: ANSWER.replace("3", RATE), 2: "import os\nassert os.listdir() == ['rate.txt']"}
    marks = NotebookGrader(find_assignment(str(moved)), launcher).grade(cells, {"rate.txt": b"9"})
    assert marks.verdicts["hw.scale"].passed and marks.errors == []


def test_a_file_that_would_not_travel_is_refused_or_named(assign, tmp_path):
    write_files(tmp_path, {"rate.txt": "3", "mine/prices.csv": "3"})

    def reading(path):
        return DECLARATION.replace("values * 3", f"values * float(Path({path!r}).read_text())")

    assert "from its own folder" in assign(reading("../rate.txt"), code=1)
    named = reading("prices.csv").replace("Triple them.", "Use prices.csv.")
    assert 'Add data=["prices.csv"]' in assign(named, code=1)
    absolute = reading(str(tmp_path / "rate.txt"))
    assert "Gradescope would not have" in assign(absolute, "--gradescope", code=1)
    assert "from outside the folder" in assign(absolute)


def test_assigning_again_follows_the_original_or_the_copy(assign, tmp_path):
    def handout():
        return (tmp_path / "hw/handout.ipynb").read_text(encoding="utf-8")

    assign(DECLARATION)
    edited = DECLARATION.replace("Triple them.", "Make them thrice as large.").replace("=2", "=5")
    assert "1 exercise, 5 points" in assign(edited, what=())
    assert "thrice as large" in handout()

    copy = tmp_path / "hw/private/mine.py"
    copy.write_text(edited.replace("thrice", "three times"))
    assign(None, what=())
    assert "three times as large" in handout()

    assert "Both" in assign(edited.replace("thrice", "3 times"), what=(), code=1)
    shutil.copy(tmp_path / "mine/mine.py", copy)
    assign(None, what=())
    assert "3 times as large" in handout()

    assert "no longer declares hw.scale" in assign(edited.replace("hw.", "b."), what=(), code=1)
    assert "hw.scale" in copy.read_text()


def test_the_zip_never_holds_an_old_task(assign, tmp_path):
    def zipped():
        with zipfile.ZipFile(tmp_path / "hw/handout.zip") as archive:
            return archive.read("handout.ipynb").decode()

    write_files(tmp_path, {"mine/rate.txt": "3", "hw/rate.txt": "3"})
    source = DECLARATION.replace("points=2", "data=['rate.txt']")
    assert "Kept your edits" not in assign(source)
    handout = tmp_path / "hw/handout.ipynb"
    handout.write_bytes(handout.read_bytes().replace(b"in all.", b"in all. Due on Friday."))
    assign(None, what=())
    assert "Due on Friday" in zipped()
    assert "zip is handout.new.ipynb" in assign(source.replace("Triple", "Treble"), what=())
    assert "Treble them." in zipped()
    assign(DECLARATION.replace("Triple them.", "No data now."), what=())
    assert "No data now." in zipped()


def test_an_original_that_is_gone_leaves_its_copy_in_use(assign, tmp_path):
    write_files(tmp_path / "mine", {"other.py": DECLARATION.replace("scale", "grow")})
    assign(DECLARATION, what=("../mine/mine.py", "../mine/other.py"))
    (tmp_path / "mine/other.py").unlink()
    assert "2 exercises, 7 points" in assign(DECLARATION.replace("=2", "=5"), what=())


def test_a_judges_bug_leaves_one_student_ungraded_and_is_logged(sandbox, assign, tmp_path, capsys):
    rare = "    if np.allclose(result, -case['values']): case['typo']\n    return bool(is_right)"
    assign(DECLARATION + JUDGE + rare)
    notebooks = {"ann.ipynb": notebook(ANSWER), "bo.ipynb": notebook(ANSWER.replace("3", "-1"))}
    words = ["grade", tmp_path / "hw", write_files(tmp_path / "class", notebooks), "--out", "out"]
    assert fekit(*words) == 0
    ann, bo = read_grades(tmp_path / "elsewhere/out").values()
    assert (ann["total"], bo["total"]) == ("2", "") and "the judge of hw.scale failed" in bo[
        "status"
    ]
    log = (tmp_path / "elsewhere/out/fekit.log").read_text()
    assert "Traceback" in log and "KeyError: 'typo'" in log

    write_files(tmp_path / "mine", {"mine.py": DECLARATION + JUDGE + "    return bool(is_right)"})
    assert fekit(*words) == 0
    cure = re.search(r"run fekit (assign --out \S+), and grade again", capsys.readouterr().out)
    assert fekit(*cure[1].split()) == fekit(*words) == 0
    assert read_grades(tmp_path / "elsewhere/out")["bo"]["total"] == "0"


def test_the_manuals_declarations_can_be_assigned_and_shown(assign, tmp_path):
    page = (COURSE_ROOT / "docs/own-exercises.md").read_text(encoding="utf-8")
    source = "\n\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    assert "2 exercises" in assign(source)
    shown = load_file(tmp_path / "mine/mine.py").exercises[0].worked_answer
    assert (
        shown == "def clip_to_range(train, test):\n    return test.clip(train.min(), train.max())"
    )
