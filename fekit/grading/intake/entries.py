"""A download as a tree of names, and what the names in each folder look like."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from fekit.grading.intake.files import File
from fekit.grading.intake.names import personal_words, stem, words

COPY = re.compile(r"\(\d+\)$")
_WORKSPACE = re.compile(r"(exercises|solutions|notebooks)/\d\d_[^/]+$")
_NAME = re.compile(r"[^\d ]\w|\d{3}|[^\x00-\x7f]")


@dataclass(eq=False)
class Entry:
    """What goes by one name in a folder: ann.ipynb, ann.pdf, ann.zip and ann/ are one entry."""

    name: str
    folder: PurePosixPath
    files: list[File] = field(default_factory=list)

    def relative(self, file: File) -> tuple[str, ...]:
        """The path of one of its files, from its own name on."""
        return file.path.parts[len(self.folder.parts) :]

    @cached_property
    def has_work(self) -> bool:
        return any(file.is_work for file in self.files)

    @cached_property
    def is_folder(self) -> bool:
        return any(len(self.relative(file)) > 1 for file in self.files)

    @cached_property
    def is_workspace(self) -> bool:
        """Whether it holds the course's own folders, and no class beside them."""
        paths = ("/".join(self.relative(file)[1:]) for file in self.files)
        return any(map(_WORKSPACE.match, paths)) and len(self.names) < 2

    @cached_property
    def children(self) -> list["Entry"]:
        """What its folder or zip holds. A file that only shares its name stays an entry."""
        return entries(self.files, len(self.folder.parts) + 1)

    @cached_property
    def work(self) -> dict["Entry", str]:
        """The children that hold work, each with the words that could say whose it is."""
        own = words(self.name)
        working = (child for child in self.children if child.has_work)
        return {child: " ".join(personal_words(child.name, ignored=own)) for child in working}

    @cached_property
    def names(self) -> set[str]:
        """What could be a person's name or number, of each piece of its work."""
        labels = set(self.work.values())
        for child, label in self.work.items():
            if child.is_folder and not label:  # such as A/submissions/ann.ipynb
                labels |= child.names
        labels = set(filter(_NAME.search, labels))
        # "ann lee again" is no second name beside "ann lee".
        return {label for label in labels if label.rpartition(" ")[0] not in labels}

    @property
    def copies(self) -> int:
        """Google Drive and browsers number the files of one name, whoever handed them in."""
        return sum(bool(COPY.search(child.name)) for child in self.work)

    @property
    def numbered(self) -> int:
        """The most pieces of work whose names differ only in a last number or letter."""
        ends = [re.fullmatch(r"(|.*[ _-])(\d+|[a-z])", child.name) for child in self.work]
        return max(Counter(end[1] for end in ends if end).values(), default=0)


def entries(files: list[File], depth: int = 0) -> list[Entry]:
    """The files, grouped by their name at this depth, or by their own if they lie higher."""
    found: dict[tuple[PurePosixPath, str], Entry] = {}
    for file in files:
        parts = file.path.parts
        at = min(depth, len(parts) - 1)
        name = stem(parts[at], is_folder=at < len(parts) - 1 or not file.opener)
        folder = PurePosixPath(*parts[:at])
        found.setdefault((folder, name), Entry(name, folder)).files.append(file)
    return list(found.values())
