"""Recognise code that is still as it was handed out, whatever its comments and layout."""

import dis
import hashlib
import inspect
from collections.abc import Iterator
from types import CodeType
from typing import Any

BLANK = "blank"
_NAMED_OPERANDS = {*dis.hasconst, *dis.hasname, *dis.haslocal, *dis.hasfree, *dis.hascompare}
_OPERATORS = ("BINARY_", "UNARY_", "CONTAINS_", "IS_OP", "POP_JUMP")


def of_answer(answer: Any) -> str:
    """A digest of a function's code or a class's methods; `BLANK` if they do nothing."""
    if answer is Ellipsis:
        return BLANK
    members = vars(answer).values() if inspect.isclass(answer) else [answer]
    functions = [inspect.unwrap(member) for member in members if inspect.isfunction(member)]
    return _digest([function.__code__ for function in functions if inspect.isfunction(function)])


def of_source(source: str, name: str) -> str:
    """The digest that the function or class `name` in `source` would have, without running it."""
    definitions = {code.co_name: code for code in _inner(compile(source, "<starter>", "exec"))}
    if name not in definitions:
        return BLANK
    code = definitions[name]
    is_function = code.co_flags & inspect.CO_OPTIMIZED
    return _digest([code] if is_function else _inner(code))


def _inner(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def _digest(codes: list[CodeType]) -> str:
    bodies = sorted(list(_operands(code)) for code in codes)
    if bodies and all(body in (["None"], ["'NotImplementedError'"]) for body in bodies):
        return BLANK
    return hashlib.sha256(repr(bodies).encode()).hexdigest()


def _operands(code: CodeType) -> Iterator[str]:
    # Operands rather than raw bytecode, which varies with what else the cell imports.
    for instruction in dis.get_instructions(code):
        if isinstance(instruction.argval, CodeType):
            yield from _operands(instruction.argval)
        elif isinstance(instruction.argval, frozenset):
            yield repr(sorted(map(repr, instruction.argval)))
        elif instruction.opcode in _NAMED_OPERANDS:
            yield repr(instruction.argval)
        elif instruction.opname.startswith(_OPERATORS):
            yield instruction.opname + ("" if "JUMP" in instruction.opname else instruction.argrepr)
