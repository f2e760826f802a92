"""One generated input for an exercise, and how an answer is to be used on it."""

from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from fekit.errors import FekitError


class Step(NamedTuple):
    """A call with named inputs, which are passed by position. No method means the answer itself."""

    method: str
    inputs: dict[str, Any]


Script = list[Step]


class Case:
    """The arguments for one call of an answer. A judge reads them by name, as ``case["train"]``.

    Parameters
    ----------
    **arguments
        The inputs, in the order in which the answer takes them.

    Examples
    --------
    >>> case = Case(values=[1, 2, 3], low=0)
    >>> case["low"], case.call_text("rescale")
    (0, 'rescale(values, low)')
    """

    def __init__(self, /, **arguments: Any) -> None:
        # Scripts are all that an answer's process is ever given.
        self.scripts: list[Script] = [[Step("", arguments)]]
        self._facts: dict[str, Any] = {}

    def then(self, method: str, /, **arguments: Any) -> Self:
        """Treat what the answer gave as an estimator, clone it, and call one of its methods.

        The result is that of the last call.

        Parameters
        ----------
        method
            Such as `fit`, `transform` or `set_params`.
        **arguments
            The method's inputs, in order.

        Examples
        --------
        >>> Case().then("fit", train=[[1]]).then("transform", test=[[2]]).call_text("scaler")
        'scaler().fit(train).transform(test)'
        """
        self.scripts[0].append(Step(method, arguments))
        return self

    def again(self, /, **changed: Any) -> Self:
        """Run the answer once more with some inputs replaced. A judge gets a tuple of results.

        Parameters
        ----------
        **changed
            New values for inputs of this case.

        Examples
        --------
        >>> len(Case(values=[1, 2], low=0).again(low=5).scripts)
        2
        """
        if unknown := sorted(set(changed) - set(self.inputs)):
            raise FekitError(
                f"again() was given `{unknown[0]}`, which is not an input of this case. "
                f"Its inputs are: {', '.join(self.inputs) or 'none'}."
            )
        self.scripts.append(
            [
                Step(method, {name: changed.get(name, value) for name, value in inputs.items()})
                for method, inputs in self.scripts[0]
            ]
        )
        return self

    def knowing(self, /, **facts: Any) -> Self:
        """Keep facts for the judge that the answer never sees.

        Parameters
        ----------
        **facts
            Such as held-out targets, by name.

        Examples
        --------
        >>> case = Case(x=[1, 2]).knowing(slope=3)
        >>> case["slope"], list(case.inputs)
        (3, ['x'])
        """
        self._facts.update(facts)
        return self

    @property
    def inputs(self) -> dict[str, Any]:
        """The arguments of the first run, by name."""
        return {name: value for step in self.scripts[0] for name, value in step.inputs.items()}

    def __getitem__(self, name: str) -> Any:
        return {**self.inputs, **self._facts}[name]

    def call_text(self, name: str) -> str:
        """The call as a learner would write it."""
        return call_text(self.scripts[0], name)


def call_text(script: Script, name: str) -> str:
    """A script as a learner would write it."""
    calls = []
    for method, inputs in script:
        words = (f"{key}=" * (method == "set_params") + key for key in inputs)
        calls.append(f"{method or name}({', '.join(words)})")
    return ".".join(calls)


def shuffled_index(rng: np.random.Generator, rows: int) -> pd.Index:
    """Unique row labels in no order and outside 0..rows-1, which expose an answer that drops them.

    Parameters
    ----------
    rng
        The generator that `inputs` was given.
    rows
        How many labels.

    Examples
    --------
    >>> labels = shuffled_index(np.random.default_rng(0), 5)
    >>> labels.is_unique, bool(labels.min() >= 5)
    (True, True)
    """
    return pd.Index(rng.choice(np.arange(rows, 4 * rows + 90), size=rows, replace=False))
