"""Recognise the course's own solutions and chapters, of any release, run or not."""

import re
from pathlib import PurePosixPath

from fekit.grading.intake.notebooks import Notebook

_COURSE_FILE = re.compile(r"\d\d_[a-z_]+\.ipynb")
_TO_BE_FILLED_IN = re.compile(
    r"^# \d+\. .*: exercises$|^\*\*How checking works\.\*\*|^\*\*Handing in\.\*\*", re.MULTILINE
)
_SOLUTIONS = re.compile(
    r"^# \d+\. .*: solutions$|^These are the course's worked answers\.", re.MULTILINE
)
_CHAPTER = re.compile(r"^# \d+\. ", re.MULTILINE)


def is_handout(notebook: Notebook) -> bool:
    """Whether it began as a notebook of exercises or an assignment's handout."""
    return any(_TO_BE_FILLED_IN.search(text) for text in notebook.text)


def is_course_copy(path: PurePosixPath, notebook: Notebook, others: list[PurePosixPath]) -> bool:
    """By what it says or, should that be gone, by where it lies among the `others`."""
    if is_handout(notebook):
        return False
    text = "\n".join(notebook.text)
    if _SOLUTIONS.search(text) or text.count("**Why it works.**") > 1:
        return True
    if _CHAPTER.search(text) and any("fekit.explorers" in code for code in notebook.code.values()):
        return True
    return _lies_in(path, "solutions", "notebooks") and any(
        _lies_in(other, "solutions", "notebooks", "exercises")
        and other.parent.parent == path.parent.parent
        and other != path
        for other in others
    )


def is_in_place_of_exercises(path: PurePosixPath) -> bool:
    """Whatever a student has saved there is what they mean to hand in."""
    return _lies_in(path, "exercises")


def _lies_in(path: PurePosixPath, *folders: str) -> bool:
    return path.parent.name in folders and bool(_COURSE_FILE.fullmatch(path.name))
