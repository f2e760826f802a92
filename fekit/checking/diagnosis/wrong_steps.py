"""Edits that undo a step that is missing, extra or out of place."""

import ast
from collections.abc import Callable, Iterator

from fekit.checking.diagnosis.edits import (
    OPERATORS,
    Edit,
    Site,
    around,
    called_name,
    changed,
    fill_in,
)
from fekit.checking.diagnosis.slips import STEPS
from fekit.checking.diagnosis.vocabulary import Scope

_MODULES = ("np", "pd", "math", "sm", "smf", "stats", "re", "itertools")


def discarded_result(site: Site, scope: Scope) -> Iterator[Edit]:
    if not (isinstance(site.node, ast.Expr) and isinstance(call := site.node.value, ast.Call)):
        return
    if called_name(call) == "print" and call.args:
        yield site.becomes(ast.Return(call.args[-1]), 0.5, "printing a result does not return it")
    yield site.becomes(ast.Return(call), 0.7, "its result is not returned")
    subject: ast.expr = call
    kept = [keyword for keyword in call.keywords if keyword.arg != "inplace"]
    kind = "it makes a new object, which is thrown away and not assigned"
    while isinstance(subject, ast.Call) and isinstance(subject.func, ast.Attribute):
        subject = subject.func.value
        if isinstance(subject, ast.Name | ast.Subscript | ast.Attribute):
            assignment = ast.Assign(
                [changed(subject, ctx=ast.Store())], changed(call, keywords=kept)
            )
            yield site.becomes(
                assignment,
                0.5,
                kind
                if kept == call.keywords
                else "`inplace=True` does not change the object that you mean",
            )


def wrong_indentation(site: Site, scope: Scope) -> Iterator[Edit]:
    if isinstance(loop := site.node, ast.For | ast.While) and len(loop.body) > 1:
        both = ast.If(ast.Constant(True), [changed(loop, body=loop.body[:-1]), loop.body[-1]], [])
        yield site.becomes(
            both, 1, "it is indented, so it runs inside the loop and not after it", loop.body[-1]
        )


def early_return(site: Site, scope: Scope) -> Iterator[Edit]:
    if isinstance(site.node, ast.Return) and not isinstance(site.parent, ast.FunctionDef):
        yield site.becomes(ast.Pass(), 0.9, "it ends the function before the work is done")


def missing_brackets(site: Site, scope: Scope) -> Iterator[Edit]:
    kind = "its parts are worked out in another order than you mean, so check its brackets"
    for regrouped in _regroupings(site.node):
        yield site.becomes(regrouped, 1, kind)


def extra_step(site: Site, scope: Scope) -> Iterator[Edit]:
    node = site.node
    for inner, _, name in _steps_of(node):
        yield site.becomes(inner, 1.7, f"{name} should not be done here")
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr):
        yield site.becomes(ast.Pass(), 3, "this line does something that the task does not want")


def wrong_order_of_steps(site: Site, scope: Scope) -> Iterator[Edit]:
    """Such as the mean of the exponentials for the exponential of the mean."""
    for inner, put_in_outer, outer_name in _steps_of(site.node):
        for core, put_in_inner, inner_name in _steps_of(inner):
            is_arithmetic = isinstance(site.node, ast.BinOp) and isinstance(inner, ast.BinOp)
            if not (is_arithmetic or isinstance(core, ast.Constant)):
                kind = f"{inner_name} and {outer_name} are done in the wrong order"
                yield site.becomes(put_in_inner(put_in_outer(core)), 2.5, kind)


def off_by_one(site: Site, scope: Scope) -> Iterator[Edit]:
    if _is_a_value(site, scope) and not isinstance(site.node, ast.Constant):
        counts = isinstance(site.parent, ast.Slice) or called_name(site.parent) in (
            "range",
            "arange",
        )
        if scope.words.is_a_choice and not counts:
            return  # a nudge to any number may tip a choice, whatever the slip is
        for template in ("_ + 1", "_ - 1"):
            yield site.becomes(
                fill_in(template, site.node),
                1.5 if counts else 4,
                "it is off by one",
                around(site) if counts else None,
            )


