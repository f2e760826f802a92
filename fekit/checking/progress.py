"""Which exercises a learner has tried and passed.

Each fact is an empty file, `.fekit/progress/v1/<id>.<tried|passed>`. Files are only ever added,
so two kernels cannot undo each other's work and a crash cannot corrupt the record.
"""

import os
from pathlib import Path

from fekit.checking.verdict import Status, Verdict

_COURSE_FOLDERS = ("notebooks", "exercises", "solutions")


def _folder() -> Path:
    if chosen := os.environ.get("FEKIT_PROGRESS"):
        return Path(chosen) / "v1"
    here = Path.cwd()
    marked = (folder for folder in (here, *here.parents) if os.path.isdir(folder / ".fekit"))
    root = next(marked, here.parent if here.name in _COURSE_FOLDERS else here)
    return root / ".fekit" / "progress" / "v1"


def save(verdict: Verdict, is_certain: bool = True) -> None:
    """Record a verdict. Raises `OSError` where the folder cannot be written."""
    # Running the worked solutions is not progress.
    if verdict.status is Status.NOT_ATTEMPTED or Path.cwd().name == "solutions":
        return
    folder = _folder()
    folder.mkdir(parents=True, exist_ok=True)
    (
        folder / f"{verdict.exercise}.{'passed' if verdict.passed and is_certain else 'tried'}"
    ).touch()


def ids_marked(mark: str) -> set[str]:
    return {path.stem for path in _folder().glob(f"*.{mark}")}
