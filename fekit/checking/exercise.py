"""The declaration of one exercise."""

import functools
import inspect
import itertools
import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, overload

import numpy as np

from fekit.checking.case import Case
from fekit.checking.compare import TOLERANCE
from fekit.errors import FekitError

Answer = Callable[..., Any]
AnyAnswer = TypeVar("AnyAnswer", bound=Answer)


class Partial(NamedTuple):
    """Returned by a judge for a result that earns a share of the points."""

    credit: float
    message: str


Judge = Callable[[Any, Case], Partial | None]


class Mistake(NamedTuple):
    """A wrong answer that learners write, in each of its variants, and what to tell them."""

    sentence: str
    answers: list[Answer]


@dataclass(eq=False)
class Exercise:
    """What is asked, how it is tried, what is right, and what is commonly wrong.

    A result is right if it equals a reference's, or, once a judge is declared, if the judge
    raises no `Wrong`. A built-in exercise has its prompt in the solutions notebook, so `prompt`
    is for exercises that have none.
    """

    id: str
    name: str
    starter: str
    inputs: Callable[[np.random.Generator], Case]
    hints: Sequence[str] = ()
    points: float = 1
    prompt: str = ""
    cases: int = 5
    named_columns: bool = False
    tolerance: float = TOLERANCE
    references: list[Answer] = field(default_factory=list, init=False)
    mistakes: list[Mistake] = field(default_factory=list, init=False)
    property_judge: Judge | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z]\w*\.[a-z]\w*", self.id):
            raise FekitError(f"The exercise id {self.id!r} should look like 'chapter.name'.")
        if not self.name.isidentifier():
            raise FekitError(f"{self.id}: {self.name!r} is not a name that Python can define.")
        if self.cases < 1:
            raise FekitError(f"{self.id}: an answer must be tried on at least one case.")
        self.starter = textwrap.dedent(self.starter).strip()
        self.prompt = inspect.cleandoc(self.prompt)

    @property
    def chapter(self) -> str:
        return self.id.partition(".")[0]

    @overload
    def reference(self, answer: AnyAnswer, /) -> AnyAnswer: ...
    @overload
    def reference(self, /, **variants: Sequence[Any]) -> Callable[[AnyAnswer], AnyAnswer]: ...
    def reference(self, answer: Any = None, /, **variants: Sequence[Any]) -> Any:
        """Declare a right answer. ``@reference(ddof=[0, 1])`` accepts each such variant."""

        def declare(function: AnyAnswer) -> AnyAnswer:
            self.references += _expand(function, variants)
            return function

        return declare if answer is None else declare(answer)

    def mistake(
        self, sentence: str, /, **variants: Sequence[Any]
    ) -> Callable[[AnyAnswer], AnyAnswer]:
        """Declare a wrong answer. A learner whose results equal its results gets `sentence`."""

        def declare(function: AnyAnswer) -> AnyAnswer:
            self.mistakes.append(Mistake(sentence, _expand(function, variants)))
            return function

        return declare

    def judge(self, function: Judge, /) -> Judge:
        """Declare ``function(result, case)``, which raises `Wrong`, in place of equality."""
        self.property_judge = function
        return function


def _expand(function: Answer, variants: dict[str, Sequence[Any]]) -> list[Answer]:
    if not variants:
        return [function]
    return [
        functools.partial(function, **dict(zip(variants, values, strict=True)))
        for values in itertools.product(*variants.values())
    ]
