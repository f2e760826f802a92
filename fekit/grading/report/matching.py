"""Put each grade in its student's row of a gradebook, or say why not."""

from collections import defaultdict
from dataclasses import dataclass, field

from fekit.grading.intake.names import letters
from fekit.grading.intake.roster import Match
from fekit.grading.intake.submissions import ANONYMOUS, CANVAS, MOODLE
from fekit.grading.report.columns import NO_GRADE
from fekit.grading.report.grade import Grade, number
from fekit.grading.report.gradebook import Gradebook
from fekit.grading.spreadsheet import as_number

_EXCUSED = ("EX", "EXEMPT")
_NO = {"no", "nein", "non", "nee", "nao", "nej", "nei", "nie", "ne", "ei", "нет", "否", "いいえ"}
_TEST_STUDENT = ("studenttest", "teststudent")
_ANONYMOUS = (
    "Anonymous, so not written. Post the grades or turn off anonymous grading in Canvas, then "
    "download and grade again"
)
_ONE_MEMBER = (
    "Group work, or a changed name: written only for the member whose id is on the file. For the "
    "other members, download the group set's CSV from People in Canvas, and add --groups CSV"
)
_NOBODY = "Test Student, which is the site's own and nobody's"


@dataclass
class Filled:
    """What was done. `lists` holds names under a heading, for the teacher to look through."""

    summary: str
    lists: dict[str, list[str]] = field(default_factory=dict)


def fill(book: Gradebook, grades: list[Grade], maximum: float) -> Filled:
    """Write each total that surely belongs to a row, scaled to the column's points."""
    lists: dict[str, list[str]] = defaultdict(list)
    claims: dict[int, list[Grade]] = defaultdict(list)
    for grade in grades:
        match = book.roster.match(grade.handed_in_as or grade.student, grade.site, grade.site_id)
        for place in match.rows:
            claims[place].append(grade)
        if remark := _remark(book, grade, match):
            lists[remark[0]].append(remark[1])
    scale = book.maximum / maximum if book.maximum and maximum else 1
    mark, written = book.decimal_mark(), 0
    for place, (row, person) in enumerate(zip(book.students, book.roster.people, strict=True)):
        name, before = person.name or row[book.id_column], row[book.grade_column].strip()
        if not claims[place]:
            lists[_missing_heading(name, lists)].append(name)
        elif len(claims[place]) > 1:
            files = ", ".join(grade.student for grade in claims[place])
            lists["Unmatched: several submissions fit one row"].append(f"{name} ({files})")
        elif (total := claims[place][0].total) is None:
            lists["Not graded, so left as they were"].append(name)
        elif reason := _protection(book, row):
            lists[f"{reason}, so left as they were"].append(name)
        else:
            row[book.grade_column] = now = number(total * scale, 2).replace(".", mark)
            written += 1
            if before not in NO_GRADE and as_number(before) != as_number(now):
                lists["Earlier grade replaced"].append(f"{name} ({before} is now {now})")
    return Filled(_summary(book, written, maximum), dict(lists))


def _summary(book: Gradebook, written: int, maximum: float) -> str:
    done = f"{book.site}: {written} grades written in the column {book.header[book.grade_column]!r}"
    if not book.maximum:
        return f"{done}, out of {number(maximum)}, since it gives no points possible."
    if maximum not in (0, book.maximum):
        return f"{done}, scaled from {number(maximum)} points to its {number(book.maximum)}."
    return f"{done}."


def _remark(book: Gradebook, grade: Grade, match: Match) -> tuple[str, str] | None:
    """A heading and an entry, unless the grade simply found its one row."""
    if match.is_group or match.is_partial:
        members = ", ".join(book.roster.people[place].name for place in sorted(match.rows))
        heading = _ONE_MEMBER if match.is_partial else "Groups, written for each member"
        return heading, f"{grade.student} ({members})"
    if match.rows:
        return None
    if grade.site == CANVAS and grade.student.startswith(ANONYMOUS):
        return _ANONYMOUS, grade.student
    if letters(grade.student) in _TEST_STUDENT:
        return _NOBODY, grade.student
    cause = f" ({match.cause})" if match.cause else ""
    return "Unmatched: handed in, but not found in the gradebook", grade.student + cause


def _missing_heading(name: str, lists: dict[str, list[str]]) -> str:
    if letters(name) in _TEST_STUDENT:
        return _NOBODY
    if _ANONYMOUS in lists:
        return "Unknown: in the gradebook, and perhaps among the anonymous"
    if _ONE_MEMBER in lists:
        return "Missing, unless they are in one of those groups"
    return "Missing: in the gradebook, with no submission"


def _protection(book: Gradebook, row: list[str]) -> str:
    """Why a row's grade must stay, if it must."""
    if row[book.grade_column].strip().upper() in _EXCUSED:
        return "Excused"
    # `Grade can be changed` follows the maximum or a workflow state.
    changeable = row[book.grade_column + 2 :][:2]
    if book.site == MOODLE and any(letters(cell) in _NO for cell in changeable):
        return "Locked or overridden in Moodle"
    return ""
