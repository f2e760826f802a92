"""Where the course's notebooks and data are, in a checkout or an installed wheel."""

from dataclasses import dataclass
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
COURSE_ROOT = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent


@dataclass(frozen=True)
class Chapter:
    """A chapter, known by the stem that its three notebooks share, such as ``02_scaling``."""

    stem: str

    @property
    def number(self) -> int:
        return int(self.stem.partition("_")[0])

    @property
    def name(self) -> str:
        return self.stem.partition("_")[2]

    def notebook(self, folder: str = "notebooks") -> Path:
        return COURSE_ROOT / folder / f"{self.stem}.ipynb"


def chapters() -> list[Chapter]:
    """The chapters that have exercises, in course order."""
    found = (COURSE_ROOT / "exercises").glob("[0-9][0-9]_*.ipynb")
    return [Chapter(path.stem) for path in sorted(found)]
