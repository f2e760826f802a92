"""The built-in course, as the tests want it."""

from fekit.course import built_in_course
from fekit.course.cells import text_of
from fekit.course.exercise_notebooks import solution_cells

COURSE = built_in_course()


def solved_code(chapter):
    """The code of a chapter's exercises with the worked answers filled in, checks and all."""
    cells = solution_cells(COURSE.chapter(chapter))
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    return [text_of(cell) for cell in code if "reasoning" not in cell["metadata"].get("tags", [])]
