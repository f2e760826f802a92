"""Recognise code that is still as it was handed out, whatever its comments and layout.

An answer's source is not always to be had, so this reads bytecode. Every instruction counts unless
it is known to carry no meaning: what a new Python adds can then never hide an edit.
"""

import ast
import builtins
import dis
import functools
import hashlib
import inspect
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any

from fekit.checking.own_code import global_names

BLANK = "blank"
_EMPTY_BODIES = ("pass", "raise NotImplementedError", "raise NotImplementedError()")
# These come and go with line breaks, docstrings and what else the cell imports.
_MEANINGLESS = {"NOP", "NOT_TAKEN", "EXTENDED_ARG", "PUSH_NULL", "RESUME"}
_SYNONYMS = {"LOAD_METHOD": "LOAD_ATTR", "LOAD_FAST_BORROW": "LOAD_FAST"}
_JUMPS = {*dis.hasjrel, *dis.hasjabs}
_USUAL_IMPORTS = "import numpy as np\nimport pandas as pd\n"
_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


def of_answer(answer: Any) -> str:
    """A digest of a function or class, with the helpers it names; `BLANK` if it does nothing."""
    if answer is Ellipsis:
        return BLANK
    bodies = [_instructions(function.__code__) for function in _functions(answer)]
    if bodies and all(body in _empty_bodies() for body in bodies):
        return BLANK
    return hashlib.sha256(repr(_describe(answer, seen=[])).encode()).hexdigest()


def of_source(source: str, name: str) -> str:
    """The digest that `name` would have after a notebook had run `source`."""
    return of_answer(_define(_USUAL_IMPORTS + source).get(name, ...))


@functools.cache
def _empty_bodies() -> list[list[tuple[str, Any]]]:
    return [_instructions(_define(f"def f(): {body}")["f"].__code__) for body in _EMPTY_BODIES]


class _Unknown(type):
    """The type of a stand-in for a name that another cell imports, such as a base class."""

    def __getattr__(cls, name: str) -> type:
        if name.startswith("_"):
            raise AttributeError(name)
        return _Unknown(name, (), {})


def _define(source: str) -> dict[str, Any]:
    """Run the definitions in `source`, one at a time as IPython does."""
    tree = ast.parse(source)
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    names: dict[str, Any] = {name: _Unknown(name, (), {}) for name in used - set(dir(builtins))}
    names["__name__"] = "__main__"
    for statement in tree.body:
        if _only_defines(statement):
            with suppress(Exception):  # it needs more of another cell than a stand-in can give
                exec(compile(ast.Module([statement], []), "<starter>", "exec"), names)
    return names


def _only_defines(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        calls = any(isinstance(node, ast.Call) for node in ast.walk(statement))
        return isinstance(statement.value, ast.Lambda) or not calls
    return isinstance(statement, _DEFINITIONS)


def _members(cls: type) -> dict[str, Any]:
    """What the class statement defined. Python and base classes add private names of their own."""
    return {
        name: member
        for name, member in sorted(vars(cls).items())
        if not name.startswith("__annotate") and (_functions(member) or not name.startswith("_"))
    }


def _functions(value: Any) -> list[FunctionType]:
    if inspect.isclass(value):
        members = (item for name, item in vars(value).items() if not name.startswith("__annotate"))
        return [
            found for item in members if not inspect.isclass(item) for found in _functions(item)
        ]
    if isinstance(value, property):
        value = value.fget
    if inspect.getattr_static(value, "__wrapped__", None) is not None:
        with suppress(ValueError):  # it wraps itself
            value = inspect.unwrap(value)
    return [value] if inspect.isfunction(value) else []


def _describe(value: Any, seen: list[Any]) -> Any:
    """Nested lists that are equal for equal code. None for what cannot be compared."""
    if inspect.isclass(value):
        members = ((name, _describe_member(item, seen)) for name, item in _members(value).items())
        return [[base.__name__ for base in value.__bases__], [pair for pair in members if pair[1]]]
    if not (functions := _functions(value)):
        return _literal(value)
    (function,) = functions
    if function in seen:
        return "recursion"
    seen.append(function)
    code = function.__code__
    defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    helpers = [_describe_global(function, name, seen) for name in sorted(set(global_names(code)))]
    return [_parameters(code), list(map(_literal, defaults)), _instructions(code), helpers]


def _describe_member(member: Any, seen: list[Any]) -> Any:
    return None if inspect.isclass(member) else _describe(member, seen)


def _describe_global(user: FunctionType, name: str, seen: list[Any]) -> Any:
    """A constant or helper of the same notebook: an edit there is an edit of the answer."""
    if name not in user.__globals__:
        return None
    value = user.__globals__[name]
    if inspect.isfunction(value) and value.__globals__ is user.__globals__:
        return _describe(value, seen)
    return _literal(value)


def _literal(value: Any, depth: int = 4) -> str | None:
    kind = type(value)
    if value is None or kind in (bool, int, float, complex, str, bytes):
        return hex(value) if kind is int else repr(value)  # repr refuses a huge integer
    if kind in (tuple, list, set, frozenset, dict) and depth and len(value) <= 1000:
        items = [
            str(_literal(item, depth - 1)) for item in (value.items() if kind is dict else value)
        ]
        return f"{kind.__name__}{sorted(items) if kind in (set, frozenset) else items}"
    return None


def _parameters(code: CodeType) -> list[Any]:
    stars = code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    return [code.co_varnames[: code.co_argcount + code.co_kwonlyargcount], code.co_argcount, stars]


def _instructions(code: CodeType) -> list[tuple[str, Any]]:
    """Each operation with its operand. A jump's operand is its target's place in this list."""
    steps = [
        (step, opname, operand)
        for step in dis.get_instructions(code)
        if step.opname not in _MEANINGLESS
        for opname, operand in _operations(step, code)
    ]
    offsets = [step.offset for step, _, _ in steps]
    return [
        (opname, bisect_left(offsets, step.argval) if step.opcode in _JUMPS else operand)
        for step, opname, operand in steps
    ]


def _operations(step: dis.Instruction, code: CodeType) -> Iterator[tuple[str, Any]]:
    if step.opcode in dis.hasconst:
        constant = code.co_consts[step.arg or 0]  # 3.11 leaves argval unknown for keyword names
        if isinstance(constant, CodeType):
            yield step.opname, [_parameters(constant), _instructions(constant)]
        else:
            yield step.opname, _literal(constant) or repr(constant)
    elif step.opcode in dis.haslocal and isinstance(step.argval, tuple):
        # Since 3.13, two such operations merge if they stand on one line.
        first, second = step.argval
        yield "STORE_FAST" if step.opname.startswith("STORE") else "LOAD_FAST", repr(first)
        yield "STORE_FAST" if step.opname.endswith("STORE_FAST") else "LOAD_FAST", repr(second)
    else:
        yield _SYNONYMS.get(step.opname, step.opname), repr(step.argval)
