"""A small edit of a function's syntax tree, which can be applied and taken back."""

import ast
import copy
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

OPERATORS = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.MatMult: "@",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
}


class Site(NamedTuple):
    """A node, and the place in its parent that holds it."""

    node: Any
    parent: Any
    field: str
    index_in_field: int | None

    def put(self, node: Any) -> None:
        if self.index_in_field is None:
            setattr(self.parent, self.field, node)
        else:
            getattr(self.parent, self.field)[self.index_in_field] = node

    def becomes(self, new: Any, cost: float, kind: str, about: Any = None) -> "Edit":
        return Edit(cost, kind, about or self.node, [(self, new)])


class Edit(NamedTuple):
    """Edits are tried in order of `cost`. `kind` says what is wrong with the code at `about`."""

    cost: float
    kind: str
    about: Any
    changes: list[tuple[Site, Any]]

    @contextmanager
    def applied(self) -> Iterator[None]:
        for site, new in self.changes:
            site.put(new)
        try:
            yield
        finally:
            for site, _ in self.changes:
                site.put(site.node)


def sites_in(tree: ast.AST) -> Iterator[Site]:
    """Every statement and expression in a function's body."""
    for field, value in ast.iter_fields(tree):
        if field in ("decorator_list", "returns") or isinstance(value, ast.arguments):
            continue
        for index, node in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(node, ast.stmt | ast.expr):
                yield Site(node, tree, field, index)
            if isinstance(node, ast.AST):
                yield from sites_in(node)


def around(site: Site) -> ast.AST:
    """Enough of the code around a name or a number for the learner to find it."""
    kinds = ast.expr | ast.keyword | ast.Return | ast.Assign
    is_quotable = isinstance(site.parent, kinds) and not isinstance(site.parent, ast.Slice)
    return site.parent if is_quotable else site.node


def changed(node: Any, **fields: Any) -> Any:
    """A copy of one node with other fields. What lies below it is shared."""
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def called_name(node: ast.AST) -> str:
    """The name of the function or method, if this is a call."""
    function = getattr(node, "func", None)
    return getattr(function, "attr", None) or getattr(function, "id", "")


def fill_in(template: str, node: ast.expr) -> ast.expr:
    """The expression `template`, with `node` for each `_`."""

    class Filler(ast.NodeTransformer):
        def visit_Name(self, name: ast.Name) -> ast.expr:  # noqa: N802 (the name that ast calls)
            if name.id == "numpy":
                return ast.parse("__import__('numpy')", mode="eval").body
            return node if name.id == "_" else name

    return Filler().visit(ast.parse(template, mode="eval").body)
