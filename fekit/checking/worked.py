"""Read a solutions notebook as its parts: the set-up, and one section for each exercise.

A section starts at a `## ` heading and belongs to the exercise that its `fekit.check` names.
Its cell tagged `answer` holds the worked answer, and cells tagged `reasoning` explain it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import nbformat
from nbformat import NotebookNode

from fekit.checking.exercise import Exercise
from fekit.course_files import chapters

_CHECK_CALL = re.compile(r'fekit\.check\(\s*"([\w.]+)"')

RULES = (
    "**How checking works.** Each time you open this notebook or restart its kernel, choose "
    "**Run > Run All Cells** to load the libraries and your answers so far. Then edit an answer "
    "cell, run it with **Shift+Enter**, and run the check below it. The check calls "
    "your code on generated inputs, so it has to work in general. Unless a task says otherwise, a "
    "Series, a frame, an array or a list will all do. A pandas result must keep the row labels of "
    "its input, and your code must leave its input unchanged."
)


def with_import(code: str) -> str:
    """A cell's code that calls fekit, made to run in a kernel that has only just started."""
    return f"import fekit\n\n{code}"


def has_tag(cell: NotebookNode, *tags: str) -> bool:
    return any(tag in cell.metadata.get("tags", []) for tag in tags)


@dataclass(frozen=True)
class Section:
    cells: list[NotebookNode]

    @property
    def exercise_id(self) -> str | None:
        code = "\n".join(cell.source for cell in self.cells if cell.cell_type == "code")
        return found[1] if (found := _CHECK_CALL.search(code)) else None

    @property
    def worked_cells(self) -> list[NotebookNode]:
        return [cell for cell in self.cells if has_tag(cell, "answer", "reasoning")]

    def task_cells(self, exercise: Exercise) -> list[NotebookNode]:
        """The section as a learner gets it: the starter for the answer, and no reasoning."""
        cells = [
            nbformat.v4.new_code_cell(exercise.starter) if has_tag(cell, "answer") else cell
            for cell in unrun(cell for cell in self.cells if not has_tag(cell, "reasoning"))
        ]
        for cell in cells:
            if cell.cell_type == "code" and _CHECK_CALL.search(cell.source):
                cell.source = with_import(cell.source)
        return cells


@dataclass(frozen=True)
class Solutions:
    """`opening` is all before the first `## ` heading; its code cells set up every section."""

    opening: list[NotebookNode]
    sections: list[Section]

    @classmethod
    def split(cls, notebook: NotebookNode) -> "Solutions":
        groups: list[list[NotebookNode]] = [[]]
        for cell in notebook.cells:
            if cell.cell_type == "markdown" and cell.source.startswith("## "):
                groups.append([])
            groups[-1].append(cell)
        return cls(groups[0], [Section(cells) for cells in groups[1:]])

    @classmethod
    def of_chapter(cls, name: str) -> "Solutions":
        chapter = next(chapter for chapter in chapters() if chapter.name == name)
        return cls.split(nbformat.read(chapter.notebook("solutions"), as_version=4))

    @property
    def setup_cells(self) -> list[NotebookNode]:
        return unrun(cell for cell in self.opening if cell.cell_type == "code")

    def section(self, exercise_id: str) -> Section:
        return next(section for section in self.sections if section.exercise_id == exercise_id)


def unrun(cells: Iterable[NotebookNode]) -> list[NotebookNode]:
    """Copies of cells without outputs."""
    makers = {"code": nbformat.v4.new_code_cell, "markdown": nbformat.v4.new_markdown_cell}
    return [makers[cell.cell_type](cell.source, metadata=cell.metadata) for cell in cells]
