"""The notebook that students fill in."""

import re

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from fekit.checking.examples import judge_examples, pack_examples
from fekit.checking.exercise import Exercise
from fekit.checking.judging import Examiner
from fekit.checking.learner import PRACTICE_SEED
from fekit.checking.worked import RULES, Solutions, with_import
from fekit.grading.assignment import Assignment, is_built_in

PRIVATE_SETUP = "import numpy as np\nimport pandas as pd\n\nimport fekit"
_HANDING_IN = (
    "**Handing in.** Keep the name of each answer as it is given, and hand in this `.ipynb` file. "
    "It is run from top to bottom, and then each answer is tried on inputs that you have not "
    "seen. You may add cells. An answer counts as it stood at its check or as it stands at the "
    "end, whichever is better."
)
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
# The handout travels alone, so a link to another course file would lead nowhere.
_RELATIVE_LINK = re.compile(r"(`+).*?\1|!?\[(?P<text>[^\[\]]*)\]\((?!\w+:)[^()\s]*\)", re.DOTALL)


def make_handout(assignment: Assignment) -> tuple[str, list[str]]:
    """The notebook's text, and the ids of private exercises that could be given no examples."""
    heading = f"# {assignment.name}\n\n{_points(assignment.maximum)} in all."
    cells = [new_markdown_cell(f"{heading}\n\n{RULES}\n\n{_HANDING_IN}")]
    unchecked = []
    last_setup: list[str] = []
    for number, exercise in enumerate(assignment.exercises, start=1):
        if is_built_in(exercise):
            solutions = Solutions.of_chapter(exercise.chapter)
            setup = [cell.source for cell in solutions.setup_cells]
            task = [_unlinked(cell) for cell in solutions.section(exercise.id).task_cells(exercise)]
        else:
            setup = [PRIVATE_SETUP]
            prompt = new_markdown_cell(f"## `{exercise.name}`\n\n{exercise.prompt}")
            task = [prompt, new_code_cell(exercise.starter), *(checks := _check_cells(exercise))]
            unchecked += [] if checks else [exercise.id]
        title, _, text = task[0].source.partition("\n")
        title = re.sub(r"^## (\d+\. )?", f"## {number}. ", title)
        task[0].source = f"{title} ({_points(assignment.points[exercise.id])})\n{text}"
        cells += [new_code_cell(source) for source in setup if source not in last_setup] + task
        last_setup = setup
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})), unchecked


def _points(points: float) -> str:
    return f"{points:g} point{'' if points == 1 else 's'}"


def _unlinked(cell: NotebookNode) -> NotebookNode:
    if cell.cell_type == "markdown":
        cell.source = _RELATIVE_LINK.sub(lambda link: link["text"] or link[0], cell.source)
    return cell


def _check_cells(exercise: Exercise) -> list[NotebookNode]:
    try:
        examples = pack_examples(Examiner(exercise, PRACTICE_SEED))
        # The examples are no use unless the solution still passes after their journey as text.
        if not all(judge_examples(reference, examples) for reference in exercise.references):
            return []
    except (TypeError, ValueError):
        return []
    # On one line, which an editor does not wrap, and in the cell that needs it.
    name = f"examples_for_{exercise.name}"
    stored = f'# The examples, packed as text. Run this cell as it is.\n{name} = "{examples}"'
    check = with_import(f"{stored}\nfekit.check_examples({exercise.name}, {name})")
    return [new_code_cell(check, metadata={"editable": False})]
