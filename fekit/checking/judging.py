"""Reach a verdict from the plain data of an attempt."""

import itertools
import warnings
import zlib
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from fekit.checking import fingerprint
from fekit.checking.case import Case, Script
from fekit.checking.coerce import Wrong, describe
from fekit.checking.compare import Runs, compare, values_in_common
from fekit.checking.declarations import beside, describe_error
from fekit.checking.diagnosis import explain, is_degenerate
from fekit.checking.diagnosis.failure import Failure, Miss, Result
from fekit.checking.difference import difference_table
from fekit.checking.exercise import Answer, Exercise, Partial
from fekit.checking.property_judge import ask_judge
from fekit.checking.rules import Rules
from fekit.checking.running import Attempt, Outcome, run_answer
from fekit.checking.serialize import deserialize, types_tagged
from fekit.checking.verdict import Status, Verdict
from fekit.errors import ExerciseError

# One seed, so that the input a learner is debugging does not change between checks.
PRACTICE_SEED = 0


class Finding(NamedTuple):
    """A verdict and, for a failure, the case and the run that showed it, counted from 0.

    It `is_known` if it is one of the exercise's declared mistakes.
    """

    verdict: Verdict
    case: int | None = None
    run: int = 0
    is_known: bool = False


class Known(NamedTuple):
    """The outcomes of an exercise's own answers. Each mistake comes with its sentence."""

    references: list[list[Outcome]]
    mistakes: list[tuple[str, list[Outcome]]]


