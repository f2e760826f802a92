"""Sort one student's files into the notebooks to grade and the files that go with them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field

from fekit.grading.intake.files import Unreadable, in_zip, open_zip
from fekit.grading.intake.notebooks import cells_defining, code_cells
from fekit.grading.intake.submissions import Submission, Upload, is_notebook
from fekit.grading.limits import MB

MOST_NOTEBOOKS = 10
MOST_COMPANION_BYTES = 32 * MB
_MOST_COMPANIONS = 200
_MOST_OPENED = 100


@dataclass
class Candidate:
    """A file that may be the homework. It has a `problem` if it cannot be run."""

    name: str
    late: bool | None = None
    cells: dict[int, str] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    problem: str = ""


def candidates(submission: Submission, names: list[str]) -> list[Candidate]:
    """At least one, in the order that settles a tie: on time first, then the latest upload."""
    with _unzipped(submission.uploads) as (uploads, bad_zips):
        uploads.sort(key=lambda upload: (bool(upload.late), -upload.order, upload.file.path))
        # With no .ipynb in sight, the notebook may have been saved as .json or .txt.
        notebooks = [upload for upload in uploads if is_notebook(upload.file)] or uploads
        opened = [(upload, _open(upload)) for upload in notebooks[:_MOST_OPENED]]
        relevant = [
            (upload, candidate)
            for upload, candidate in opened
            if any(cells_defining(name, candidate.cells) for name in names)
        ]
        if len(relevant) > MOST_NOTEBOOKS or len(notebooks) > _MOST_OPENED:
            problem = f"more than {MOST_NOTEBOOKS} notebooks from one student"
            return [Candidate("", uploads[0].late, problem=problem)]
        for upload, candidate in relevant or opened[:MOST_NOTEBOOKS]:
            candidate.files = {} if candidate.problem else _companions(upload, uploads)
    chosen = [candidate for _, candidate in relevant or opened[:MOST_NOTEBOOKS]]
    for _, candidate in opened:
        if not any(candidate is other for other in chosen):
            candidate.problem = candidate.problem or "it defines none of the answers"
    found = [candidate for _, candidate in opened] + bad_zips
    return found or [Candidate("", problem="no file was handed in")]


@contextmanager
def _unzipped(uploads: list[Upload]) -> Iterator[tuple[list[Upload], list[Candidate]]]:
    """The uploads, with what is in the student's own zips if no notebook lies outside them."""
    found, bad_zips = [], []
    has_notebook = any(is_notebook(upload.file) for upload in uploads)
    with ExitStack() as stack:
        for number, upload in enumerate(uploads):
            name = str(upload.file.path)
            if has_notebook or number >= MOST_NOTEBOOKS or not name.lower().endswith(".zip"):
                found.append(upload)
                continue
            try:
                archive = stack.enter_context(open_zip(upload.file.read(), name))
                found += [upload._replace(file=f) for f in in_zip(archive, name) if f.opener]
            except Unreadable as error:
                bad_zips.append(Candidate(name, upload.late, problem=str(error)))
        yield found, bad_zips


def _open(upload: Upload) -> Candidate:
    candidate = Candidate(str(upload.file.path), upload.late)
    try:
        candidate.cells = code_cells(upload.file.read())
    except Unreadable as error:
        candidate.problem = str(error)
    return candidate


def _companions(notebook: Upload, uploads: list[Upload]) -> dict[str, bytes]:
    """The student's other files in the notebook's folder and below it, smallest first."""
    folder = notebook.file.path.parent
    files = [upload.file for upload in uploads if upload.file.path.is_relative_to(folder)]
    companions: dict[str, bytes] = {}
    room = MOST_COMPANION_BYTES
    latest = {file.path: file for file in reversed(files) if file is not notebook.file}
    for file in sorted(latest.values(), key=lambda file: file.size)[:_MOST_COMPANIONS]:
        if (room := room - file.size) >= 0:
            with suppress(Unreadable):
                companions[str(file.path.relative_to(folder))] = file.read()
    return companions
