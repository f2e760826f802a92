"""Find the numbers in a notebook's prose that nothing in the notebook backs."""

import re
from collections.abc import Iterable
from decimal import Decimal

from nbformat import NotebookNode

_NOT_CLAIMS = re.compile(
    r"""```.*?```|`[^`]*`                           # code
    |\$\$.*?\$\$|(?<!\\)\$[^$\n]+\$                 # maths
    |\]\([^)]*\)|</?[a-z]+>                         # link targets and tags
    |^[#\s>*]*\d+\.[\s*]|\[\d+\.\s                  # numbered headings, items and links
    |\b(?:chapters?|exercises?)\s\d+(?:(?:,\s|\sand\s|\sto\s|[-–])\d+)*
    |\b\d+\sminutes\b|\(\d{4}\)                     # reading times and citations
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_NUMBER = re.compile(
    r"(?<![\w.])([-−]?)(\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:_\d{3})*)(\.\d+)?(e[-+]?\d+)?(%?)"
)


def _readings(number: re.Match[str]) -> set[Decimal]:
    """57% may be printed as 57 or as 0.57."""
    sign, whole, fraction, exponent, percent = (part or "" for part in number.groups())
    value = Decimal(f"{'-' if sign else ''}{whole.replace(',', '')}{fraction}{exponent}")
    return {value, value / 100} if percent else {value}


def output_text(cell: NotebookNode) -> str:
    """The part of a cell's outputs that nbval compares."""
    outputs = cell.get("outputs", [])
    texts = (out.get("text") or out.get("data", {}).get("text/plain", "") for out in outputs)
    return "\n".join(text for text in texts if not text.startswith("<Figure"))


def _settings(cell: NotebookNode) -> str:
    """Code that chooses a number, as opposed to code that comments on one or lays out a figure."""
    return re.sub(r"(?m)^\s*assert .*|#.*|figsize=\(.*?\)|title[=(].*", "", cell.source)


def unbacked_numbers(prose: Iterable[NotebookNode], notebook: NotebookNode) -> list[str]:
    """Numbers in the `prose` cells that are neither printed nor set in the notebook's code."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    evidence = "\n".join(f"{output_text(cell)}\n{_settings(cell)}" for cell in code)
    known = {value for number in _NUMBER.finditer(evidence) for value in _readings(number)}
    # "Falls by 3" is backed by -3, but -3 is not backed by 3.
    known |= {abs(value) for value in known}
    claims = _NOT_CLAIMS.sub(" ", "\n\n".join(cell.source for cell in prose))
    return [number[0] for number in _NUMBER.finditer(claims) if not _readings(number) & known]