class Examiner:
    """One exercise on the cases of one seed. It can judge any number of attempts.

    A fault of the exercise raises `ExerciseError`, and is never made into a verdict. `known` stands
    in for running the exercise's own answers, where those are secret.
    """

    def __init__(self, exercise: Exercise, seed: int, known: Known | None = None) -> None:
        self.exercise, self._known = exercise, known
        rng = np.random.default_rng([seed, zlib.crc32(exercise.id.encode())])
        try:
            with beside(exercise.file):
                self.cases = [exercise.inputs(rng) for _ in range(exercise.cases)]
        except Exception as error:
            raise exercise.error(
                f"its inputs fail. {describe_error(error, exercise.file)}"
            ) from error
        if not all(isinstance(case, Case) for case in self.cases):
            raise exercise.error("`inputs` must return a Case, as in Case(values=values).")

    @property
    def scripts(self) -> list[list[Script]]:
        """What `run_answer` needs: inputs only, with no reference and no known fact."""
        return [case.scripts for case in self.cases]

    def check(self, answer: Any) -> Verdict:
        """Run and judge in this process."""
        return self.judge(run_answer(answer, self.scripts))

    def run_declared(self, answer: Answer) -> Attempt:
        """Run one of the exercise's own answers, which may read the files beside it."""
        with beside(self.exercise.file):
            return run_answer(answer, self.scripts)

    def run_all_declared(self) -> Known:
        """Run the exercise's own answers now. Judging then never changes the working folder."""
        self._known = self._known or Known(self._reference_outcomes(), self._mistake_outcomes())
        return self._known

    def judge(self, attempt: Attempt) -> Verdict:
        """The verdict on an attempt, which may be malformed if it came from another process."""
        return self.examine(attempt).verdict

    def examine(self, attempt: Attempt) -> Finding:
        """As `judge`, and where the failure lies."""
        try:
            results = self._deserialize_all(attempt["outcomes"])
            code = str(attempt["fingerprint"])
        except Exception:
            unreadable = "The result could not be read as data."
            return Finding(Verdict(self.exercise.id, Status.ERROR, unreadable))
        with warnings.catch_warnings(action="ignore"):
            return self._finding(results, code)

    def accepts(self, number: int, outcome: Outcome) -> bool:
        """Whether this is right, in full, for one case."""
        try:
            share = self._assess(number, _deserialized(outcome, self.cases[number]))
        except (Wrong, ExerciseError):
            return False
        return share is None or share.credit >= 1

    def _finding(self, results: list[Result], code: str) -> Finding:
        shares = []
        for number, result in enumerate(results):
            try:
                shares.append(self._assess(number, result))
            except Wrong as wrong:
                return self._failure(str(wrong), number, results, code)
        praise = Partial(1.0, f"Right on all {len(results)} generated inputs.")
        credit, message = min(filter(None, shares), default=praise)
        status = Status.PASSED if credit >= 1 else Status.PARTIAL if credit else Status.WRONG
        return Finding(Verdict(self.exercise.id, status, message, credit=credit))

    def _failure(self, evidence: str, number: int, results: list[Result], code: str) -> Finding:
        exercise = self.exercise
        if code in (fingerprint.BLANK, self._stub_code):
            advice = f"`{exercise.name}` is still as it was given. Edit it, run its cell, "
            return Finding(Verdict(exercise.id, Status.NOT_ATTEMPTED, advice + "and check again."))
        failure = self._describe_failure(evidence, number, results)
        known = self._known_mistake(results)
        is_telling = bool(known) and not is_degenerate(results, self.cases)
        verdict = Verdict(
            exercise.id,
            Status.ERROR if results[number].error else Status.WRONG,
            evidence,
            diagnosis=known if is_telling else explain(failure),
            inputs=_inputs_text(self.cases[number], exercise.name),
            table=difference_table(failure),
            advice=f"One way to get this result: {known}" if known and not is_telling else "",
        )
        run = next(
            n for n, one in enumerate(self.cases[number].scripts) if one is failure.miss.script
        )
        return Finding(verdict, number, run, is_telling)

    def _describe_failure(self, evidence: str, first: int, results: list[Result]) -> Failure:
        is_judged, result = bool(self.exercise.property_judge), results[first]
        has_solution = bool(self._known.references if self._known else self.exercise.references)
        references = self._references if has_solution else [[Result()] * len(results)]
        solution = max(references, key=lambda one: values_in_common(result.value, one[first].value))
        misses = []
        for number in range(first, len(results)):
            scripts, rules = self.cases[number].scripts, self._rules[number]
            runs = zip(
                scripts,
                _each_run(results[number], scripts),
                _each_run(solution[number], scripts),
                strict=True,
            )
            misses += [
                Miss(script, got, expected, rules)
                for script, got, expected in list(runs)[results[number].run :]
                if is_judged or self._difference(got, expected, number)
            ]
        scripts = self.cases[first].scripts
        arguments = dict(enumerate(scripts[0][0].inputs))
        unused = set(result.unused) - set(references[0][first].unused) if has_solution else ()
        return Failure(
            self.exercise.name,
            evidence,
            result,
            misses or [Miss(scripts[0], result.value, solution[first].value, self._rules[first])],
            is_judged,
            needed=tuple(name for place, name in arguments.items() if place in unused),
        )

    def _assess(self, number: int, result: Result) -> Partial | None:
        if result.error:
            raise Wrong(result.error + (f"\nAt {result.line}" if result.line else ""))
        if result.value is None:
            raise Wrong(f"`{self.exercise.name}` gave back None.")
        if result.changed:
            raise Wrong(f"Your answer changed its input `{result.changed[0]}`.")
        if self.exercise.property_judge:
            case = self.cases[number]
            return ask_judge(self.exercise, result.value, case, lambda: self._expected(number)[0])
        references = self._expected(number)
        differences = []
        for expected in references:
            if not (difference := self._difference(result.value, expected, number)):
                return None
            differences.append((values_in_common(result.value, expected), difference))
        # Of several accepted conventions, explain by the one that the learner chose.
        raise Wrong(max(differences, key=lambda pair: pair[0])[1])

    def expected(self, number: int, run: int = 0) -> Any:
        """The solution's result on one case, as plain data."""
        return _each_run(self._references[0][number], self.cases[number].scripts)[run]

    def _expected(self, number: int) -> list[Any]:
        return [results[number].value for results in self._references]

    def _difference(self, value: Any, expected: Any, number: int) -> str:
        """The first difference in words, or nothing."""
        try:
            if (aligned := _in_input_order(value, expected, self.cases[number])) is not value:
                with suppress(Wrong):
                    compare(aligned, expected, self._rules[number])
                    return ""
            compare(value, expected, self._rules[number])
        except Wrong as wrong:
            return str(wrong)
        except (ValueError, TypeError, OverflowError, RecursionError) as error:
            return (
                f"The result, {describe(value)}, is not of the kind the task asks for "
                f"(reading it gave a {type(error).__name__})."
            )
        return ""

    def _known_mistake(self, results: list[Result]) -> str:
        """The sentence of the known mistake that behaves like this answer on every case."""
        for sentence, known in self._mistakes:
            if all(
                (ours.error, ours.changed) == (theirs.error, theirs.changed)
                and not self._difference(theirs.value, ours.value, number)
                for number, (ours, theirs) in enumerate(zip(known, results, strict=True))
            ):
                return sentence
        return ""

    def _deserialize_all(self, outcomes: list[Outcome]) -> list[Result]:
        return [_deserialized(*pair) for pair in zip(outcomes, self.cases, strict=True)]

    def _reference_outcomes(self) -> list[list[Outcome]]:
        return [self.run_declared(answer)["outcomes"] for answer in self.exercise.references]

    def _mistake_outcomes(self) -> list[tuple[str, list[Outcome]]]:
        return [
            (mistake.sentence, self.run_declared(answer)["outcomes"])
            for mistake in self.exercise.mistakes
            for answer in mistake.answers
        ]

    @cached_property
    def _references(self) -> list[list[Result]]:
        references = self._known.references if self._known else self._reference_outcomes()
        if not references:
            raise self.exercise.error("it has no solution. Mark one with @exercise.solution.")
        for outcome in itertools.chain(*references):
            if "error" in outcome:
                raise self.exercise.error(f"its own solution fails. {outcome['error']}")
        if not self.exercise.property_judge and (kinds := types_tagged(references, "opaque")):
            raise self.exercise.error(
                f"its solution's result is or holds a {kinds[0]}, whose contents cannot be "
                "compared. Return data, try an estimator with Case().then(...), or declare a judge."
            )
        return [self._deserialize_all(outcomes) for outcomes in references]

    @cached_property
    def _mistakes(self) -> list[tuple[str, list[Result]]]:
        mistakes = self._known.mistakes if self._known else self._mistake_outcomes()
        return [(sentence, self._deserialize_all(outcomes)) for sentence, outcomes in mistakes]

    @cached_property
    def _rules(self) -> list[Rules]:
        return [self.exercise.rules._replace(input_size=_largest_input(c)) for c in self.cases]

    @cached_property
    def _stub_code(self) -> str:
        return fingerprint.of_source(self.exercise.stub, self.exercise.name)


