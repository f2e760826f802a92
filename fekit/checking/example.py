"""One input of an exercise for a learner to work on, with a right result for it."""

import copy
import sys
import traceback
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from fekit.checking import fingerprint
from fekit.checking.cards import card, preformatted
from fekit.checking.case import Script, call_text
from fekit.checking.text_tables import side_by_side

_BLUE = "#0072b2"


@dataclass(repr=False)
class Example:
    """What `fekit.example` gives. It displays as a card, and `.run(answer)` tries an answer on it.

    Parameters
    ----------
    name
        What the answer is called.
    script
        The calls that the check makes. `.inputs` has their arguments, as real objects by name.
    result
        A right result, or None if the teacher keeps those back.
    is_only_result
        False where other results are right too.

    Examples
    --------
    >>> example = fekit.example("scaling.rescale")
    >>> list(example.inputs), float(example.result.min()) == example.inputs["low"]
    (['values', 'low', 'high'], True)
    >>> example.run(lambda values, low, high: high - low)
    8
    """

    name: str
    script: Script
    result: Any = None
    is_only_result: bool = True
    inputs: dict[str, Any] = field(init=False)

    def __post_init__(self) -> None:
        self.script = copy.deepcopy(self.script)
        self.inputs = {name: value for step in self.script for name, value in step.inputs.items()}

    def run(self, answer: Any) -> Any:
        """Call `answer` on copies of the inputs, as the check does, and return its result.

        An error is shown and not raised, so that Run All goes on to the next exercise.
        """
        if fingerprint.of_answer(answer) == fingerprint.BLANK:
            return None
        inputs = copy.deepcopy(self.inputs)
        try:
            return call(
                answer,
                [step._replace(inputs={n: inputs[n] for n in step.inputs}) for step in self.script],
            )
        except Exception:
            ipython = sys.modules.get("IPython")
            shell = ipython and ipython.get_ipython()
            shell.showtraceback(tb_offset=2) if shell else traceback.print_exc()
        return None

    def as_text(self) -> str:
        """The call, and then its inputs and result side by side."""
        label = "the result" if self.is_only_result else "one right result"
        shown = self.inputs | ({} if self.result is None else {label: self.result})
        return f"{call_text(self.script, self.name)}\n\n{side_by_side(shown)}"

    __repr__ = as_text

    def _repr_html_(self) -> str:
        return card("Example", preformatted(self.as_text()), _BLUE)


def call(answer: Any, script: Script) -> Any:
    """The result of a script's last call, as the answer gave it."""
    result = subject = answer(*script[0].inputs.values())
    for method, inputs in script[1:]:
        bound = getattr(subject, method)
        result = bound(**inputs) if method == "set_params" else bound(*inputs.values())
    return result


def first_rows(script: Script, rows: int) -> Script:
    """The same calls on the top of each table."""

    def top(value: Any) -> Any:
        return value.head(rows) if isinstance(value, pd.DataFrame | pd.Series) else value

    return [step._replace(inputs={n: top(v) for n, v in step.inputs.items()}) for step in script]
