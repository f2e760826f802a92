"""One generated input for an exercise, and how an answer is to be used on it."""

from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd


class Step(NamedTuple):
    """A call with named inputs, which are passed by position. No method means the answer itself."""

    method: str
    inputs: dict[str, Any]


Script = list[Step]


class Case:
    """The arguments for one call of an answer, in order: ``Case(train=train, test=test)``.

    A judge reads any input or known fact by name, as ``case["train"]``.
    """

    def __init__(self, /, **arguments: Any) -> None:
        # Scripts are all that an answer's process is ever given.
        self.scripts: list[Script] = [[Step("", arguments)]]
        self._facts: dict[str, Any] = {}

    def then(self, method: str, /, **arguments: Any) -> Self:
        """Treat what the answer gave as an estimator: clone it, and call this method.

        ``Case().then("fit", train=train).then("transform", test=test)`` yields the last result.
        """
        self.scripts[0].append(Step(method, arguments))
        return self

    def again(self, /, **changed: Any) -> Self:
        """Run once more with some inputs replaced. The result becomes a list, one item a run."""
        self.scripts.append(
            [
                Step(method, {name: changed.get(name, value) for name, value in inputs.items()})
                for method, inputs in self.scripts[0]
            ]
        )
        return self

    def knowing(self, /, **facts: Any) -> Self:
        """Keep facts for the judge that the answer never sees, such as held-out targets."""
        self._facts.update(facts)
        return self

    @property
    def inputs(self) -> dict[str, Any]:
        return {name: value for step in self.scripts[0] for name, value in step.inputs.items()}

    def __getitem__(self, name: str) -> Any:
        return {**self.inputs, **self._facts}[name]

    def call_text(self, name: str) -> str:
        """The call as a learner would write it."""
        calls = (f"{method or name}({', '.join(inputs)})" for method, inputs in self.scripts[0])
        return ".".join(calls)


def shuffled_index(rng: np.random.Generator, rows: int) -> pd.Index:
    """Unique labels in no order and outside 0..rows-1, which expose an answer that drops them."""
    return pd.Index(rng.choice(np.arange(rows, 4 * rows + 90), size=rows, replace=False))
