"""List the course's explorers, for the tests and benchmarks that visit them all."""

import pkgutil
from importlib import import_module

import fekit.explorers
from fekit.widgets import Explorer


def all_explorers() -> dict[str, type[Explorer]]:
    """Each explorer under a name such as `scaling.UnitExplorer`."""
    found = {}
    for entry in pkgutil.iter_modules(fekit.explorers.__path__):
        module = import_module(f"fekit.explorers.{entry.name}")
        for name, member in vars(module).items():
            is_explorer = isinstance(member, type) and issubclass(member, Explorer)
            if is_explorer and member.__module__ == module.__name__:
                found[f"{entry.name}.{name}"] = member
    return found
