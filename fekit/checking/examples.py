"""Check an answer against a few stored examples, for an exercise whose declaration is private.

The examples travel as text in a handout. They hold inputs and results, and no code but the starter.
"""

import base64
import json
import zlib
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from fekit.checking.advice import with_setup_advice
from fekit.checking.cards import GREY
from fekit.checking.case import Case, Script, Step
from fekit.checking.exercise import Exercise
from fekit.checking.judging import Examiner
from fekit.checking.plain import freeze, thaw
from fekit.checking.running import run_answer
from fekit.checking.showing import shown
from fekit.checking.verdict import Verdict
from fekit.errors import FekitError

FORMAT = 1
MOST_EXAMPLES = 3


class Unjudged(Verdict):
    """The answer runs. Whether it is right takes a judge, which the handout does not have."""

    def _heading(self) -> str:
        return f"? Runs, but is not marked here: {self.exercise}"

    def _colour(self) -> str:
        return GREY


def pack_examples(examiner: Examiner) -> str:
    """Raises `TypeError` if an input is not data, such as a function or an estimator."""
    exercise, cases = examiner.exercise, examiner.scripts[:MOST_EXAMPLES]
    references = [] if exercise.property_judge else exercise.references
    stored = {
        "format": FORMAT,
        "exercise": {
            key: getattr(exercise, key)
            for key in ("id", "name", "starter", "named_columns", "tolerance")
        },
        "cases": [
            [[[step.method, _pack(step.inputs)] for step in script] for script in scripts]
            for scripts in cases
        ],
        "results": [run_answer(answer, cases)["outcomes"] for answer in references],
    }
    return base64.b64encode(zlib.compress(json.dumps(stored).encode())).decode()


def check_examples(answer: Any, examples: str) -> Verdict:
    """Try `answer` on the examples that came with a homework notebook, and show a card."""
    return shown(with_setup_advice(judge_examples(answer, examples)))


def judge_examples(answer: Any, examples: str) -> Verdict:
    """The verdict of `check_examples`, without the card."""
    try:
        stored = json.loads(zlib.decompress(base64.b64decode(examples)))
    except (TypeError, ValueError, zlib.error) as error:
        raise FekitError("The examples are damaged. Copy their cell from the handout.") from error
    if stored["format"] > FORMAT:
        raise FekitError("This handout was made by a newer fekit. Upgrade to check your answers.")
    cases = [_case(scripts) for scripts in stored["cases"]]
    remaining = iter(cases)
    exercise = Exercise(**stored["exercise"], inputs=lambda rng: next(remaining), cases=len(cases))
    examiner = Examiner(exercise, seed=0)
    if stored["results"]:
        examiner.expect(stored["results"])
    else:
        exercise.judge(lambda result, case: None)
    if not (verdict := examiner.check(answer)):
        return verdict
    if stored["results"]:
        return replace(verdict, evidence=f"Right on {len(cases)} examples. Grading uses others.")
    evidence = (
        "This check cannot tell right from wrong, because many results are right. "
        "Test yours against what the task asks for."
    )
    return Unjudged(exercise.id, verdict.status, evidence)


def _case(stored: list[Any]) -> Case:
    case = Case()
    scripts: list[Script] = [
        [Step(method, _unpack(inputs)) for method, inputs in script] for script in stored
    ]
    case.scripts = scripts
    return case


def _pack(value: Any) -> Any:
    """Unlike `freeze`, this keeps types: an answer may depend on a column being categorical."""
    match value:
        case None | bool() | int() | float() | str():
            return value
        case pd.DataFrame():
            columns = [_pack(column.array) for _, column in value.items()]
            return {"frame": [columns, _pack(value.index), _pack(value.columns)]}
        case pd.Series():
            return {"series": [_pack(value.array), _pack(value.index), _pack(value.name)]}
        case pd.MultiIndex():
            return {"levels": [_pack(value.get_level_values(n)) for n in range(value.nlevels)]}
        case pd.Index():
            step = value.freqstr if isinstance(value, pd.DatetimeIndex) else None
            return {"index": [_pack(value.array), _pack(value.name), step]}
        case pd.Categorical():
            return {"codes": [value.codes.tolist(), _pack(value.categories), value.ordered]}
        case pd.api.extensions.ExtensionArray():
            return {"column": [[_pack(cell) for cell in value.tolist()], str(value.dtype)]}
        case np.ndarray():
            return {"array": [_pack(pd.Series(value.ravel()).array), value.shape, value.dtype.str]}
        case np.number() | np.bool_():
            return value.item()
        case dict():
            return {"dict": [[_pack(key), _pack(item)] for key, item in value.items()]}
        case list() | tuple() | set():
            kind = next(kind for kind in (list, tuple, set) if isinstance(value, kind))
            return {kind.__name__: [_pack(item) for item in value]}
        case pd.Timestamp() | pd.Timedelta():
            return {"frozen": freeze(value)}
    if value is pd.NA or value is pd.NaT:
        return None
    raise TypeError(f"an input is a {type(value).__name__}")


def _unpack(data: Any) -> Any:
    match data:
        case {"frame": [columns, index, names]}:
            frame = pd.DataFrame(dict(enumerate(map(_unpack, columns))))
            return frame.set_axis(_unpack(index)).set_axis(_unpack(names), axis="columns")
        case {"series": [values, index, name]}:
            return _unpack(values).set_axis(_unpack(index)).rename(_unpack(name))
        case {"levels": levels}:
            return pd.MultiIndex.from_arrays([_unpack(level) for level in levels])
        case {"index": [values, name, step]}:
            index = pd.Index(_unpack(values), name=_unpack(name))
            return pd.DatetimeIndex(index, freq=step) if step else index
        case {"codes": [codes, categories, ordered]}:
            return pd.Series(pd.Categorical.from_codes(codes, _unpack(categories), ordered))
        case {"column": [cells, dtype]}:
            return pd.Series([_unpack(cell) for cell in cells], dtype=dtype)
        case {"array": [values, shape, dtype]}:
            return _unpack(values).to_numpy(dtype, copy=True).reshape(shape)
        case {"dict": pairs}:
            return {_unpack(key): _unpack(item) for key, item in pairs}
        case {"frozen": value}:
            return thaw(value)
        case dict():
            ((kind, items),) = data.items()
            return {"list": list, "tuple": tuple, "set": set}[kind](map(_unpack, items))
    return data
