"""Sort the files of a download by who handed them in."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from fekit.errors import FekitError
from fekit.grading.intake.canvas import from_canvas
from fekit.grading.intake.files import (
    DEEPEST_ZIP,
    MOST_FILES,
    File,
    Unreadable,
    in_folder,
    in_zip,
    single_file,
    unzipped,
)
from fekit.grading.intake.layout import Layout
from fekit.grading.intake.names import is_generic, is_late, letters, stem
from fekit.grading.intake.roster import Roster, name_orders
from fekit.grading.intake.sites import from_sites
from fekit.grading.intake.submissions import Submission, Upload


class Download:
    """A notebook, a folder or a zip. `strays` names the files that turned out to be nobody's."""

    def __init__(self, source: Path, ignored: Iterable[Path] = ()) -> None:
        if not source.exists():
            raise FekitError(f"{source} does not exist.")
        self._source = source
        self._name = stem(source.resolve().name, source.is_dir())
        self.strays: list[str] = []
        if source.is_dir():
            self._files = in_folder(source.resolve(), {path.resolve() for path in ignored})
        else:
            file = single_file(source)
            self._files = in_zip(file) if file.is_zip and not _is_one_upload(file) else [file]
        if not self._files:
            raise FekitError(f"{source} holds no submissions.")
        # The folder's own name may be the one that a site gave it.
        named = [file.at(self._name, file.path) for file in self._files]
        if len(from_sites(named)) > len(from_sites(self._files)):
            self._files = named

    def submissions(
        self, roster: Roster, layout: str | None = None, known: Iterable[str] = ()
    ) -> list[Submission]:
        """One student may have several. `known` names the students of earlier runs."""
        owned, rest = self._by_site(roster, layout)
        shared = {folder for one in owned for folder in (one.folder, *one.folder.parents)}
        known = [*known, *(one.student for one in owned)]
        plain = Layout(None if layout == "canvas" else layout, _knows(roster, known), shared)
        found = plain.submissions(rest, self._name)
        is_nameless = not owned and all(is_generic(one.student) for one in found)
        if is_nameless and layout is None and plain.is_known(self._name):  # an emailed zip
            found = [replace(one, student=self._name) for one in found]
        found = [_told_apart(one) for one in found]
        if len(found) == 1 and not owned:  # a lone notebook, with what it imports or reads
            found[0].uploads += _beside(found[0], plain.strays)
        else:
            self.strays = [str(file.path) for file in plain.strays if file.opener or file.skipped]
        if not owned and not found:
            raise FekitError(f"{self._source} holds no submissions.")
        return [self._with_lateness(one) for one in (*owned, *found)]

    def _by_site(self, roster: Roster, layout: str | None) -> tuple[list[Submission], list[File]]:
        """A zip that no site has named may be a whole download, so it is looked into."""
        owned: list[Submission] = []
        rest = self._files
        for depth in range(DEEPEST_ZIP + 1):
            found = {} if layout == "single" else from_sites(rest)
            if layout in (None, "canvas", "sections"):
                others = [file for file in rest if file not in found]
                found |= from_canvas(others, roster, certain=layout == "canvas")
            owned += found.values()
            rest = [file for file in rest if file not in found]
            if depth == DEEPEST_ZIP or not any(file.is_zip for file in rest):
                break
            rest = list(islice(chain.from_iterable(map(unzipped, rest)), 2 * MOST_FILES + 1))
            if len(rest) > 2 * MOST_FILES:
                raise FekitError(f"The zips in {self._source} hold over {2 * MOST_FILES:,} files.")
        return owned, rest

    def _with_lateness(self, submission: Submission) -> Submission:
        folders = (self._name, *(stem(part, is_folder=True) for part in submission.folder.parts))
        if any(map(is_late, folders)):
            submission.uploads = [
                upload._replace(late=True) if upload.late is None else upload
                for upload in submission.uploads
            ]
        return submission


def _is_one_upload(file: File) -> bool:
    """Whether a zip is named as a site names one student's file."""
    return bool(from_sites([file]) or from_canvas([file], Roster(), certain=False))


def _knows(roster: Roster, known: Iterable[str]) -> Callable[[str], bool]:
    earlier = {letters(name) for name in known if not is_generic(name)}
    return lambda name: bool(name_orders(name) & earlier or roster.named(name))


def _beside(submission: Submission, strays: list[File]) -> list[Upload]:
    folder = submission.folder
    near = [file for file in strays if file.path.is_relative_to(folder)]
    return [Upload(file.at(file.path.relative_to(folder))) for file in near]


def _told_apart(submission: Submission) -> Submission:
    """Two files called homework.ipynb are one student's only if they are the same file."""
    if not is_generic(submission.student):
        return submission
    content = hashlib.sha256(submission.section.encode())
    for upload in submission.uploads:
        with suppress(Unreadable):
            content.update(upload.file.read())
    return replace(submission, section=content.hexdigest()[:8])
