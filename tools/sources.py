"""The notebooks as their sources define them, before anything is run."""

import hashlib
from collections import Counter
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

from fekit.checking.advice import folded_hints, solution_advice
from fekit.checking.catalogue import find_exercise
from fekit.checking.worked import RULES, Solutions, unrun, with_import
from fekit.course_files import COURSE_ROOT

_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def source_files(folder: str = "*") -> list[Path]:
    """The percent files of `notebooks`, of `solutions`, or of both."""
    folders = ("notebooks", "solutions") if folder == "*" else (folder,)
    return [path for name in folders for path in sorted((COURSE_ROOT / name).glob("src/*.py"))]


def built_path(source: Path) -> Path:
    return source.parent.parent / f"{source.stem}.ipynb"


def read_source(source: Path) -> NotebookNode:
    return _notebook(jupytext.read(source, fmt="py:percent").cells)


def derive_exercises(solutions_source: Path) -> NotebookNode:
    """The learner's notebook: the solutions with starters for answers, and no reasoning."""
    solutions = Solutions.split(read_source(solutions_source))
    title, *setup = unrun(solutions.opening)
    title.source = title.source.replace(": solutions", ": exercises", 1) + f"\n\n{RULES}"
    cells = [title, *setup]
    for section in solutions.sections:
        exercise = find_exercise(section.exercise_id or "")
        cells += section.task_cells(exercise)
        hints = folded_hints(exercise.hints, closing=solution_advice(exercise.id))
        cells.append(nbformat.v4.new_markdown_cell(hints))
    stem = solutions_source.stem
    closing = (
        f"## Where you stand\n\nCompare your answers with the [worked solutions](../solutions/"
        f"{stem}.ipynb), or go back to [the chapter](../notebooks/{stem}.ipynb)."
    )
    progress = with_import("fekit.progress()")
    cells += [nbformat.v4.new_markdown_cell(closing), nbformat.v4.new_code_cell(progress)]
    return _notebook(cells)


def _notebook(cells: list[NotebookNode]) -> NotebookNode:
    """Ids come from content, so that a rebuild changes only the cells that were edited."""
    seen: Counter[str] = Counter()
    for cell in cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]}{cell.source}".encode()).hexdigest()[:8]
        kept = {key: cell.metadata[key] for key in ("alt", "tags") if key in cell.metadata}
        cell.metadata = nbformat.from_dict(kept)
    return nbformat.v4.new_notebook(cells=cells, metadata=_METADATA)
