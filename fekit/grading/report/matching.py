"""Put each grade in its student's row of a gradebook, or say why not."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from fekit.grading.report.grade import Grade, number
from fekit.grading.report.gradebook import Gradebook, as_number, plain_id

_EXCUSED = "EX"


@dataclass
class Filled:
    """What was done. `lists` holds names under a heading, for the teacher to look through."""

    summary: str
    lists: dict[str, list[str]] = field(default_factory=dict)


def fill(book: Gradebook, grades: list[Grade], maximum: float) -> Filled:
    lists: dict[str, list[str]] = defaultdict(list)
    rows, find = book.students, _finder(book)
    claims: dict[int, list[Grade]] = defaultdict(list)
    for grade in grades:
        if len(found := find(grade)) == 1:
            claims[min(found)].append(grade)
        else:
            cause = " (fits several rows)" if found else ""
            lists["Unmatched: handed in, but not found in the gradebook"] += [grade.student + cause]
    scale = book.maximum / maximum if book.maximum and maximum else 1
    mark, written = book.decimal_mark(), 0
    for place, row in enumerate(rows):
        name, before = _readable(book.name_of(row)), row[book.grade_column].strip()
        match claims[place]:
            case []:
                lists["Missing: in the gradebook, with no submission"].append(name)
            case [Grade(total=None)]:
                lists["Not graded, so left as they were"].append(name)
            case [_] if before.upper() == _EXCUSED:
                lists["Excused, so left as they were"].append(name)
            case [Grade(total=total)] if total is not None:
                row[book.grade_column] = now = number(total * scale, 2).replace(".", mark)
                written += 1
                if before not in ("", "-") and as_number(before) != as_number(now):
                    lists["Earlier grade replaced"].append(f"{name} ({before} is now {now})")
            case several:
                files = ", ".join(grade.student for grade in several)
                lists["Unmatched: several submissions fit one row"].append(f"{name} ({files})")
    summary = f"{written} grades written in the column {book.header[book.grade_column]!r}"
    if scale != 1:
        summary += f", scaled from {number(maximum)} points to its {number(book.maximum)}"
    return Filled(_readable(f"{book.site}: {summary}."), dict(lists))


def _finder(book: Gradebook) -> Callable[[Grade], set[int]]:
    """Match by the site's id if the file has one. Otherwise by login, number or name."""
    index: dict[tuple[str, str], set[int]] = defaultdict(set)
    for place, row in enumerate(book.students):
        index["id", book.id_of(row)].add(place)
        for alias in book.aliases_of(row):
            index["alias", plain_id(alias.casefold())].add(place)
        last, comma, first = book.name_of(row).partition(",")
        words = (f"{first} {last}" if comma else last).split()
        for turn in range(len(words)):  # wherever the family name begins, it may come first
            index["name", _letters("".join(words[turn:] + words[:turn]))].add(place)

    def find(grade: Grade) -> set[int]:
        if grade.site == book.site:
            return index["id", plain_id(grade.site_id)]
        name = _letters(grade.student)
        by_alias = index["alias", plain_id(grade.student.casefold())]
        return by_alias or (index["name", name] if name else set())

    return find


def _letters(name: str) -> str:
    """Without case, spaces, punctuation or accents."""
    return re.sub(r"[^\w\udc80-\udcff]|_", "", unicodedata.normalize("NFKD", name)).casefold()


def _readable(text: str) -> str:
    return text.encode(errors="surrogateescape").decode(errors="replace")
