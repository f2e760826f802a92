"""Fix the random numbers while `features` runs, so that only the experiment moves its result."""

import random
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from typing import Any

import numpy as np
from joblib import parallel_config
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, StratifiedShuffleSplit

from fekit.leaks.outside import Variable

Folds = dict[tuple[int, int], list[Any]]
SEEDED = ("default_rng", "seed", "RandomState")


class Randomness:
    """The sources of random numbers that some feature code can reach."""

    def __init__(self, variables: list[Variable]) -> None:
        self._originals = {name: getattr(np.random, name) for name in SEEDED}
        self._names = [
            (name, variable)
            for name, original in self._originals.items()
            for variable in [Variable(name, original, partial(setattr, np.random, name))]
            + [each for each in variables if each.value is original and each.assign]
        ]
        kinds = np.random.Generator, np.random.RandomState, random.Random
        self._generators = [each.value for each in variables if type(each.value) in kinds]
        self._seed: int | None = None
        self._unseeded = count()
        self._stand_ins = {
            "default_rng": lambda seed=None: self._originals["default_rng"](self._shifted(seed)),
            "seed": lambda seed=None: self._originals["seed"](self._shifted(seed)),
            "RandomState": _stand_in_class(self._originals["RandomState"], self._shifted),
        }

    @contextmanager
    def fixed(self, seed: int, folds: Folds) -> Iterator[None]:
        """Seed every source, and put everything back afterwards.

        Seed 0 leaves the user's own seeds as they are; any other shifts them too, which shows
        what is random. `folds` records stratified splits on first use and replays them later.
        """
        with ExitStack() as stack:
            stack.callback(random.setstate, random.getstate())
            stack.callback(np.random.set_state, np.random.get_state())
            # Not a seed that the user's own data is likely to have been drawn with.
            random.seed(seed + 7_654_321)
            np.random.seed(seed + 7_654_321)
            for generator in self._generators:
                stack.callback(_restorer(generator))
                for _ in range(seed):
                    generator.random()
            stack.enter_context(warnings.catch_warnings(action="ignore"))
            # Worker processes would see none of this.
            stack.enter_context(parallel_config(backend="sequential"))
            self._seed, self._unseeded = seed, count()
            stack.callback(self._withdraw_stand_ins, set(sys.modules))
            for name, variable in self._names:
                if seed or name != "RandomState":
                    stack.enter_context(variable.replaced(self._stand_ins[name]))
            splits_made = count()
            for splitter in (StratifiedKFold, StratifiedGroupKFold, StratifiedShuffleSplit):
                inherited = "split" not in vars(splitter)
                undo = partial(setattr, splitter, "split", splitter.split)
                stack.callback(partial(delattr, splitter, "split") if inherited else undo)
                splitter.split = _replaying(splitter.split, folds, splits_made)
            yield

    def _shifted(self, given: Any) -> Any:
        if self._seed is None:  # a stand-in that someone kept acts as the original
            return given
        if given is None:
            return [self._seed, next(self._unseeded), 1]
        return given ^ self._seed if isinstance(given, int) else given

    def _withdraw_stand_ins(self, earlier_modules: set[str]) -> None:
        """A module that was first imported during the call may have taken one by name."""
        self._seed = None
        names = {id(stand_in): name for name, stand_in in self._stand_ins.items()}
        for module in sys.modules.keys() - earlier_modules:
            namespace = getattr(sys.modules[module], "__dict__", {})
            for alias, value in list(namespace.items()):
                if name := names.get(id(value)):
                    original = namespace[alias] = self._originals[name]
                    assign = partial(namespace.__setitem__, alias)
                    self._names.append((name, Variable(alias, original, assign)))


def _restorer(generator: Any) -> Callable[[], None]:
    if isinstance(generator, np.random.Generator):
        return partial(setattr, generator.bit_generator, "state", generator.bit_generator.state)
    if isinstance(generator, random.Random):
        return partial(generator.setstate, generator.getstate())
    return partial(generator.set_state, generator.get_state())


def _stand_in_class(original: type, shifted: Callable[[Any], Any]) -> type:
    """A stand-in for RandomState that libraries can still use with `isinstance`."""

    class StandIn(type):
        def __call__(cls, seed: Any = None) -> Any:
            return original(shifted(seed))

        def __instancecheck__(cls, instance: Any) -> bool:
            return isinstance(instance, original)

    return StandIn("RandomState", (), {})


def _replaying(split: Callable[..., Any], folds: Folds, made: Iterator[int]) -> Callable[..., Any]:
    # Changing one row's class deals stratified folds anew. That moves the row's cross-fitted
    # features, though none of them has seen its target.
    def replay(self: Any, X: Any, y: Any = None, groups: Any = None) -> Iterator[Any]:
        key = next(made), len(y)
        state = np.random.get_state()
        if key not in folds:
            folds[key] = list(split(self, X, y, groups))
        np.random.set_state(state)
        return iter(folds[key])

    return replay
