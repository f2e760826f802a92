"""What a function keeps between calls: in dicts, in attributes, and in variables not set yet."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fekit.leaks.outside import Variable, has_state, outside_variables


class Memory:
    """The state before the first call. A transformer needs none, since only copies are fitted."""

    def __init__(self, features: Any, variables: list[Variable]) -> None:
        self._features = features
        variables = [] if hasattr(features, "fit") else [*variables, Variable("features", features)]
        stores = [(each.name, each.value) for each in variables if type(each.value) is dict]
        stores += [(each.name, vars(each.value)) for each in variables if has_state(each.value)]
        self._stores = [(name, store, dict(store)) for name, store in stores if type(store) is dict]
        self._unset = [each for each in variables if each.value is None or each.value is False]

    def changed(self) -> list[str]:
        """The names of the places that have been written to."""
        now = {each.name: each.value for each in outside_variables(self._features)}
        names = [e.name for e in self._unset if now.get(e.name, e.value) is not e.value]
        return names + [name for name, store, old in self._stores if not _same_items(store, old)]

    def forget(self) -> None:
        for _, store, old in self._stores:
            if not _same_items(store, old):
                store.clear()
                store.update(old)
        for each in self._unset:
            if each.assign:
                each.assign(each.value)

    @contextmanager
    def restored(self) -> Iterator[None]:
        """Statistics of an experiment's table must not outlive the search."""
        try:
            yield
        finally:
            self.forget()


def _same_items(new: dict, old: dict) -> bool:
    return len(new) == len(old) and all(key in new and new[key] is old[key] for key in old)
