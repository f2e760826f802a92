"""Run an answer on scripts and report what happened as plain data. Knows no exercise."""

import copy
import linecache
import traceback
import warnings
from typing import Any, TypedDict

import pandas as pd
from sklearn.base import clone

from fekit.checking import fingerprint
from fekit.checking.case import Script
from fekit.checking.serialize import serialize

_MAX_ERROR_LENGTH = 400


class Outcome(TypedDict, total=False):
    """One case: a serialized `value` and the inputs that `changed`, or an `error` and `line`."""

    value: Any
    changed: list[str]
    error: str
    line: str


class Attempt(TypedDict):
    """All that the judge learns of an answer. It survives a round trip through JSON."""

    fingerprint: str
    outcomes: list[Outcome]


class _Misuse(Exception):
    """The answer cannot be used as the task says. The message is a full sentence."""


def run_answer(answer: Any, cases: list[list[Script]]) -> Attempt:
    """Run `answer` on the scripts of each case. Only an interrupt gets out."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        outcomes = [_run_case(answer, scripts) for scripts in cases]
    return {"fingerprint": fingerprint.of_answer(answer), "outcomes": outcomes}


def _run_case(answer: Any, scripts: list[Script]) -> Outcome:
    copies = [copy.deepcopy(script) for script in scripts]
    try:
        results = [_follow(answer, script) for script in copies]
        value = results[0] if len(results) == 1 else {"list": results}
        return {"value": value, "changed": _changed_inputs(scripts, copies)}
    except _Misuse as misuse:
        return {"error": str(misuse)}
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # sys.exit() in an answer is one more wrong answer
        text = "".join(traceback.format_exception_only(error)).strip()[:_MAX_ERROR_LENGTH]
        return {"error": f"Your answer raised {text}", "line": own_line(error, answer)}


def _follow(answer: Any, script: Script) -> Any:
    if not callable(answer):
        raise _Misuse(
            f"The check was given a value of type {type(answer).__name__}. "
            "Pass the function or class itself, with no brackets after its name."
        )
    result = answer(*script[0].inputs.values())
    if script[1:]:
        if not hasattr(result, "fit"):
            raise _Misuse(
                "An estimator with a fit method was expected, "
                f"and your answer gave {type(result).__name__}."
            )
        estimator = clone(result)
        for method, inputs in script[1:]:
            call = getattr(estimator, method)
            result = call(**inputs) if method == "set_params" else call(*inputs.values())
            if method == "fit" and result is not estimator:
                raise _Misuse("fit must end with `return self`, or no pipeline can use it.")
    try:
        return serialize(result)
    except (ValueError, RecursionError) as error:
        raise _Misuse(f"The result cannot be checked: {error}.") from error


def _changed_inputs(originals: list[Script], copies: list[Script]) -> list[str]:
    return sorted(
        {
            name
            for original, used in zip(originals, copies, strict=True)
            for before, after in zip(original, used, strict=True)
            for name in before.inputs
            if _differs(before.inputs[name], after.inputs[name])
        }
    )


def _differs(before: Any, after: Any) -> bool:
    if isinstance(before, pd.DataFrame | pd.Series) and before.equals(after):
        return before.ndim == 1 and before.name != after.name  # much quicker than what follows
    if hasattr(before, "fit"):  # an estimator is given in order to be fitted
        return False
    # Compared as text, because NaN is not equal to itself.
    return repr(serialize(before)) != repr(serialize(after))


def own_line(error: BaseException, answer: Any) -> str:
    """The innermost line of the learner's own code that `error` passed through, if any."""
    own_modules = {"__main__", getattr(answer, "__module__", None)}
    place = ""
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__") in own_modules:
            source = linecache.getline(frame.f_code.co_filename, number or 0).strip()
            place = f"line {number}, in {frame.f_code.co_name}" + (f": {source}" if source else "")
    return place[:_MAX_ERROR_LENGTH]
