"""Read the names in a Canvas download: `<name>[_LATE]_<user id>_<attachment id>_<file>`."""

import re
from collections import defaultdict
from pathlib import PurePosixPath
from typing import NamedTuple

from fekit.errors import FekitError
from fekit.grading.intake.files import File, unzipped
from fekit.grading.intake.names import is_generic, is_section, listed, personal_words, stem
from fekit.grading.intake.roster import Roster
from fekit.grading.intake.submissions import ANONYMOUS, CANVAS, Submission, Upload

_IDS = re.compile(r"(?=_([1-9]\d*)_(?:([1-9]\d*)_(.+)|((?:link|text)\.html))$)")
_ANONYMOUS = re.compile(r"(LATE_)?anon(_LATE)?_([^_]+)_(?:(\d+)_(.+)|((?:link|text)\.html))")
_GROUP = re.compile(r"(?i).*(team|gr(ou|u|oe)?pp?[eo]?|equip[eo]|pair|table|squad)_\d\d?")


class _Reading(NamedTuple):
    name: str
    late: bool
    user: str
    attachment: int
    file: str


def from_canvas(files: list[File], roster: Roster, certain: bool) -> dict[File, Submission]:
    """The files that Canvas named, and not those that only look the part unless it is `certain`."""
    options = {file: found for file in files if file.opener and (found := _readings(file))}
    plain = [found[0] for found in options.values() if len(found) == 1 and found[0].attachment]
    digits = min((len(str(reading.attachment)) for reading in plain), default=0)
    readings = {
        file: max(found, key=lambda reading: _likelihood(reading, roster, digits))
        for file, found in options.items()
    }
    if not certain:
        readings = _genuine(readings, roster, len({file.path.parent for file in files}) == 1)
        _refuse_one_user(readings, roster)
    return {file: _submission(file, reading) for file, reading in readings.items()}


def _readings(file: File) -> list[_Reading]:
    """There are several if a group's name ends with a number, or the file's starts with one."""
    if found := _ANONYMOUS.fullmatch(file.path.name):
        late, user = bool(found[1] or found[2]), found[3]
        return [_Reading(ANONYMOUS + user, late, user, int(found[4] or 0), found[5] or found[6])]
    readings = []
    for found in _IDS.finditer(file.path.name):
        before = file.path.name[: found.start()]
        name = re.sub(r"_(LATE|late)$", "", before)
        attachment = int(found[2] or 0)
        readings.append(_Reading(name, name != before, found[1], attachment, found[3] or found[4]))
        if name != before:
            return readings[-1:]
    return readings


def _likelihood(reading: _Reading, roster: Roster, digits: int) -> tuple[int, ...]:
    """Of equally likely readings the first counts, as a person's name holds no number."""
    is_listed = roster.with_id(CANVAS, reading.user) is not None
    return (
        _is_confirmed(reading, roster),
        is_listed,
        bool(_GROUP.fullmatch(reading.name)),
        len(str(reading.attachment)) >= digits,
        reading.attachment * is_listed,
    )


def _is_confirmed(reading: _Reading, roster: Roster) -> bool:
    person = roster.with_id(CANVAS, reading.user)
    if reading.late or person is None:
        return reading.late
    return roster.agrees(reading.name, person) or bool(roster.members(reading.name, person))


def _genuine(
    readings: dict[File, _Reading], roster: Roster, one_folder: bool
) -> dict[File, _Reading]:
    """hw_1_2023_ann names nobody, cs_25_1_ann and cs_25_1_bo would share an attachment, ann_25_1_hw
    and bo_25_1_hw a user, and ann/cs_25_1_x is in a student's own folder."""
    stems, names, users = defaultdict(set), defaultdict(set), defaultdict(set)
    for file, one in readings.items():
        stems[one.user, one.attachment].add(re.sub(r"-\d+$", "", stem(one.file)))
        names[one.user].add(one.name)
        users[file.path.parent].add(one.user)

    def is_genuine(file: File, one: _Reading) -> bool:
        folders = [stem(part, is_folder=True) for part in file.path.parent.parts]
        is_shared = all(is_generic(folder) or is_section(folder) for folder in folders)
        if not (one_folder or is_shared or len(users[file.path.parent]) > 1):
            return False
        if _is_confirmed(one, roster):
            return True
        if is_generic(one.name) or one.name.isdecimal() or roster.named(stem(file.path.name)):
            return False
        if len(names) == 1 and _holds_a_class(file):
            return False
        return len(stems[one.user, one.attachment]) == len(names[one.user]) == 1

    return {file: one for file, one in readings.items() if is_genuine(file, one)}


def _holds_a_class(file: File) -> bool:
    """As cs_101_2026_fall.zip may: work under several names that could be people's."""
    work = [one.path.parts[1:] for one in unzipped(file.at(file.path.name)) if one.is_work]
    return len({tuple(personal_words(" ".join(parts))) for parts in work}) > 1


def _refuse_one_user(readings: dict[File, _Reading], roster: Roster) -> None:
    """cs_101_2023001_hw and cs_101_2023002_hw could be two uploads by user 101, or two students."""
    work = {file.path.name: one.user for file, one in readings.items() if file.is_work}
    if len(work) == len(set(work.values())) or len({one.name for one in readings.values()}) > 1:
        return
    if not any(_is_confirmed(reading, roster) for reading in readings.values()):
        raise FekitError(
            f"Nothing was graded, because {listed(work, 3)} could be one student's files from "
            "Canvas, or the work of several students. Add `--layout canvas` if they are from "
            "Canvas, or `--layout files` if each notebook is another student's."
        )


def _submission(file: File, reading: _Reading) -> Submission:
    # Canvas adds -1 to a name it has seen before, and the notebook imports the plain one.
    own_name = re.sub(r"-\d+(?=\.py$)", "", reading.file)
    upload = Upload(file.at(PurePosixPath(own_name)), reading.late, reading.attachment)
    student = reading.name or reading.user
    return Submission(student, CANVAS, reading.user, [upload], folder=file.path.parent)
