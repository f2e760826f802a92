"""Read a teacher's Canvas gradebook or Moodle worksheet, so that it can be written back whole."""

import codecs
import csv
import io
import itertools
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from fekit.errors import FekitError
from fekit.grading.intake.submissions import CANVAS, MOODLE
from fekit.grading.limits import MB

_LARGEST = 32 * MB
_ROWS_SEARCHED = 10
_PARTICIPANT = re.compile(r"[^\d,;\t]+?(\d+)")
_CANVAS_ASSIGNMENT = re.compile(r"(.*\S)\s*\(\d+\)")
_DECIMAL = re.compile(r"\d+([.,]\d+)?")


@dataclass
class Gradebook:
    """`rows[0]` is the header. The other fields that hold numbers are columns."""

    site: str
    rows: list[list[str]]
    delimiter: str
    has_byte_order_mark: bool
    id_column: int
    grade_column: int = 0
    maximum: float | None = None

    @property
    def header(self) -> list[str]:
        return [unicodedata.normalize("NFKC", title).strip() for title in self.rows[0]]

    @property
    def students(self) -> list[list[str]]:
        return [row for row in self.rows[1:] if self.id_of(row)]

    def id_of(self, row: list[str]) -> str:
        text = row[self.id_column].strip()
        if self.site == MOODLE:
            text = found[1] if (found := _PARTICIPANT.fullmatch(text)) else ""
        return plain_id(text)

    def name_of(self, row: list[str]) -> str:
        cells = row[: self.id_column] if self.site == CANVAS else row[self.id_column + 1 :][:1]
        return " ".join(cell.strip() for cell in cells)

    def aliases_of(self, row: list[str]) -> list[str]:
        """The logins, numbers and addresses that a file might be named after."""
        if self.site == CANVAS:
            columns = [n for n, title in enumerate(self.header) if title.upper().endswith(" ID")]
        else:
            later = range(self.id_column + 2, self.grade_column)
            columns = [n for n in later if " " not in row[n].strip()]
        cells = [self.id_of(row), *(row[n].strip() for n in columns)]
        return [alias for cell in cells for alias in {cell, cell.partition("@")[0]} if alias]

    def decimal_mark(self) -> str:
        """A comma if the file's own numbers have one, or if it has none and semicolons say so."""
        cells = (cell.strip() for row in self.rows[1:] for cell in row[self.id_column + 1 :])
        marks = {found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d\d?", cell))}
        return "," if marks == {","} or (not marks and self.delimiter == ";") else "."

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(self.rows)
        encoding = "utf-8-sig" if self.has_byte_order_mark else "utf-8"
        return text.getvalue().encode(encoding, errors="surrogateescape")


def plain_id(text: str) -> str:
    """A number as it is before and after a spreadsheet has dropped its zeros or added `.0`."""
    found = re.fullmatch(r"'?0*(\d+)([.,]0{1,2})?", text)
    return found[1] if found else text


def read_gradebook(path: Path, column: str | None, assignment: str, maximum: float) -> Gradebook:
    if path.stat().st_size > _LARGEST:
        raise FekitError(f"{path} is larger than {_LARGEST // MB} MB, which no gradebook is.")
    content = path.read_bytes()
    if b"\0" in content:
        raise FekitError(f"{path} is a workbook or UTF-16 text. Save it as CSV UTF-8.")
    # Bytes that are not UTF-8 are written back as they came, so no encoding has to be guessed.
    text = content.decode("utf-8-sig", errors="surrogateescape")
    for delimiter in ",;\t":
        if book := _recognise(path, text, delimiter, content.startswith(codecs.BOM_UTF8)):
            break
    else:
        raise FekitError(
            f"{path} is neither a Canvas gradebook (whose first columns are Student and ID) nor "
            "a Moodle grading worksheet (whose first column holds 'Participant 123' or the like)."
        )
    if book.site == CANVAS:
        _choose_canvas_column(book, column, assignment, maximum)
    else:
        _choose_moodle_column(book, column)
    return book


def _recognise(path: Path, text: str, delimiter: str, marked: bool) -> Gradebook | None:
    csv.field_size_limit(_LARGEST)  # a worksheet may hold whole essays
    try:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
        rows = [row for row in reader if any(cell.strip() for cell in row)]
    except csv.Error:
        return None
    for number, row in enumerate(rows[:_ROWS_SEARCHED]):
        titles = [cell.strip().casefold() for cell in row]
        if "id" in titles[1:3] and len(titles) > 2:
            site, top, id_column = CANVAS, number, titles.index("id")
        elif number and len(row) > 3 and _PARTICIPANT.fullmatch(row[0].strip()):
            site, top, id_column = MOODLE, number - 1, 0
        else:
            continue
        return Gradebook(site, _squared(path, rows[top:]), delimiter, marked, id_column)
    return None


def _squared(path: Path, rows: list[list[str]]) -> list[list[str]]:
    width = max(number for number, title in enumerate(rows[0], start=1) if title.strip())
    for row in rows:
        if any(cell.strip() for cell in row[width:]):
            raise FekitError(f"In {path}, the row of {row[0]!r} has more cells than the header.")
    return [(row + [""] * width)[:width] for row in rows]


def _choose_canvas_column(book: Gradebook, wanted: str | None, name: str, maximum: float) -> None:
    titles = {
        number: found[1]
        for number, title in enumerate(book.header)
        if (found := _CANVAS_ASSIGNMENT.fullmatch(title))
    }
    above_students = itertools.takewhile(lambda row: not book.id_of(row), book.rows[1:])
    points_rows = [row for row in above_students if row[0].strip()][-1:]
    asked = _squeezed(wanted or name)
    fitting = [
        number
        for number, title in enumerate(book.header)
        if number > book.id_column and asked in map(_squeezed, (title, titles.get(number, title)))
    ]
    if not fitting and not wanted:
        word = re.compile(rf"(?i)(?<!\w){re.escape(name)}(?!\w)")
        fitting = [number for number, title in titles.items() if word.search(title)]
        if len(titles) == 1 and not any(row[min(titles)].strip() for row in book.students):
            fitting = list(titles)
    if len(fitting) == 1:
        book.grade_column = fitting[0]
    elif titles:
        choices = ", ".join(repr(book.header[number]) for number in fitting or titles)
        raise FekitError(
            f"The gradebook has {'several columns' if fitting else 'no column'} for "
            f"{wanted or name!r}. Name one of these with --column: {choices}. If the assignment "
            "is not among them, create it in Canvas and export the gradebook again."
        )
    else:
        book.grade_column = (
            book.header.index("Section") + 1 if "Section" in book.header else len(book.header)
        )
        for row in book.rows:
            row.insert(book.grade_column, "")
        book.rows[0][book.grade_column] = (wanted or name).lstrip("=+-@")
        for row in points_rows:
            row[book.grade_column] = f"{maximum:g}".replace(".", book.decimal_mark())
    for row in points_rows:
        if (possible := row[book.grade_column].strip()) and as_number(possible) is None:
            title = book.header[book.grade_column]
            raise FekitError(f"The points possible for {title!r} are {possible!r}, not a number.")
        book.maximum = as_number(possible)


def _choose_moodle_column(book: Gradebook, wanted: str | None) -> None:
    """Headers are translated. The grade comes just before the maximum, which never varies."""
    titles = [_squeezed(title) for title in book.header]
    values = [{row[n].strip() for row in book.students} for n in range(len(titles))]
    maxima = [n for n, cells in enumerate(values) if len(cells) == 1 and as_number(min(cells))]
    if wanted and _squeezed(wanted) not in titles:
        raise FekitError(f"The worksheet has no column {wanted!r}. It has: {book.header}.")
    if (title := _squeezed(wanted or "Grade")) in titles:
        book.grade_column = titles.index(title)
    elif maxima and maxima[-1] > 2 and _are_grades(values[maxima[-1] - 1]):
        book.grade_column = maxima[-1] - 1
    else:
        raise FekitError(f"Name the worksheet's grade column with --column. It has: {book.header}.")
    after = titles.index("maximumgrade") if "maximumgrade" in titles else book.grade_column + 1
    if after in maxima:
        book.maximum = as_number(min(values[after]))
    elif "maximumgrade" in titles or "scale" in titles:
        raise FekitError(
            "The worksheet's maximum grade is not the same number in every row. "
            "Set the Moodle assignment's grade type to Point, and download it again."
        )


def _are_grades(cells: set[str]) -> bool:
    return all(cell in ("", "-") or as_number(cell) is not None for cell in cells)


def as_number(text: str) -> float | None:
    text = re.sub(r"(?<=\d)[., ](?=\d{3}[.,]\d)", "", text.strip())
    return float(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else None


def _squeezed(title: str) -> str:
    return re.sub(r"[\W_]", "", title).casefold()
