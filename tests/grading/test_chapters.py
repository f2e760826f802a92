"""Real exercises across the process boundary."""

import os
import subprocess
import sys

import pytest

import fekit
from fekit.checking import Case, Exercise
from fekit.course.cells import text_of
from fekit.course.exercise_notebooks import exercise_cells
from fekit.grading.assignment import Assignment, find_assignment
from fekit.grading.execute.grader import NotebookGrader
from fekit.grading.limits import Limits
from tests.built_in import COURSE, solved_code


def marks_of(launcher, assignment, *sources):
    return NotebookGrader(assignment, launcher).grade(dict(enumerate(sources, start=1)), {})


def one_exercise(inputs, reference):
    exercise = Exercise("hw.answer", "answer", "", inputs, cases=2)
    exercise.reference(reference)
    return Assignment("hw", 5, [exercise], {exercise.id: 1})


@pytest.mark.parametrize("chapter", [chapter.name for chapter in COURSE.chapters])
def test_a_handout_with_the_worked_answers_gets_full_marks(launcher, chapter):
    code = solved_code(chapter)
    marks = marks_of(launcher, find_assignment(chapter), *code)
    assert (marks.problem, marks.notes, marks.errors) == ("", [], [])
    assert [verdict for verdict in marks.verdicts.values() if not verdict.passed] == []


@pytest.mark.parametrize(
    "source",
    [
        "from fekit.exercises.scaling import standardize as e\nstandardize = e.references[0]",
        "import fekit\nexec(fekit.solution('scaling.standardize').message.split('```')[1][6:])",
    ],
)
def test_the_kits_own_answer_passes_at_home_and_earns_nothing_here(launcher, source):
    names = {}
    exec(source, names)
    assert fekit.check("scaling.standardize", names["standardize"]).passed
    marks = marks_of(launcher, find_assignment("scaling"), source, "def rescale(): ...")
    assert marks.verdicts["scaling.standardize"].credit == 0


def test_answers_have_their_marks_with_no_check_cells_too(launcher):
    answers = [exercise.worked_answer for exercise in COURSE.chapter("scaling").exercises]
    setup = "import numpy as np\nfrom sklearn.preprocessing import RobustScaler"
    assert all(marks_of(launcher, find_assignment("scaling"), setup, *answers).verdicts.values())


def test_the_ready_cells_of_an_untouched_notebook_run_without_error(launcher):
    cells = [text_of(c) for c in exercise_cells(COURSE.chapter("time")) if c["cell_type"] == "code"]
    marks = marks_of(launcher, find_assignment("time"), *cells)
    assert (marks.notes, marks.errors) == ([], [])
    assert {verdict.status for verdict in marks.verdicts.values()} == {"not attempted"}


def test_a_large_result_and_a_function_as_input(launcher):
    homework = one_exercise(
        lambda rng: Case(column=rng.normal(size=(8000, 1)), widen=lambda x: x.repeat(200, 1)),
        lambda column, widen: widen(column),
    )
    marks = marks_of(launcher, homework, "answer = lambda column, widen: widen(column)")
    assert marks.verdicts["hw.answer"].passed


def test_waiting_for_a_processor_is_not_counted(launcher, monkeypatch):
    """0.6 s of work on a core shared five ways takes 3 s, and the limit is 1.5 s."""
    monkeypatch.setattr(launcher, "limits", Limits(seconds=1.5))
    pin = f"import os, time\nos.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    work = "end = time.process_time() + 0.6\nwhile time.process_time() < end: pass"
    command = [sys.executable, "-c", pin + "while True: pass"]
    rivals = [subprocess.Popen(command, start_new_session=True) for _ in range(4)]
    try:
        homework = one_exercise(lambda rng: Case(), lambda: 1)
        marks = marks_of(launcher, homework, pin + work, "answer = lambda: 1")
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert marks.verdicts["hw.answer"].passed and marks.notes == []
