"""Decide whose a file is where no course site has named it: by its folder, or by its own name."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from fekit.errors import FekitError
from fekit.grading.intake.files import File
from fekit.grading.intake.hand_in import MOST_NOTEBOOKS
from fekit.grading.intake.names import (
    is_generic,
    is_section,
    listed,
    personal_words,
    stem,
    words,
)
from fekit.grading.intake.submissions import Submission, Upload

_WORKSPACE = re.compile(r"(exercises|solutions|notebooks)/\d\d_[^/]+$")
_PAPERWORK = re.compile(r"(?i)(readme|licen[sc]e|requirements).*|index\.html|.*\.([ct]sv|xlsx?|md)")
_COPY = re.compile(r"\(\d+\)$")
_DRIVE_COPY = re.compile(r"\S\(\d+\)$")
_MOST_VERSIONS = 3
_IN_A_SECTION = "in a section"


@dataclass(eq=False)
class _Entry:
    """What goes by one name in a folder: ann.ipynb, ann.pdf, ann.zip and ann/ are one entry."""

    name: str
    folder: PurePosixPath
    files: list[File] = field(default_factory=list)

    def relative(self, file: File) -> tuple[str, ...]:
        return file.path.parts[len(self.folder.parts) :]

    @property
    def has_work(self) -> bool:
        return any(file.is_work for file in self.files)

    @property
    def is_folder(self) -> bool:
        return any(len(self.relative(file)) > 1 for file in self.files)

    def children(self) -> list["_Entry"]:
        """What its folder or zip holds. A file that only shares its name stays an entry."""
        depth = len(self.folder.parts)
        return _entries(self.files, lambda file: min(depth + 1, len(file.path.parts) - 1))


def _entries(files: list[File], depth_of: Callable[[File], int]) -> list[_Entry]:
    entries: dict[tuple[PurePosixPath, str], _Entry] = {}
    for file in files:
        parts, depth = file.path.parts, depth_of(file)
        name = stem(parts[depth], is_folder=depth < len(parts) - 1 or not file.opener)
        folder = PurePosixPath(*parts[:depth])
        entries.setdefault((folder, name), _Entry(name, folder)).files.append(file)
    return list(entries.values())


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
        entries = _entries(files, lambda file: 0)
        whole = _Entry(source_name, PurePosixPath(), [file.at("all", file.path) for file in files])
        if self.choice == "single" or _is_workspace(whole):
            return [Submission(source_name, uploads=[Upload(file) for file in files])]
        section = source_name if is_section(source_name) else ""
        return list(self._among(entries, section, self.choice, may_wrap=not self.shared))

    def _among(
        self, entries: list[_Entry], section: str, choice: str | None, may_wrap: bool
    ) -> Iterator[Submission]:
        working = [entry for entry in entries if entry.has_work]
        is_alone = may_wrap and len(working) == 1
        folders = [entry for entry in working if entry.is_folder]
        doubtful = self._doubtful(folders, is_alone) if choice is None else []
        endings = Counter(piece for entry in working for piece in entry.name.split(" - ")[1:])
        titles = {piece for piece, count in endings.items() if count > max(1, len(working) / 2)}
        for entry in entries:
            wraps = is_alone and entry.has_work
            if self._is_stray(entry):
                self.strays += entry.files
            elif entry.is_folder and self._holds_students(entry, wraps, choice):
                is_part = is_section(entry.name) or not (wraps or is_generic(entry.name))
                within = _IN_A_SECTION if choice == "sections" and is_part else choice
                name = entry.name if is_part else section
                yield from self._among(entry.children(), name, within, wraps)
            elif entry in doubtful:
                raise _ambiguous(entry, is_alone)
            else:
                yield _submission(entry, self._student(entry.name, titles), section)

    def _student(self, name: str, titles: set[str]) -> str:
        """Google Classroom calls each student's copy `Ann Lee - <title>`."""
        if " - " not in name or _COPY.search(name):  # a numbered copy may be a namesake's
            return name
        personal = [one for one in name.split(" - ") if not is_generic(one) and one not in titles]
        is_known = len(personal) == 2 and self.is_known(personal[0]) and " " in personal[0]
        return personal[0] if len(personal) == 1 or is_known else name

    def _is_stray(self, entry: _Entry) -> bool:
        if entry.has_work or self.is_known(entry.name) or self._is_shared(entry):
            return False
        if all(file.skipped for file in entry.files):
            return entry.name.startswith(".") or not entry.is_folder
        if entry.is_folder or not entry.files[0].opener:
            return is_generic(entry.name)
        names = [file.path.name for file in entry.files]
        is_module = is_generic(entry.name) and names[0].endswith(".py")
        return is_module or all(map(_PAPERWORK.fullmatch, names))

    def _is_shared(self, entry: _Entry) -> bool:
        return any(entry.folder / entry.relative(file)[0] in self.shared for file in entry.files)

    def _holds_students(self, entry: _Entry, is_alone: bool, choice: str | None) -> bool:
        """Whether a folder surely wraps the class or a part of it, such as `late`."""
        if self._is_shared(entry):
            return True
        if _is_workspace(entry):
            return False
        names, inside = _names_in(entry), _work_in(entry)
        if choice in ("files", "sections"):
            several = (
                len(inside) > 1 if choice == "files" else _copies(entry) or _numbered(entry) > 1
            )
            return bool(is_alone or names or several)
        if choice == _IN_A_SECTION and len(names) > 1 and not _could_be_versions(entry):
            return True
        if self.is_known(entry.name):
            return False
        if names and "submissions" in words(entry.name):
            return True
        if is_generic(entry.name) or (is_section(entry.name) and choice != "folders"):
            return is_alone or bool(names or _copies(entry)) or _numbered(entry) > 1
        if is_alone and any(one.is_folder and personal_words(one.name) for one in inside):
            return choice is None or len(inside) > 1
        if choice is not None:
            return False
        if self._known_in(entry):
            return is_alone or len(names) > 1 or not any(is_generic(one.name) for one in inside)
        return is_alone and len({_label(one, entry) for one in inside} - {""}) > 1

    def _known_in(self, entry: _Entry) -> int:
        names = _names_in(entry)
        return sum(
            self.is_known(one.name) for one in _work_in(entry) if _label(one, entry) in names
        )

    def _doubtful(self, folders: list[_Entry], is_alone: bool) -> list[_Entry]:
        """The folders whose notebooks seem to bear several people's names."""
        names = {folder: _names_in(folder) for folder in folders}
        seen = Counter(name for found in names.values() for name in found)

        def is_suspect(folder: _Entry) -> bool:
            if _is_workspace(folder):
                return False
            if self.is_known(folder.name):  # a section's number may also be a student's
                return self._known_in(folder) > 1
            return (
                (len(names[folder]) > 1 and min(seen[name] for name in names[folder]) < 3)
                or _copies(folder) > 1
                or (is_alone and any(_DRIVE_COPY.search(one.name) for one in _work_in(folder)))
                or _numbered(folder) > (1 if is_alone else _MOST_VERSIONS)
            )

        suspects = list(filter(is_suspect, folders))
        # Among folders that are clearly students', a few oddly named notebooks prove nothing.
        sizes = Counter(len(found) for found in names.values())
        if sizes[0] + sizes[1] / 3 < 2 * len(suspects):
            return suspects
        return [one for one in suspects if not _could_be_versions(one)]


