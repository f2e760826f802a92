"""Look for one small edit of a learner's own code that passes, and say where and of what kind."""

import ast
import linecache
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from types import CodeType, FunctionType
from typing import Any

from fekit.checking.diagnosis import wrong_pieces, wrong_steps
from fekit.checking.diagnosis.edits import Edit, called_name, sites_in
from fekit.checking.diagnosis.isolation import CAN_ISOLATE, Overdue, run_isolated, time_limit
from fekit.checking.diagnosis.vocabulary import Scope, Vocabulary
from fekit.checking.own_code import own_functions

MOST_EDITS = 1500
_LONGEST_QUOTE = 70


@dataclass
class Source:
    """A function, its syntax tree, and the statement of its cell or file that holds it."""

    function: Any
    tree: Any
    statement: ast.stmt
    text: str
    place: int  # among the code objects that the statement compiles to


def find_slip(
    answer: Any, passes: Callable[[], bool], vocabulary: Vocabulary, seconds: float
) -> str:
    """A sentence on the slip, or nothing. `passes` tries the answer as it is at that moment."""
    sources = list(filter(None, map(_source_of, own_functions(answer))))
    if not (CAN_ISOLATE and sources and seconds > 0):
        return ""
    return run_isolated(lambda: _search(sources, passes, vocabulary, seconds), seconds)


def edits_of(tree: ast.FunctionDef | ast.Lambda, words: Vocabulary) -> Iterator[Edit]:
    """Every edit to try on a function, in no order."""
    parameters = [one.arg for one in tree.args.args if one.arg != "self"]
    stored = (node for node in ast.walk(tree) if isinstance(getattr(node, "ctx", 0), ast.Store))
    variables = [*parameters, *(node.id for node in stored if isinstance(node, ast.Name))]
    called = set(map(called_name, ast.walk(tree)))
    scope = Scope(parameters, list(dict.fromkeys(variables)), called, words)
    for site in sites_in(tree):
        if not isinstance(getattr(site.node, "ctx", None), ast.Store | ast.Del):
            for repair in (*wrong_steps.REPAIRS, *wrong_pieces.REPAIRS):
                yield from repair(site, scope)
    yield from wrong_pieces.wrong_argument_throughout(tree, scope)
    yield from wrong_pieces.wrong_function_throughout(tree, scope)


def _search(
    sources: list[Source], passes: Callable[[], bool], words: Vocabulary, seconds: float
) -> str:
    started = time.process_time()
    if passes():  # it is random, so any edit might seem to mend it
        return ""
    patience = min(seconds / 2, 0.1 + 15 * (time.process_time() - started))
    edits = [(edit, source) for source in sources for edit in edits_of(source.tree, words)]
    for edit, source in sorted(edits, key=lambda pair: pair[0].cost)[:MOST_EDITS]:
        with (
            suppress(Overdue, SyntaxError, ValueError),
            _applied(edit, source),
            time_limit(patience),
        ):
            if passes():
                return _sentence(edit, source)
    return ""


@contextmanager
def _applied(edit: Edit, source: Source) -> Iterator[None]:
    original = source.function.__code__
    with edit.applied():
        candidates = _compiled(source.statement, original.co_filename)
    # An edit may remove a lambda or a comprehension, and so move the code that comes after it.
    named = [code for code in candidates if code.co_qualname == original.co_qualname]
    source.function.__code__ = named[0] if len(named) == 1 else candidates[source.place]
    try:
        yield
    finally:
        source.function.__code__ = original


def _sentence(edit: Edit, source: Source) -> str:
    quote = " ".join((ast.get_source_segment(source.text, edit.about) or "").split())
    if len(quote) > _LONGEST_QUOTE:
        quote = f"{quote[: _LONGEST_QUOTE // 2]} … {quote[-_LONGEST_QUOTE // 2 :]}"
    return (
        f"Look at `{quote}` in line {edit.about.lineno}: {edit.kind}. "
        "One small change there makes every input pass."
    )


def _source_of(function: FunctionType) -> Source | None:
    """None if its source is not to be had, or is no longer what it was compiled from."""
    code = function.__code__
    text = "".join(linecache.getlines(code.co_filename))
    try:
        statements = ast.parse(text).body
    except (SyntaxError, ValueError):
        return None
    for statement in statements:
        if not code.co_firstlineno <= (statement.end_lineno or 0):
            continue
        try:
            codes = _compiled(statement, code.co_filename)
        except SyntaxError:  # such as an `await` at the top of a cell
            return None
        same = [place for place, one in enumerate(codes) if _outline(one) == _outline(code)]
        nodes = [node for node in ast.walk(statement) if _compiles_to(node, code)]
        return (
            Source(function, nodes[0], statement, text, same[0])
            if same and len(nodes) == 1
            else None
        )
    return None


def _compiles_to(node: Any, code: CodeType) -> bool:
    if not isinstance(node, ast.FunctionDef | ast.Lambda):
        return False
    lines = [part.lineno for part in (node, *getattr(node, "decorator_list", ()))]
    return getattr(node, "name", "<lambda>") == code.co_name and code.co_firstlineno in lines


def _outline(code: CodeType) -> tuple[Any, ...]:
    return code.co_qualname, code.co_firstlineno, code.co_names, code.co_varnames, code.co_freevars


def _compiled(statement: ast.stmt, filename: str) -> list[CodeType]:
    module = ast.fix_missing_locations(ast.Module([statement], []))
    codes = [compile(module, filename, "exec")]
    for code in codes:
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return codes
