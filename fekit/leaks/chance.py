"""Hold chance still while `features` runs, so that only the experiment moves its result."""

import random
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from typing import Any
from unittest.mock import patch

import numpy as np
from joblib import parallel_config
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, StratifiedShuffleSplit

Folds = dict[tuple[int, int], list[Any]]


@contextmanager
def held_still(seed: int, folds: Folds) -> Iterator[None]:
    """Seed the usual sources of chance, and put everything back afterwards.

    Seed 0 leaves the user's own seeds as they are; any other shifts them too, which shows
    what is random. `folds` records stratified splits on first use and replays them later.
    """
    python_state, numpy_state = random.getstate(), np.random.get_state()
    make_generator, seed_numpy, unseeded = np.random.default_rng, np.random.seed, count()
    shift = seed

    def shifted(given: Any) -> Any:
        if given is None:
            return [shift, next(unseeded), 1]
        return given ^ shift if isinstance(given, int) else given

    with ExitStack() as stack:
        stack.callback(random.setstate, python_state)
        stack.callback(np.random.set_state, numpy_state)
        # Not a seed that the user's own data is likely to have been drawn with.
        random.seed(seed + 7_654_321)
        np.random.seed(seed + 7_654_321)
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        # Worker processes would see none of this.
        stack.enter_context(parallel_config(backend="sequential"))
        stack.enter_context(
            patch.multiple(
                np.random,
                default_rng=lambda seed=None: make_generator(shifted(seed)),
                seed=lambda seed=None: seed_numpy(shifted(seed)),
            )
        )
        if shift:
            stack.enter_context(patch.object(np.random, "RandomState", _shifted_state(shifted)))
        splits_made = count()
        for splitter in (StratifiedKFold, StratifiedGroupKFold, StratifiedShuffleSplit):
            replay = _replaying(splitter.split, folds, splits_made)
            stack.enter_context(patch.object(splitter, "split", replay))
        yield


def _shifted_state(shifted: Callable[[Any], Any]) -> type:
    """A stand-in for RandomState that libraries can still use with `isinstance`."""
    original = np.random.RandomState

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
