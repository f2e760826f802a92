"""Derive the code that a learner sees from the solution that an author declared."""

import ast
import functools
import inspect
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Definition = ast.FunctionDef | ast.ClassDef
_BODY = "    # Your code here.\n    ..."


def stub(solution: Callable[..., Any], name: str) -> str:
    """A definition of `name` with the solution's parameters and nothing in it."""
    if inspect.isclass(solution):
        bases = ", ".join(base.__name__ for base in solution.__bases__ if base is not object)
        return f"class {name}{f'({bases})' if bases else ''}:\n{_BODY}"
    variants = solution.keywords if isinstance(solution, functools.partial) else {}
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(solution).parameters.values()
        if parameter.name not in variants
    ]
    return f"def {name}{inspect.Signature(parameters)}:\n{_BODY}"


def as_written(solution: Callable[..., Any], name: str, file: Path | None = None) -> str:
    """The solution's source under `name`, after the definitions of its file that it uses.

    It is empty for a lambda or anything else that is not defined at the top of the file.
    """
    own_name = getattr(solution, "__qualname__", "")
    if not own_name.isidentifier():
        return ""
    text = Path(file or inspect.getfile(solution)).read_text(encoding="utf-8")
    statements = ast.parse(text).body
    nodes = [node for node in statements if isinstance(node, Definition)]
    # Two solutions may share a name, since each is known by its exercise.
    first_line = getattr(getattr(solution, "__code__", None), "co_firstlineno", None)
    own = [n for n in nodes if n.name == own_name and first_line in (None, *_first_lines(n))]
    if not own:
        return ""
    needed = {node.name: node for node in nodes} | {own_name: own[-1]}
    used = sorted(_with_helpers(own[-1], needed, set()), key=lambda n: (n is own[-1], n.lineno))
    code = "\n\n\n".join(_without_annotations(text, node) for node in used)
    if file and (constants := _constants(text, statements, used)):
        code = f"{constants}\n\n\n{code}"
    return re.sub(rf"(?<=def |ass ){own_name}\b|(?<![\w.]){own_name}(?=\()", name, code)


def _constants(text: str, statements: list[ast.stmt], users: list[Definition]) -> str:
    """The lines such as `RATE = 0.2` that these definitions read."""
    read = {name for node in users for name in _global_names(node)}
    lines = []
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                if value and name in read and _is_literal(value):
                    lines.append(f"{name} = {ast.get_source_segment(text, value)}")
    return "\n".join(lines)


def _is_literal(value: ast.expr) -> bool:
    return not any(isinstance(part, ast.Name) for part in ast.walk(value))


def _first_lines(node: Definition) -> list[int]:
    return [part.lineno for part in (node, *node.decorator_list)]


def _with_helpers(
    node: Definition, definitions: dict[str, Definition], seen: set[str]
) -> Iterator[Definition]:
    seen.add(node.name)
    yield node
    for name in _global_names(node):
        if name in definitions and name not in seen:
            yield from _with_helpers(definitions[name], definitions, seen)


def _global_names(node: Definition) -> list[str]:
    header = node.bases if isinstance(node, ast.ClassDef) else node.args.defaults
    inner = [part for child in (*header, *node.body) for part in ast.walk(child)]
    names = [part for part in inner if isinstance(part, ast.Name)]
    local = {part.id for part in names if isinstance(part.ctx, ast.Store)}
    local |= {part.arg for part in ast.walk(node) if isinstance(part, ast.arg)}
    return [part.id for part in names if part.id not in local]


def _without_annotations(text: str, node: Definition) -> str:
    """Without decorators too. Comments and layout stay, so only the signatures are rewritten."""
    lines = text.splitlines()
    functions = [part for part in ast.walk(node) if isinstance(part, ast.FunctionDef)]
    for part in ast.walk(node):
        if isinstance(part, ast.AnnAssign) and part.value and part.value.lineno == part.lineno:
            raw = lines[part.lineno - 1].encode()  # columns count bytes
            bare = raw[: part.target.end_col_offset] + raw[part.annotation.end_col_offset :]
            lines[part.lineno - 1] = bare.decode()
    end = node.end_lineno or len(lines)
    for function in sorted(functions, key=lambda part: -part.lineno):
        body = function.body[0]
        if body.lineno == function.lineno:
            continue
        last = min(_first_lines(body)) if isinstance(body, Definition) else body.lineno
        while not (line := lines[last - 2].strip()) or line.startswith("#"):
            last -= 1
        for argument in ast.walk(function.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        header = f"{' ' * function.col_offset}def {function.name}({ast.unparse(function.args)}):"
        end -= last - 1 - function.lineno
        lines[function.lineno - 1 : last - 1] = [header]
    return "\n".join(lines[node.lineno - 1 : end])
