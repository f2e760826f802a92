"""Reach a verdict from the plain data of an attempt."""

import warnings
import zlib
from functools import cached_property
from typing import Any

import numpy as np

from fekit.checking import fingerprint
from fekit.checking.answer_key import AnswerKey, Known
from fekit.checking.case import Case, Script
from fekit.checking.coerce import Wrong
from fekit.checking.compare import values_in_common
from fekit.checking.declarations import beside, describe_error
from fekit.checking.exercise import Answer, Exercise, Partial
from fekit.checking.feedback import Finding, report_failure
from fekit.checking.property_judge import ask_judge
from fekit.checking.results import Result, read_outcome
from fekit.checking.running import Attempt, Outcome, run_answer
from fekit.checking.verdict import Status, Verdict
from fekit.errors import ExerciseError

# One seed, so that the input a learner is debugging does not change between checks.
PRACTICE_SEED = 0


class Examiner:
    """One exercise on the cases of one seed. It can judge any number of attempts.

    A fault of the exercise raises `ExerciseError`, and is never made into a verdict. `known` stands
    in for running the exercise's own answers, where those are secret.
    """

    def __init__(self, exercise: Exercise, seed: int, known: Known | None = None) -> None:
        self.exercise = exercise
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
        self.key = AnswerKey(exercise, self.cases, known)

    @property
    def scripts(self) -> list[list[Script]]:
        """What `run_answer` needs: inputs only, with no reference and no known fact."""
        return [case.scripts for case in self.cases]

    def check(self, answer: Any) -> Verdict:
        """Run and judge in this process."""
        return self.judge(run_answer(answer, self.scripts))

    def run_declared(self, answer: Answer) -> Attempt:
        """Run one of the exercise's own answers, which may read the files beside it."""
        return self.key.run(answer)

    def run_all_declared(self) -> Known:
        """Run the exercise's own answers now. Judging then never changes the working folder."""
        return self.key.run_all()

    def judge(self, attempt: Attempt) -> Verdict:
        """The verdict on an attempt, which may be malformed if it came from another process."""
        return self.examine(attempt).verdict

    def examine(self, attempt: Attempt) -> Finding:
        """As `judge`, and where the failure lies."""
        try:
            results = self.key.read(attempt["outcomes"])
            code = str(attempt["fingerprint"])
        except Exception:
            unreadable = "The result could not be read as data."
            return Finding(Verdict(self.exercise.id, Status.ERROR, unreadable))
        with warnings.catch_warnings(action="ignore"):
            return self._finding(results, code)

    def accepts(self, number: int, outcome: Outcome) -> bool:
        """Whether this is right, in full, for one case."""
        try:
            share = self._assess(number, read_outcome(outcome, self.cases[number]))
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
        return report_failure(self.key, results, number, evidence)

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
            if not (difference := self.key.difference(result.value, expected, number)):
                return None
            differences.append((values_in_common(result.value, expected), difference))
        # Of several accepted conventions, explain by the one that the learner chose.
        raise Wrong(max(differences, key=lambda pair: pair[0])[1])

    def _expected(self, number: int) -> list[Any]:
        return [results[number].value for results in self.key.references]

    @cached_property
    def _stub_code(self) -> str:
        return fingerprint.of_source(self.exercise.stub, self.exercise.name)
