"""Read who is in which group, from the CSV of a Canvas group set."""

from pathlib import Path

from fekit.errors import FekitError
from fekit.grading.intake.roster import plain_id
from fekit.grading.intake.submissions import CANVAS
from fekit.grading.report.gradebook import Gradebook
from fekit.grading.spreadsheet import read_text, tables

_COLUMNS = ("canvas_user_id", "group_name")


def read_groups(path: Path, book: Gradebook) -> dict[str, str]:
    """The name of each member's group, by their id in the gradebook."""
    if book.site != CANVAS:
        raise FekitError(f"--groups goes with a gradebook from Canvas, not from {book.site}.")
    groups: dict[str, str] = {}
    for user, group in _memberships(path):
        if groups.setdefault(user, group) != group:
            raise FekitError(
                f"{path} puts the user {user} in both {groups[user]!r} and {group!r}. "
                "Give --groups only this assignment's group set."
            )
    if not groups.keys() & set(map(book.id_of, book.students)):
        raise FekitError(f"{path} puts nobody from the gradebook in a group.")
    return groups


def _memberships(path: Path) -> list[tuple[str, str]]:
    for _, rows in tables(read_text(path)[0]):
        if rows and set(_COLUMNS) <= set(rows[0]):
            cells = (dict(zip(rows[0], row, strict=False)) for row in rows[1:])
            pairs = ([row.get(title, "").strip() for title in _COLUMNS] for row in cells)
            return [(plain_id(user), group) for user, group in pairs if user and group]
    raise FekitError(
        f"{path} lacks the columns {' and '.join(_COLUMNS)}. In Canvas, open the group set under "
        "People, and choose Download Course Roster CSV."
    )