def _in_input_order(value: Any, expected: Any, case: Case) -> Any:
    """A solution's bare array may follow an input's rows, whose labels the result has kept."""
    if isinstance(expected, np.ndarray) and isinstance(value, pd.DataFrame | pd.Series):
        tables = [one for one in case.inputs.values() if isinstance(one, pd.DataFrame | pd.Series)]
        for rows in (table.index for table in tables if len(table) == len(value)):
            if value.index.is_unique and set(rows) == set(value.index):
                return value.loc[rows]
    return value


def _largest_input(case: Case) -> float:
    sizes = []
    for value in case.inputs.values():
        with suppress(TypeError, ValueError):  # it does not hold numbers
            numbers = value.select_dtypes("number") if isinstance(value, pd.DataFrame) else value
            if not isinstance(numbers, pd.Series | pd.Index) or numbers.dtype.kind in "iuf":
                sizes += [
                    np.abs(np.nan_to_num(np.asarray(numbers, float), posinf=0, neginf=0)).max()
                ]
    return max(sizes, default=0) or 1


def _deserialized(outcome: Outcome, case: Case) -> Result:
    facts = Result(
        warnings=tuple(map(str, outcome.get("warnings", ()))),
        tables_read=tuple(map(str, outcome.get("tables", ()))),
        traits=tuple(map(str, outcome.get("traits", ()))),
        unused=tuple(map(int, outcome.get("unused", ()))),
    )
    if "error" in outcome:
        run = min(max(int(outcome.get("run", 0)), 0), len(case.scripts) - 1)
        return facts._replace(
            error=str(outcome["error"]) or "?", line=str(outcome.get("line", "")), run=run
        )
    value = deserialize(outcome["value"])
    if len(case.scripts) > 1:
        if len(value) != len(case.scripts):
            raise ValueError("a result is missing")
        # Several runs compare item by item, and "returned nothing" reads as it does for one.
        value = None if all(item is None for item in value) else Runs(value)
    return facts._replace(value=value, changed=tuple(map(str, outcome["changed"])))


def _each_run(result: Result, scripts: list[Script]) -> list[Any]:
    return list(result.value) if isinstance(result.value, Runs) else [result.value] * len(scripts)


def _inputs_text(case: Case, name: str) -> str:
    options = ("display.max_rows", 40, "display.max_columns", 10, "display.width", 100)
    with pd.option_context(*options), np.printoptions(threshold=60, precision=6):
        inputs = [f"{label} =\n{value!r}" for label, value in case.inputs.items()]
        inputs += [
            f"Run {number} has {label} =\n{value!r}"
            for number, script in enumerate(case.scripts[1:], start=2)
            for step in script
            for label, value in step.inputs.items()
            if value is not case.inputs[label]
        ]
    return "\n\n".join([f"Called as {case.call_text(name)}", *inputs])
