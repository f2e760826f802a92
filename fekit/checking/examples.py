"""Check an answer against a few stored examples, for an exercise whose declaration is private.

The examples travel as text in a handout. They hold inputs and results, and no code but the stub.
"""

import base64
import json
import zlib
from dataclasses import replace
from typing import Any

from fekit.checking.answer_key import Known
from fekit.checking.cards import GREY
from fekit.checking.case import Case, Step
from fekit.checking.examples_format1 import migrate
from fekit.checking.exercise import Exercise
from fekit.checking.judging import Examiner
from fekit.checking.running import Outcome
from fekit.checking.serialize import deserialize, serialize, types_tagged
from fekit.checking.verdict import Verdict
from fekit.errors import FekitError

FORMAT = 2
_FIELDS = (
    "id",
    "name",
    "hints",
    "example_rows",
    "tolerance",
    "named_columns",
    "any_order",
    "row_order",
    "ignore_case",
)


class Unjudged(Verdict):
    """The answer runs. Whether it is right takes what the handout does not have."""

    def _looks(self) -> tuple[str, str]:
        return "? Runs, but is not marked here", GREY


def count_results(exercise: Exercise) -> int:
    """How many right results a handout carries. Where a judge decides, none would be of use."""
    return 0 if exercise.property_judge else min(exercise.examples, exercise.cases)


def pack_examples(examiner: Examiner, title: str = "", most: int = 3) -> str:
    """Raises `TypeError` if an input is not data, such as a function or an estimator."""
    exercise, known = examiner.exercise, examiner.run_all_declared()
    count = count_results(exercise) if most > 1 else min(count_results(exercise), most)
    cases = [
        [[[step.method, serialize(step.inputs)] for step in script] for script in scripts]
        for scripts in examiner.scripts[: count or most]
    ]
    if kinds := types_tagged(cases, "object", "opaque"):
        raise TypeError(f"an input is a {kinds[0]}")
    stored = {
        "format": FORMAT,
        "exercise": {key: getattr(exercise, key) for key in _FIELDS}
        | {"starter": exercise.stub, "title": title},
        "cases": cases,
        "results": [_bare(outcomes[:count]) for outcomes in known.references if count],
        "mistakes": [
            [sentence, _bare(outcomes[:count])]
            for sentence, outcomes in known.mistakes
            if count and most > 1
        ],
    }
    return base64.b64encode(zlib.compress(json.dumps(stored).encode())).decode()


def unpack_examples(examples: str) -> Examiner:
    """An examiner that has only the examples to go by."""
    try:
        stored = json.loads(zlib.decompress(base64.b64decode(examples)))
    except (TypeError, ValueError, zlib.error) as error:
        raise FekitError("The examples are damaged. Copy their cell from the handout.") from error
    if stored["format"] > FORMAT:
        raise FekitError("This handout was made by a newer fekit. Upgrade to check your answers.")
    if stored["format"] == 1:
        stored = migrate(stored)
    cases = map(_case, stored["cases"])
    exercise = Exercise(
        **stored["exercise"], inputs=lambda rng: next(cases), cases=len(stored["cases"])
    )
    if not stored["results"]:
        exercise.judge(lambda result, case: None)
    return Examiner(exercise, 0, Known(stored["results"], stored["mistakes"]))


def modest(verdict: Verdict, examiner: Examiner) -> Verdict:
    """The verdict of an examiner from `unpack_examples`, claiming no more than that knows."""
    if not verdict:
        return verdict
    if not examiner.exercise.property_judge:
        count = len(examiner.cases)
        return replace(verdict, evidence=f"Right on {count} examples. Grading uses others.")
    evidence = (
        "This check cannot tell right from wrong, because the handout holds no results for this "
        "task. Test yours against what the task asks for."
    )
    return Unjudged(verdict.exercise, verdict.status, evidence)


def _bare(outcomes: list[Outcome]) -> list[dict[str, Any]]:
    """Without the lines and names of the teacher's code."""
    kept = ("value", "changed", "error", "unused")
    return [{key: item for key, item in one.items() if key in kept} for one in outcomes]


def _case(scripts: list[Any]) -> Case:
    case = Case()
    case.scripts = [
        [Step(method, deserialize(inputs, exact=True)) for method, inputs in script]
        for script in scripts
    ]
    return case
