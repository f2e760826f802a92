"""Run an answer on scripts and report what happened as plain data. Knows no exercise."""

import copy
import traceback
import warnings
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from itertools import zip_longest
from typing import Any, TypedDict

import pandas as pd
from sklearn.base import clone

from fekit.checking import fingerprint
from fekit.checking.case import Script
from fekit.checking.debugging import Witness
from fekit.checking.own_code import own_line, tables_read, traits, unused_arguments
from fekit.checking.serialize import serialize

_MAX_ERROR_LENGTH = 400
_MOST_WARNINGS = 4


class Outcome(TypedDict, total=False):
    """One case: a serialized `value` and the inputs that `changed`, or an `error` with its place.

    The rest may explain a failure: the `warnings` raised, the notebook's own `tables` that the
    code reads, the positions of the arguments that it leaves `unused`, and its other `traits`.
    """

    value: Any
    changed: list[str]
    error: str
    line: str
    run: int
    warnings: list[str]
    tables: list[str]
    unused: list[int]
    traits: list[str]


class Attempt(TypedDict):
    """All that the judge learns of an answer. It survives a round trip through JSON."""

    fingerprint: str
    outcomes: list[Outcome]


class _Misuse(Exception):
    """The answer cannot be used as the task says. The message is a full sentence."""


def run_answer(
    answer: Any, cases: list[list[Script]], witnesses: Sequence[Witness] = ()
) -> Attempt:
    """Run `answer` on the scripts of each case, with any witness. Only an interrupt gets out."""
    facts: Outcome = {
        "tables": tables_read(answer),
        "unused": unused_arguments(answer),
        "traits": traits(answer),
    }
    outcomes = [facts | run_case(answer, *pair) for pair in zip_longest(cases, witnesses)]
    return {"fingerprint": fingerprint.of_answer(answer), "outcomes": outcomes}


def run_case(answer: Any, scripts: list[Script], witness: Witness | None = None) -> Outcome:
    """Run `answer` on copies of one case's inputs."""
    with warnings.catch_warnings(record=True, action="always") as raised:
        outcome = _run_scripts(answer, scripts, witness)
    texts = (f"{one.category.__name__}: {one.message}"[:_MAX_ERROR_LENGTH] for one in raised[:50])
    return outcome | {"warnings": list(dict.fromkeys(texts))[:_MOST_WARNINGS]}


def _run_scripts(answer: Any, scripts: list[Script], witness: Witness | None) -> Outcome:
    copies = [copy.deepcopy(script) for script in scripts]
    results = []
    try:
        for script in copies:
            results.append(_follow(answer, script, witness.watching if witness else nullcontext))
        value = results[0] if len(results) == 1 else {"list": results}
        return {"value": value, "changed": _changed_inputs(scripts, copies)}
    except _Misuse as misuse:
        return {"error": str(misuse)}
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # sys.exit() in an answer is one more wrong answer
        if witness:
            witness.saw(error)
        text = "".join(traceback.format_exception_only(error)).strip()[:_MAX_ERROR_LENGTH]
        line = own_line(error, answer)
        return {"error": f"Your answer raised {text}", "line": line, "run": len(results)}


def _follow(answer: Any, script: Script, watching: Callable[[], Any]) -> Any:
    if not callable(answer):
        raise _Misuse(
            f"The check was given a value of type {type(answer).__name__}. "
            "Pass the function or class itself, with no brackets after its name."
        )
    with watching():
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
            with watching() if type(estimator).__module__ == answer.__module__ else nullcontext():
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