def _work_in(entry: _Entry) -> list[_Entry]:
    return [child for child in entry.children() if child.has_work]


def _label(child: _Entry, parent: _Entry) -> str:
    return " ".join(personal_words(child.name, ignored=words(parent.name)))


def _names_in(entry: _Entry) -> set[str]:
    """What could be a person's name or number, of each piece of work in a folder."""
    labels = {_label(child, entry) for child in _work_in(entry)}
    for child in _work_in(entry):
        if child.is_folder and not _label(child, entry):  # such as A/submissions/ann.ipynb
            labels |= _names_in(child)
    labels = {label for label in labels if re.search(r"[^\d ]\w|\d{3}|[^\x00-\x7f]", label)}
    # "ann lee again" is no second name beside "ann lee".
    return {label for label in labels if label.rpartition(" ")[0] not in labels}


def _copies(entry: _Entry) -> int:
    """Google Drive and browsers number the files of one name, whoever handed them in."""
    return sum(bool(_COPY.search(child.name)) for child in _work_in(entry))


def _numbered(entry: _Entry) -> int:
    """The most pieces of work whose names differ only in a last number or letter."""
    ends = [re.fullmatch(r"(|.*[ _-])(\d+|[a-z])", child.name) for child in _work_in(entry)]
    return max(Counter(end[1] for end in ends if end).values(), default=0)


def _could_be_versions(entry: _Entry) -> bool:
    inside = _work_in(entry)
    named_folders = [one for one in inside if one.is_folder and _label(one, entry)]
    is_few = len(inside) <= MOST_NOTEBOOKS and len(_names_in(entry)) <= _MOST_VERSIONS
    return is_few and len(named_folders) < 2


def _is_workspace(entry: _Entry) -> bool:
    """Whether it holds the course's own folders, and no class beside them."""
    paths = ("/".join(entry.relative(file)[1:]) for file in entry.files)
    return any(map(_WORKSPACE.match, paths)) and len(_names_in(entry)) < 2


def _ambiguous(entry: _Entry, is_alone: bool) -> FekitError:
    inside = listed([child.name for child in _work_in(entry)], 4)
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


def _submission(entry: _Entry, student: str, section: str) -> Submission:
    uploads = []
    for file in entry.files:
        first, *rest = entry.relative(file)
        uploads.append(Upload(file.at(*rest) if rest or not file.opener else file.at(first)))
    return Submission(student, uploads=uploads, section=section, folder=entry.folder)
