"""Check an answer in the learner's own process, where more help is possible than in grading."""

import copy
import time
import warnings
from contextlib import suppress
from dataclasses import replace
from typing import Any

from fekit.checking.debugging import Witness
from fekit.checking.declarations import beside
from fekit.checking.diagnosis.search import find_slip
from fekit.checking.diagnosis.vocabulary import vocabulary_of
from fekit.checking.example import Example, call, first_rows
from fekit.checking.feedback import Finding
from fekit.checking.judging import Examiner
from fekit.checking.results import each_run
from fekit.checking.running import run_answer, run_case
from fekit.checking.verdict import Verdict
from fekit.errors import ExerciseError

# Seconds from the start of a check, so a slow answer leaves less for the search, or none. Where
# a cause is known already, the search can only add its place.
_SEARCH, _GLANCE = 1.5, 0.25


def check_with_help(examiner: Examiner, answer: Any) -> Verdict:
    """The examiner's verdict. A failure also gets a search for its slip, and a way to debug it."""
    started = time.monotonic()
    witnesses = [Witness(answer) for _ in examiner.cases]
    finding = examiner.examine(run_answer(answer, examiner.scripts, witnesses))
    verdict = finding.verdict
    if finding.case is None:
        return verdict
    # A pattern in the values says what is wrong, and not where.
    needs_search = not verdict.diagnosis or bool(verdict.table)
    seconds = started + (_SEARCH if needs_search else _GLANCE) - time.monotonic()
    if not finding.is_known and (slip := _find_slip(examiner, answer, finding.case, seconds)):
        verdict = replace(verdict, diagnosis=f"{verdict.diagnosis}\n{slip}".strip(), advice="")
    can_debug = witnesses[finding.case].offer_to_debugger()
    return replace(verdict, advice=f"{verdict.advice}\n{_next_step(finding, can_debug)}".strip())


def make_example(examiner: Examiner, case: int | None = None, run: int = 0) -> Example:
    """The small example or, given a `case`, that input of the check. Both count from 0."""
    exercise = examiner.exercise
    script = whole = examiner.cases[case or 0].scripts[run]
    if case is None and exercise.example_rows:
        script = first_rows(script, exercise.example_rows)
    example = Example(exercise.name, script, is_only_result=not exercise.property_judge)
    if exercise.references and exercise.examples:
        with beside(exercise.file), warnings.catch_warnings(action="ignore"):
            example.result = call(exercise.references[0], copy.deepcopy(script))
    elif not (exercise.references or exercise.property_judge or script is not whole):
        stored = examiner.key.references[0][case or 0]
        example.result = each_run(stored, examiner.cases[case or 0].scripts)[run]
    return example


def _find_slip(examiner: Examiner, answer: Any, failed: int, seconds: float) -> str:
    if not examiner.key.has_solution:  # as in a handout, where any edit that runs would pass
        return ""
    exercise, solution = examiner.exercise, ""
    with suppress(ExerciseError, OSError):  # it is private, a lambda, or in no file
        solution = exercise.worked_answer
    order = sorted(range(len(examiner.cases)), key=lambda number: number != failed)

    def passes() -> bool:
        cases = examiner.cases
        return all(examiner.accepts(n, run_case(answer, cases[n].scripts)) for n in order)

    result = examiner.key.references[0][failed].value
    words = vocabulary_of(solution, examiner.cases[failed].inputs.values(), result)
    return find_slip(answer, passes, words, seconds)


def _next_step(finding: Finding, can_debug: bool) -> str:
    run = f", run={finding.run + 1}" if finding.run else ""
    line = (
        f'example = fekit.example("{finding.verdict.exercise}", '
        f"case={(finding.case or 0) + 1}{run})"
    )
    debug = " Or run `%debug` now, to look at your function's variables." if can_debug else ""
    return f"To work on this input, run `import fekit; {line}`, and see `example.inputs`.{debug}"
