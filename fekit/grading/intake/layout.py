"""Decide whose a file is where no course site has named it: by its folder, or by its own name."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from fekit.errors import FekitError
from fekit.grading.intake.entries import COPY, Entry, entries
from fekit.grading.intake.files import File
from fekit.grading.intake.hand_in import MOST_NOTEBOOKS
from fekit.grading.intake.names import is_generic, is_section, listed, personal_words, words
from fekit.grading.intake.submissions import Submission, Upload

_PAPERWORK = re.compile(r"(?i)(readme|licen[sc]e|requirements).*|index\.html|.*\.([ct]sv|xlsx?|md)")
_DRIVE_COPY = re.compile(r"\S\(\d+\)$")
_MOST_VERSIONS = 3
_IN_A_SECTION = "in a section"


class _Title(NamedTuple):
    """What most names in a folder share: whole pieces between dashes, and single words."""

    pieces: set[str]
    words: set[str]


def _title(names: list[str]) -> _Title:
    def common(parts: Iterable[str]) -> set[str]:
        return {part for part, count in Counter(parts).items() if count > max(1, len(names) / 2)}

    return _Title(
        common(piece for name in names for piece in name.split(" - ")[1:]),
        common(word for name in names for word in set(words(name))),
    )


@dataclass
class Layout:
    """`choice` is the teacher's --layout. `is_known` tests a name against the class, and `shared`
    holds the folders in which a course site put students. Nobody's files collect in `strays`."""

    choice: str | None
    is_known: Callable[[str], bool]
    shared: set[PurePosixPath]
    strays: list[File] = field(default_factory=list)

    def submissions(self, files: list[File], source_name: str) -> list[Submission]:
        """Raises FekitError if a folder could be either one student's or several students'."""
        whole = Entry(source_name, PurePosixPath(), [file.at("all", file.path) for file in files])
        if self.choice == "single" or whole.is_workspace:
            return [Submission(source_name, uploads=[Upload(file) for file in files])]
        section = source_name if is_section(source_name) else ""
        return list(self._among(entries(files), section, self.choice, may_wrap=not self.shared))

    def _among(
        self, siblings: list[Entry], section: str, choice: str | None, may_wrap: bool
    ) -> Iterator[Submission]:
        """A folder `is_alone` if no other work lies beside it or beside the folders above it."""
        working = [entry for entry in siblings if entry.has_work]
        is_alone = may_wrap and len(working) == 1
        folders = [entry for entry in working if entry.is_folder]
        # Among students' own folders, --layout sections speaks only of those that were in doubt.
        is_mixed = choice == "sections" and not is_alone and any(map(_is_one_students, folders))
        doubtful = self._doubtful(folders, is_alone) if choice is None or is_mixed else []
        title = _title([entry.name for entry in working])
        for entry in siblings:
            wraps = is_alone and entry.has_work
            told = None if is_mixed and entry not in doubtful else choice
            if self._is_stray(entry):
                self.strays += entry.files
            elif entry.is_folder and self._holds_students(entry, wraps, told):
                is_part = is_section(entry.name) or not (wraps or is_generic(entry.name))
                within = _IN_A_SECTION if choice == "sections" and is_part else choice
                yield from self._among(
                    entry.children, entry.name if is_part else section, within, wraps
                )
            elif entry in doubtful:
                unsure = [one for one in doubtful if not self._holds_students(one, wraps, choice)]
                raise _ambiguous(unsure, is_alone)
            else:
                yield _submission(entry, self._student(entry.name, title), section)

    def _student(self, name: str, title: _Title) -> str:
        """The name without the title, as in Google Classroom's `Ann Lee - <title>`."""
        if COPY.search(name):  # a numbered copy may be a namesake's
            return name
        pieces = [one for one in name.split(" - ") if not (is_generic(one) or one in title.pieces)]
        if " - " in name and len(pieces) == 1:
            return pieces[0]
        if len(pieces) == 2 and " " in pieces[0] and self.is_known(pieces[0]):
            return name if self.is_known(pieces[1]) else pieces[0]
        rest = " ".join(personal_words(name, ignored=title.words))
        is_full_name = re.fullmatch(r"\D+ \D+", rest) and self.is_known(rest)
        return rest.title() if is_full_name and not self.is_known(name) else name

    def _is_stray(self, entry: Entry) -> bool:
        if entry.has_work or self.is_known(entry.name) or self._is_shared(entry):
            return False
        if all(file.skipped for file in entry.files):
            return entry.name.startswith(".") or not entry.is_folder
        if entry.is_folder or not entry.files[0].opener:
            return is_generic(entry.name)
        names = [file.path.name for file in entry.files]
        is_module = is_generic(entry.name) and names[0].endswith(".py")
        return is_module or all(map(_PAPERWORK.fullmatch, names))

    def _is_shared(self, entry: Entry) -> bool:
        return any(entry.folder / entry.relative(file)[0] in self.shared for file in entry.files)

    def _holds_students(self, folder: Entry, is_alone: bool, choice: str | None) -> bool:
        """Whether a folder surely wraps the class or a part of it, such as `late`."""
        if self._is_shared(folder):
            return True
        if folder.is_workspace:
            return False
        if choice == "files":
            return is_alone or bool(folder.names) or len(folder.work) > 1
        if choice == "sections":
            return is_alone or _has_signs_of_students(folder)
        if choice == _IN_A_SECTION and len(folder.names) > 1 and not _could_be_versions(folder):
            return True
        if self.is_known(folder.name):
            return False
        if _is_named_for_many(folder, choice):
            return is_alone or _has_signs_of_students(folder)
        return self._lists_students(folder, is_alone, choice)

    def _lists_students(self, folder: Entry, is_alone: bool, choice: str | None) -> bool:
        """The same for a folder that could be named after a person, by the names inside it."""
        if is_alone and any(one.is_folder and personal_words(one.name) for one in folder.work):
            return choice is None or len(folder.work) > 1
        if choice is not None:
            return False
        if self._known_in(folder):
            all_named = not any(is_generic(one.name) for one in folder.work)
            return is_alone or len(folder.names) > 1 or all_named
        return is_alone and len(set(folder.work.values()) - {""}) > 1

    def _known_in(self, folder: Entry) -> int:
        named = (one for one, label in folder.work.items() if label in folder.names)
        return sum(self.is_known(one.name) for one in named)

    def _doubtful(self, folders: list[Entry], is_alone: bool) -> list[Entry]:
        """The folders whose notebooks seem to bear several people's names."""
        seen = Counter(name for folder in folders for name in folder.names)
        topics = {name for name, count in seen.items() if count > 2}  # too common to be people
        sizes = Counter(len(folder.names) for folder in folders)
        unknown = [one for one in folders if not (one.is_workspace or self.is_known(one.name))]
        named = [one for one in unknown if len(one.names) > 1 and one.names - topics]
        numbered = [one for one in unknown if _has_numbered_work(one, is_alone)]
        # Among folders that are clearly students', a few numbered copies are versions.
        if sizes[0] + sizes[1] / 3 >= 2 * len({*named, *numbered}):
            numbered = [one for one in numbered if not _could_be_versions(one)]
        # A section's number may also be a student's.
        listing = [one for one in folders if not one.is_workspace and self._known_in(one) > 1]
        suspects = {*named, *numbered, *listing, *filter(self._known_in, unknown)}
        return [one for one in folders if one in suspects]