def missing_step(site: Site, scope: Scope) -> Iterator[Edit]:
    is_attribute = isinstance(site.node, ast.Attribute) and site.field != "func"
    if not _is_a_value(site, scope) or isinstance(site.node, ast.Constant):
        return
    lateness = 0.4 * isinstance(site.node, ast.Name)
    suggested = scope.words.steps
    for template, kind in STEPS.items():
        is_suggested = any(f"{name}(" in template for name in suggested.values())
        if template != "_()" or is_attribute:
            yield site.becomes(
                fill_in(template, site.node),
                (2.6 if is_suggested or template == "_()" else 5) + lateness,
                kind,
            )
    for template, name in suggested.items():
        if name not in scope.called:  # doing it again would only cover up a slip in it
            kind = f"a step is missing after it, of the kind that `{name}` does"
            yield site.becomes(fill_in(template, site.node), 3.5 + lateness, kind)


def _regroupings(node: ast.AST) -> Iterator[ast.expr]:
    match node:
        case ast.BoolOp(ast.Or(), [first, ast.BoolOp(ast.And(), [second, *rest])]):
            yield ast.BoolOp(ast.And(), [ast.BoolOp(ast.Or(), [first, second]), *rest])
        case ast.BinOp(left, outer, right):
            if isinstance(left, ast.BinOp):
                yield ast.BinOp(left.left, left.op, ast.BinOp(left.right, outer, right))
                if isinstance(last := left.right, ast.BinOp):
                    tail = ast.BinOp(last.left, last.op, ast.BinOp(last.right, outer, right))
                    yield ast.BinOp(left.left, left.op, tail)
                if isinstance(head := left.left, ast.BinOp):
                    tail = ast.BinOp(ast.BinOp(head.right, left.op, left.right), outer, right)
                    yield ast.BinOp(head.left, head.op, tail)
            if isinstance(right, ast.BinOp):
                start = ast.BinOp(left, outer, right.left)
                yield ast.BinOp(start, right.op, right.right)
                if isinstance(inner := right.left, ast.BinOp):
                    start = ast.BinOp(ast.BinOp(left, outer, inner.left), inner.op, inner.right)
                    yield ast.BinOp(start, right.op, right.right)


def _is_a_value(site: Site, scope: Scope) -> bool:
    node = site.node
    if isinstance(node, ast.Name):
        return node.id in scope.variables
    is_library = isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in _MODULES
    kinds = ast.Call | ast.BinOp | ast.Subscript | ast.Attribute | ast.Compare | ast.Constant
    return isinstance(node, kinds) and site.field != "func" and not is_library


def _steps_of(node: ast.AST) -> Iterator[tuple[ast.expr, Callable[[ast.expr], ast.expr], str]]:
    """If `node` does something to a value: that value, a way to do it to another, and its name."""
    match node:
        case ast.Call(ast.Attribute(subject) as method) if _root_name(
            subject
        ) not in _MODULES or isinstance(subject, ast.Call):
            yield (
                subject,
                lambda new: changed(node, func=changed(method, value=new)),
                f"`{method.attr}`",
            )
        case ast.Call(_, [first, *rest]) if not isinstance(first, ast.List):
            yield first, lambda new: changed(node, args=[new, *rest]), f"`{called_name(node)}`"
        case ast.BinOp(left, sign, right):
            symbol = OPERATORS.get(type(sign), "?")
            yield left, lambda new: changed(node, left=new), f"`{symbol} {_brief(right)}`"
            if isinstance(sign, ast.Add | ast.Mult):
                yield right, lambda new: changed(node, right=new), f"`{_brief(left)} {symbol}`"
        case ast.UnaryOp(_, operand) if not isinstance(operand, ast.Constant):
            yield operand, lambda new: changed(node, operand=new), "the negation"
        case ast.Subscript(value, ast.Slice() | ast.Tuple() | ast.Compare() as part):
            yield value, lambda new: changed(node, value=new), f"the selection `[{_brief(part)}]`"
        case ast.Attribute(value, "T" | "values" | "index" | "real" as name):
            yield value, lambda new: changed(node, value=new), f"`.{name}`"


def _root_name(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute):
        node = node.value
    return getattr(node, "id", "")


def _brief(node: ast.AST) -> str:
    text = ast.unparse(node)
    return text if len(text) <= 30 else f"{text[:29]}…"


REPAIRS = [
    discarded_result,
    wrong_indentation,
    early_return,
    missing_brackets,
    extra_step,
    wrong_order_of_steps,
    off_by_one,
    missing_step,
]
