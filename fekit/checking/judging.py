"""Reach a verdict from the plain data of an attempt."""

import warnings
import zlib
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from fekit.checking import fingerprint
from fekit.checking.case import Case, Script
from fekit.checking.compare import Runs, expect_equal, values_in_common
from fekit.checking.exercise import Answer, Exercise, Partial
from fekit.checking.plain import thaw
from fekit.checking.running import Attempt, Outcome, run_answer
from fekit.checking.shapes import Wrong, describe
from fekit.checking.verdict import Status, Verdict
from fekit.errors import FekitError


class _Result(NamedTuple):
    """An outcome, thawed."""

    value: Any = None
    changed: tuple[str, ...] = ()
    error: str = ""
    line: str = ""


class Examiner:
    """One exercise on the cases of one seed. It can judge any number of attempts."""

    def __init__(self, exercise: Exercise, seed: int) -> None:
        self.exercise = exercise
        rng = np.random.default_rng([seed, zlib.crc32(exercise.id.encode())])
        self.cases = [exercise.inputs(rng) for _ in range(exercise.cases)]

    @property
    def scripts(self) -> list[list[Script]]:
        """What `run_answer` needs: inputs only, with no reference and no known fact."""
        return [case.scripts for case in self.cases]

    def expect(self, references: list[list[Outcome]]) -> None:
        """Take each reference's outcomes as given, where the references themselves are secret."""
        self._references = [self._thaw_all(outcomes) for outcomes in references]

    def check(self, answer: Any) -> Verdict:
        """Run and judge in this process."""
        return self.judge(run_answer(answer, self.scripts))

    def judge(self, attempt: Attempt) -> Verdict:
        """The verdict on an attempt, which may be malformed if it came from another process."""
        exercise = self.exercise
        try:
            results = self._thaw_all(attempt["outcomes"])
            code = str(attempt["fingerprint"])
        except Exception:
            return Verdict(exercise.id, Status.ERROR, "The result could not be read as data.")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return self._verdict(results, code)

    def _verdict(self, results: list[_Result], code: str) -> Verdict:
        exercise = self.exercise
        shares = []
        for number, result in enumerate(results):
            try:
                shares.append(self._assess(number, result))
            except Wrong as wrong:
                if code in (fingerprint.BLANK, self._starter_code):
                    advice = f"`{exercise.name}` is still as it was given. Edit it, run its cell, "
                    return Verdict(exercise.id, Status.NOT_ATTEMPTED, advice + "and check again.")
                return Verdict(
                    exercise.id,
                    Status.ERROR if result.error else Status.WRONG,
                    str(wrong),
                    diagnosis=self._diagnose(results),
                    inputs=_inputs_text(self.cases[number], exercise.name),
                )
        praise = Partial(1.0, f"Right on all {len(results)} generated inputs.")
        credit, message = min(filter(None, shares), default=praise)
        status = Status.PASSED if credit >= 1 else Status.PARTIAL
        return Verdict(exercise.id, status, message, credit=credit)

    def _assess(self, number: int, result: _Result) -> Partial | None:
        if result.error:
            raise Wrong(result.error + (f"\nAt {result.line}" if result.line else ""))
        if result.value is None:
            raise Wrong(f"`{self.exercise.name}` gave back None. Is a `return` missing?")
        if result.changed:
            raise Wrong(
                f"Your answer changed its input `{result.changed[0]}`, so the caller's data is "
                "no longer what it was. Work on a `.copy()`, or build a new object."
            )
        judge = self.exercise.property_judge
        references = [] if judge else [found[number].value for found in self._references]
        try:
            if judge:
                return judge(result.value, self.cases[number])
            if not any(self._equal(result.value, expected) for expected in references):
                # Of several accepted conventions, explain by the one that the learner chose.
                nearest = max(references, key=lambda one: values_in_common(result.value, one))
                self._expect(result.value, nearest)
            return None
        except Wrong:
            raise
        except Exception as error:  # a result so odd that the judge's own arithmetic fails
            raise Wrong(
                f"The result, {describe(result.value)}, is not of the kind the task asks for "
                f"(reading it gave a {type(error).__name__})."
            ) from error

    def _expect(self, value: Any, expected: Any) -> None:
        exercise = self.exercise
        expect_equal(
            value, expected, named_columns=exercise.named_columns, tolerance=exercise.tolerance
        )

    def _equal(self, value: Any, expected: Any) -> bool:
        try:
            self._expect(value, expected)
        except Exception:
            return False
        return True

    def _diagnose(self, results: list[_Result]) -> str:
        """The sentence of the known mistake that behaves like this answer on every case."""
        for sentence, known in self._mistakes:
            if all(
                (ours.error, ours.changed) == (theirs.error, theirs.changed)
                and self._equal(theirs.value, ours.value)
                for ours, theirs in zip(known, results, strict=True)
            ):
                return sentence
        return ""

    def _results_of(self, answer: Answer) -> list[_Result]:
        return self._thaw_all(run_answer(answer, self.scripts)["outcomes"])

    def _thaw_all(self, outcomes: list[Outcome]) -> list[_Result]:
        return [_thawed(*pair) for pair in zip(outcomes, self.cases, strict=True)]

    @cached_property
    def _references(self) -> list[list[_Result]]:
        references = [self._results_of(answer) for answer in self.exercise.references]
        errors = [result.error for results in references for result in results if result.error]
        if errors or not references:
            cause = errors[0] if errors else "None is declared."
            raise FekitError(f"{self.exercise.id} has no working reference. {cause}")
        return references

    @cached_property
    def _mistakes(self) -> list[tuple[str, list[_Result]]]:
        return [
            (mistake.sentence, self._results_of(answer))
            for mistake in self.exercise.mistakes
            for answer in mistake.answers
        ]

    @cached_property
    def _starter_code(self) -> str:
        return fingerprint.of_source(self.exercise.starter, self.exercise.name)


def _thawed(outcome: Outcome, case: Case) -> _Result:
    if "error" in outcome:
        return _Result(error=str(outcome["error"]) or "?", line=str(outcome.get("line", "")))
    value = thaw(outcome["value"])
    if len(case.scripts) > 1:
        # Several runs compare item by item, and "returned nothing" reads as it does for one.
        value = None if all(item is None for item in value) else Runs(value)
    return _Result(value, tuple(map(str, outcome["changed"])))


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