def _has_numbered_work(folder: Entry, is_alone: bool) -> bool:
    if is_alone and any(_DRIVE_COPY.search(one.name) for one in folder.work):
        return True
    return folder.copies > 1 or folder.numbered > (1 if is_alone else _MOST_VERSIONS)


def _is_named_for_many(folder: Entry, choice: str | None) -> bool:
    """As `late`, `bio submissions` and `Section A` are."""
    return (
        is_generic(folder.name)
        or (bool(folder.names) and "submissions" in words(folder.name))
        or (is_section(folder.name) and choice != "folders")
    )


def _has_signs_of_students(folder: Entry) -> bool:
    return bool(folder.names or folder.copies) or folder.numbered > 1


def _is_one_students(folder: Entry) -> bool:
    return not (_has_signs_of_students(folder) or _is_named_for_many(folder, None))


def _could_be_versions(folder: Entry) -> bool:
    named_folders = [one for one, label in folder.work.items() if one.is_folder and label]
    is_few = len(folder.work) <= MOST_NOTEBOOKS and len(folder.names) <= _MOST_VERSIONS
    return is_few and len(named_folders) < 2


def _ambiguous(folders: list[Entry], is_alone: bool) -> FekitError:
    """All are named, since the teacher's answer will hold for all."""
    shown = [
        f"{one.folder / one.name} ({listed([child.name for child in one.work], 4)})"
        for one in folders
    ]
    several = (
        "`--layout files` if each notebook is another student's"
        if is_alone
        else "`--layout sections` if such a folder or zip holds several students"
    )
    mixed = " If some are of each kind, first move the students out of the shared ones."
    return FekitError(
        f"Nothing was graded, because {listed(shown, 30)} could hold the work of one student or "
        f"of several. Add {several}, or `--layout folders` if each folder or zip is one "
        f"student's.{mixed if len(folders) > 1 else ''}"
    )


def _submission(entry: Entry, student: str, section: str) -> Submission:
    uploads = []
    for file in entry.files:
        first, *rest = entry.relative(file)
        uploads.append(Upload(file.at(*rest) if rest or not file.opener else file.at(first)))
    return Submission(student, uploads=uploads, section=section, folder=entry.folder)
