"""Find what feature code reads besides its arguments: globals, closures and attributes."""

import dis
import inspect
import site
import sysconfig
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import pandas as pd

from fekit.user_table import is_polars

_INSTALLED = (sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages())
MOST_ITEMS = 200


@dataclass
class Variable:
    """A value that the code can reach. `assign` rebinds it, where that is possible."""

    name: str
    value: Any
    assign: Callable[[Any], None] | None = None

    @contextmanager
    def replaced(self, value: Any) -> Iterator[None]:
        assert self.assign is not None
        self.assign(value)
        try:
            yield
        finally:
            self.assign(self.value)


def is_file_reader(value: Any) -> bool:
    """Is this `pd.read_csv`, or the like?"""
    if not isinstance(value, FunctionType):
        return False
    library = str(value.__module__).partition(".")[0]
    return library in ("pandas", "polars") and value.__name__.startswith(("read_", "scan_"))


def has_state(value: Any) -> bool:
    """Is this an estimator, or an object of one of the user's classes?"""
    has_methods = _reached_from(Variable("", type(value)))
    return hasattr(value, "__dict__") and bool(has_methods or hasattr(type(value), "fit"))


def outside_variables(features: Any) -> list[Variable]:
    """Everything that `features` names, and that the user's helpers which it calls name."""
    found: list[Variable] = []
    waiting, seen = [Variable("features", features)], set()
    while waiting:
        variable = waiting.pop(0)
        found.append(variable)
        if id(variable.value) not in seen:
            seen.add(id(variable.value))
            waiting += _reached_from(variable)
    return found[1:]


def _reached_from(variable: Variable) -> list[Variable]:
    name, value = variable.name, variable.value
    if isinstance(value, pd.DataFrame | pd.Series | ModuleType) or is_polars(value):
        return []
    if isinstance(value, FunctionType):
        return list(_named_by(value))
    if isinstance(value, MethodType):
        return [Variable(name, value.__func__), Variable(name, value.__self__)]
    if isinstance(value, partial):
        return [*(Variable(name, v) for v in (value.func, *value.args)), *_items(value.keywords)]
    if isinstance(value, dict) and len(value) <= MOST_ITEMS:
        return _items(value, name + "[{!r}]")
    if isinstance(value, list | tuple):
        return [Variable(name, item) for item in value[:MOST_ITEMS]]
    if isinstance(value, type):
        methods = [method for base in value.__mro__ for method in vars(base).values()]
        return [Variable(name, m) for m in methods if isinstance(m, FunctionType) and _is_own(m)]
    methods = _reached_from(Variable(name, type(value)))
    if methods or hasattr(type(value), "fit") or inspect.unwrap(value) is not value:
        return [*methods, *_items(getattr(value, "__dict__", {}), name + ".{}")]
    return []


def _named_by(function: FunctionType) -> Iterator[Variable]:
    if hasattr(function, "__wrapped__"):
        yield Variable(function.__name__, function.__wrapped__)
    if not _is_own(function):
        return
    instructions = list(_instructions(function.__code__))
    attributes = dict.fromkeys(i.argval for i in instructions if i.opname.startswith("LOAD_"))
    for name in dict.fromkeys(i.argval for i in instructions if i.opname == "LOAD_GLOBAL"):
        if name in function.__globals__:
            value = function.__globals__[name]
            yield Variable(name, value, partial(function.__globals__.__setitem__, name))
            if isinstance(value, ModuleType):
                named = [item for item in _items(vars(value)) if item.name in attributes]
                yield from (item for item in named if _is_own(value) or is_file_reader(item.value))
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not assigned yet
            yield Variable(name, cell.cell_contents, partial(setattr, cell, "cell_contents"))
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.default is not parameter.empty:
            yield Variable(name, parameter.default)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    for instruction in dis.get_instructions(code):
        if isinstance(instruction.argval, CodeType):
            yield from _instructions(instruction.argval)
        elif isinstance(instruction.argval, str):
            yield instruction


def _items(mapping: MutableMapping, naming: str = "{}") -> list[Variable]:
    return [
        Variable(naming.format(key), value, partial(mapping.__setitem__, key))
        for key, value in mapping.items()
    ]


def _is_own(code: FunctionType | ModuleType) -> bool:
    """Written by the user, and not part of an installed library."""
    if isinstance(code, ModuleType):
        path = getattr(code, "__file__", None) or "<frozen"
    else:
        path = code.__code__.co_filename
    return not path.startswith((*_INSTALLED, "<frozen"))
