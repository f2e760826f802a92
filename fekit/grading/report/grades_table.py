"""grades.csv."""

import csv
import io

from fekit.grading.assignment import Assignment
from fekit.grading.report.grade import Grade, number

_LATE = {True: "yes", False: "no", None: ""}


def grades_csv(assignment: Assignment, grades: list[Grade]) -> bytes:
    """A row for each student. New columns go last, so that formulas beside it keep working."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["student", *assignment.points, "total", "max", "late", "status", "notes", "id"])
    for grade in grades:
        scores = [grade.scores.get(id_) for id_ in assignment.points]
        numbers = map(number, [*scores, grade.total, assignment.maximum])
        words = [_LATE[grade.late], grade.status, grade.notes, grade.site_id]
        table.writerow([_inert(grade.student), *numbers, *map(_inert, words)])
    content = text.getvalue()
    # Excel garbles accents unless the file starts with a byte-order mark.
    return content.encode("utf-8" if content.isascii() else "utf-8-sig", errors="replace")


def _inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula, even one that splits at semicolons."""
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    pieces = text.split(";")
    return ";".join("'" + p if p.lstrip(' "').startswith(tuple("=+-@")) else p for p in pieces)
