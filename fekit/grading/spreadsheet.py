"""Read and write CSV text as course sites and spreadsheets save it."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from fekit.errors import FekitError
from fekit.grading.limits import MB

_LARGEST = 32 * MB
_DECIMAL = re.compile(r"\d+([.,]\d+)?")


def read_text(path: Path) -> tuple[str, str]:
    """The text of a table that the teacher names, and its encoding."""
    if path.stat().st_size > _LARGEST:
        raise FekitError(f"{path} is larger than {_LARGEST // MB} MB, which no class list is.")
    text, encoding = decode(path.read_bytes())
    if "\0" in text:
        raise FekitError(
            f"{path} is a workbook, or some other file than text. Save it as CSV UTF-8."
        )
    return text, encoding


def decode(content: bytes) -> tuple[str, str]:
    """The text and its encoding. What is not Unicode is taken to be from Excel on Windows."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace"), "utf-16"
    encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
    try:
        return content.decode(encoding), encoding
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace"), "cp1252"


def tables(text: str) -> Iterator[tuple[str, list[list[str]]]]:
    """Each separator by which the text can be read, with the rows that are not blank."""
    csv.field_size_limit(_LARGEST)  # a worksheet may hold whole essays
    for delimiter in ",;\t":
        stream = io.StringIO(text, newline="")
        reader = csv.reader(stream, delimiter=delimiter, strict=True)
        try:
            yield delimiter, [row for row in reader if any(cell.strip() for cell in row)]
        except csv.Error:
            continue


def as_number(text: str) -> float | None:
    """A number with a decimal point or a decimal comma, or None."""
    text = re.sub(r"(?<=\d)[., ](?=\d{3}[.,]\d)", "", text.strip())
    return float(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else None
