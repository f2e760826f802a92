"""Read a notebook's code, whatever has become of its metadata."""

import json
import re
from typing import Any, NamedTuple

from fekit.grading.intake.files import Unreadable
from fekit.grading.limits import MB

_MOST_CODE = 16 * MB
_MOST_CONTAINERS = 5_000_000
_OTHER_KINDS = {
    rb"%PDF": "a PDF",
    rb"PK\x03\x04": "a zip or an Office document",
    rb"(?i)\s*<(!doctype|html)": "a web page",
    rb"Rar!|7z\xbc\xaf|\x1f\x8b": "an archive other than a zip",
}


class Notebook(NamedTuple):
    """`code` holds each code cell's source by its number among all the cells."""

    code: dict[int, str]
    text: list[str]


def code_cells(content: bytes) -> dict[int, str]:
    """The source of each code cell, by its number among all the cells."""
    return read_notebook(content).code


def read_notebook(content: bytes) -> Notebook:
    """Raises Unreadable, with what the file is instead."""
    notebook = _parse(content)
    try:
        cells, text = {}, []
        for number, cell in enumerate(notebook["cells"], start=1):
            source = "".join(cell.get("source") or "").replace("\r\n", "\n")
            if cell.get("cell_type") in ("markdown", "raw"):
                text.append(source)
            elif source.strip():
                cells[number] = source
    except (KeyError, TypeError, AttributeError) as error:
        raise Unreadable("the file is JSON, but not a notebook of format 4") from error
    if sum(map(len, cells.values())) > _MOST_CODE:
        raise Unreadable(f"the notebook has more than {_MOST_CODE // MB} MB of code")
    return Notebook(cells, text)


def _parse(content: bytes) -> Any:
    if not content.strip():
        raise Unreadable("the file is empty")
    for signature, kind in _OTHER_KINDS.items():
        if re.match(signature, content):
            raise Unreadable(f"the file is {kind}, not a notebook")
    if content.count(b"[") + content.count(b"{") > _MOST_CONTAINERS:
        raise Unreadable("the notebook's stored output is too large to read")
    try:
        return json.loads(content)
    except UnicodeDecodeError as error:
        raise Unreadable("the file is not UTF-8 text, as a notebook is") from error
    except (ValueError, RecursionError) as error:
        if content.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{"):
            raise Unreadable("the notebook is cut short or damaged (not valid JSON)") from error
        raise Unreadable("the file is not a notebook") from error


def cells_defining(name: str, cells: dict[int, str]) -> list[int]:
    """The cells that seem to define a name. They need not be valid Python."""
    definition = re.compile(rf"\b(def|class)[ \t]+{name}\b|^{name}[ \t]*=", re.MULTILINE)
    return [number for number, source in cells.items() if definition.search(source)]
