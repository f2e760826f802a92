"""Ask an author's judge about a result, and tell its own bugs from the faults of the result."""

import copy
import numbers
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from fekit.checking.case import Case
from fekit.checking.coerce import Wrong, coerce_like
from fekit.checking.declarations import describe_error
from fekit.checking.exercise import Exercise, Partial
from fekit.errors import ExerciseError

# No result, however odd, makes sound code raise these.
_ALWAYS_A_BUG = (NameError, ImportError, OSError, SyntaxError, SystemExit)
_NO_REASON = "The result does not have the property that the task asks for."


def ask_judge(
    exercise: Exercise, result: Any, case: Case, expected: Callable[[], Any]
) -> Partial | None:
    """The share that `result` earns, or None for all. `expected` gives the solution's result.

    A judge that trips over a result is asked again about it in the solution's own form. If it has
    no such form the result is wrong, and if the judge trips again that is the judge's bug.
    """
    try:
        return _ask(exercise, result, case)
    except (Wrong, ExerciseError):
        raise
    except _ALWAYS_A_BUG as error:
        raise _bug(exercise, error) from error
    except Exception:
        usual_form = coerce_like(result, expected())
    try:
        return _ask(exercise, usual_form, case)
    except (Wrong, ExerciseError):
        raise
    except Exception as error:
        raise _bug(exercise, error) from error


def _ask(exercise: Exercise, result: Any, case: Case) -> Partial | None:
    assert exercise.property_judge
    # What a judge changes in place must not reach the next student's mark.
    with suppress(TypeError):  # it knows something that cannot be copied, such as a connection
        result, case = copy.deepcopy((result, case))
    try:
        ruling = exercise.property_judge(result, case)
    except AssertionError as failed:
        raise Wrong(str(failed) or _NO_REASON) from None
    match ruling:
        case None:
            return None
        case bool() | np.bool_():
            if ruling:
                return None
            raise Wrong(_NO_REASON)
        case Partial(credit, str(message)) if isinstance(credit, numbers.Real) and 0 <= credit <= 1:
            return Partial(float(credit), message)
    raise exercise.error(
        f"its judge returned {ruling!r:.80}. A judge raises Wrong, or returns None, True, False "
        'or Partial(share, "message") with a share from 0 to 1.'
    )


def _bug(exercise: Exercise, error: BaseException) -> ExerciseError:
    return exercise.error(
        f"its judge failed, which is a fault of the exercise and not of the answer. "
        f"{describe_error(error, exercise.file)}"
    )
