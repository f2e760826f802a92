"""The notebooks of the built-in course as their sources define them, before anything is run."""

from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

from fekit.course import Chapter, built_in_course
from fekit.course.cells import Cell, notebook
from fekit.course.exercise_notebooks import exercise_cells, solution_cells
from fekit.course.model import START_STEM
from fekit.course.start_page import fill_start_page
from fekit.course_files import COURSE_ROOT


def notebook_names() -> list[str]:
    """Each notebook's folder and stem, such as ``solutions/02_scaling``."""
    stems = [chapter.stem for chapter in built_in_course().chapters]
    folders = ("notebooks", "exercises", "solutions")
    return [
        f"notebooks/{START_STEM}",
        *(f"{folder}/{stem}" for folder in folders for stem in stems),
    ]


def built_path(name: str) -> Path:
    return COURSE_ROOT / f"{name}.ipynb"


def derive(name: str) -> NotebookNode:
    """A chapter comes from its percent file, and the others from its exercises' declarations."""
    folder, _, stem = name.partition("/")
    if folder == "notebooks":
        cells = _read_percent_file(COURSE_ROOT / "notebooks" / "src" / f"{stem}.py")
    else:
        cells = (exercise_cells if folder == "exercises" else solution_cells)(_chapter(stem))
    return nbformat.from_dict(notebook(cells))


def _chapter(stem: str) -> Chapter:
    return built_in_course().chapter(stem.partition("_")[2])


def _read_percent_file(path: Path) -> list[Cell]:
    cells = [
        cell
        | {"metadata": {key: cell.metadata[key] for key in ("alt", "tags") if key in cell.metadata}}
        for cell in jupytext.read(path, fmt="py:percent").cells
    ]
    is_start_page = path.stem == START_STEM
    return fill_start_page(cells, built_in_course()) if is_start_page else cells
