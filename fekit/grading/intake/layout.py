"""Decide whose a file is where no course site has named it: by its folder, or by its own name."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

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
        doubtful = self._doubtful(folders, is_alone) if choice is None else []
        endings = Counter(piece for entry in working for piece in entry.name.split(" - ")[1:])
        titles = {piece for piece, count in endings.items() if count > max(1, len(working) / 2)}
        for entry in siblings:
            wraps = is_alone and entry.has_work
            if self._is_stray(entry):
                self.strays += entry.files
            elif entry.is_folder and self._holds_students(entry, wraps, choice):
                is_part = is_section(entry.name) or not (wraps or is_generic(entry.name))
                within = _IN_A_SECTION if choice == "sections" and is_part else choice
                yield from self._among(
                    entry.children, entry.name if is_part else section, within, wraps
                )
            elif entry in doubtful:
                raise _ambiguous(entry, is_alone)
            else:
                yield _submission(entry, self._student(entry.name, titles), section)

    def _student(self, name: str, titles: set[str]) -> str:
        """Google Classroom calls each student's copy `Ann Lee - <title>`."""
        if " - " not in name or COPY.search(name):  # a numbered copy may be a namesake's
            return name
        personal = [one for one in name.split(" - ") if not is_generic(one) and one not in titles]
        is_known = len(personal) == 2 and self.is_known(personal[0]) and " " in personal[0]
        return personal[0] if len(personal) == 1 or is_known else name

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

        def is_suspect(folder: Entry) -> bool:
            if folder.is_workspace:
                return False
            if self.is_known(folder.name):  # a section's number may also be a student's
                return self._known_in(folder) > 1
            return (
                (len(folder.names) > 1 and min(seen[name] for name in folder.names) < 3)
                or folder.copies > 1
                or (is_alone and any(_DRIVE_COPY.search(one.name) for one in folder.work))
                or folder.numbered > (1 if is_alone else _MOST_VERSIONS)
            )

        suspects = list(filter(is_suspect, folders))
        # Among folders that are clearly students', a few oddly named notebooks prove nothing.
        sizes = Counter(len(folder.names) for folder in folders)
        if sizes[0] + sizes[1] / 3 < 2 * len(suspects):
            return suspects
        return [one for one in suspects if not _could_be_versions(one)]


def _is_named_for_many(folder: Entry, choice: str | None) -> bool:
    """As `late`, `bio submissions` and `Section A` are."""
    return (
        is_generic(folder.name)
        or (bool(folder.names) and "submissions" in words(folder.name))
        or (is_section(folder.name) and choice != "folders")
    )


def _has_signs_of_students(folder: Entry) -> bool:
    return bool(folder.names or folder.copies) or folder.numbered > 1


def _could_be_versions(folder: Entry) -> bool:
    named_folders = [one for one, label in folder.work.items() if one.is_folder and label]
    is_few = len(folder.work) <= MOST_NOTEBOOKS and len(folder.names) <= _MOST_VERSIONS
    return is_few and len(named_folders) < 2


def _ambiguous(entry: Entry, is_alone: bool) -> FekitError:
    inside = listed([child.name for child in entry.work], 4)
    several = (
        "`--layout files` if each notebook is another student's"
        if is_alone
        else "`--layout sections` if each folder or zip holds several students"
    )
    return FekitError(
        f"Nothing was graded, because {entry.folder / entry.name} ({inside}) could hold the work "
        f"of one student or of several. Add {several}, or `--layout folders` if each folder or "
        "zip is one student's."
    )


def _submission(entry: Entry, student: str, section: str) -> Submission:
    uploads = []
    for file in entry.files:
        first, *rest = entry.relative(file)
        uploads.append(Upload(file.at(*rest) if rest or not file.opener else file.at(first)))
    return Submission(student, uploads=uploads, section=section, folder=entry.folder)
