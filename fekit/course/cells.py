"""Notebook cells as plain JSON, and the notebook that holds them."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

Cell = dict[str, Any]

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_CODE_CELL = re.compile(r"^```\{code-cell\}[^\n]*\n(.*?)\n```[ \t]*$", re.DOTALL | re.MULTILINE)
_RELATIVE_LINK = re.compile(
    r"(`+).*?\1|!?\[(?P<text>[^\[\]]*)\]\((?!\w+:|#)(?P<target>[^()\s]*)\)", re.DOTALL
)


def markdown(text: str, **metadata: Any) -> Cell:
    return {"cell_type": "markdown", "metadata": metadata, "source": text}


def code(source: str, **metadata: Any) -> Cell:
    unrun: Cell = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata, "source": source, **unrun}


def text_of(cell: Cell) -> str:
    return "".join(cell["source"])


def split_into_cells(text: str, **metadata: Any) -> list[Cell]:
    """Markdown, with a cell of code for each block that is fenced as `{code-cell}`."""
    parts = enumerate(part.strip("\n") for part in _CODE_CELL.split(text))
    return [(code if n % 2 else markdown)(part, **metadata) for n, part in parts if part.strip()]


def with_import(source: str) -> str:
    """Code that calls fekit, made to run in a kernel that has only just started."""
    return f"import fekit\n\n{source}"


def rewrite_links(cell: Cell, rewrite: Callable[[str, str], str | None]) -> Cell:
    """A copy in which `rewrite(text, target)` replaces each relative link, unless it gives None."""

    def replacement(link: re.Match[str]) -> str:
        new = None if link["target"] is None else rewrite(link["text"], link["target"])
        return link[0] if new is None else new

    if cell["cell_type"] != "markdown":
        return cell
    return cell | {"source": _RELATIVE_LINK.sub(replacement, text_of(cell))}


def notebook(cells: Iterable[Cell], metadata: dict[str, Any] = METADATA) -> dict[str, Any]:
    """Ids come from content, so that a rebuild changes only the cells that were edited."""
    seen: Counter[str] = Counter()
    numbered = []
    for cell in cells:
        seen[text := text_of(cell)] += 1
        id_ = hashlib.sha256(f"{seen[text]}{text}".encode()).hexdigest()[:8]
        numbered.append(cell | {"id": id_, "source": text})
    return {"cells": numbered, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def notebook_bytes(cells: Iterable[Cell], metadata: dict[str, Any] = METADATA) -> bytes:
    """As Jupyter would save it."""
    whole = notebook(cells, metadata)
    for cell in whole["cells"]:
        cell["source"] = cell["source"].splitlines(keepends=True)
    return (json.dumps(whole, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()
