"""Grade one notebook."""

import pickle
import threading
from contextlib import closing

from fekit.checking.case import Case
from fekit.grading.assignment import Assignment
from fekit.grading.execute.marker import Marker, doubtful
from fekit.grading.execute.sandbox.launcher import Isolation, Launcher, NoSandbox
from fekit.grading.execute.sitting import Sitting, sit
from fekit.grading.execute.student.job import Question
from fekit.grading.marks import Marks
from fekit.grading.output import digest

# It needs modules and a dataset that are not in memory yet, as a student's notebook may.
_TRIAL = """
import fekit.links, sklearn.semi_supervised
rows = len(open("../datasets/iris.csv.gz", "rb").read())
def trial(): return rows
"""


class NotebookGrader:
    """Threads may share it. `identity` changes whenever a notebook's marks might."""

    def __init__(self, assignment: Assignment, launcher: Launcher) -> None:
        self._launcher = launcher
        self._marker = Marker(assignment, launcher.limits)
        self.identity = digest(self._marker.identity, repr(launcher.limits), launcher.isolation)
        self._judging = threading.Lock()
        if launcher.isolation is not Isolation.NONE:
            _require_usable(launcher)

    def grade(self, cells: dict[int, str], files: dict[str, bytes]) -> Marks:
        """Quickly first. An answer that then fails for no known reason is tried again with care."""
        with closing(Sitting()) as sitting:
            marks = self._sit(cells, files, sitting)
            if not sitting.careful and (again := doubtful(sitting, marks)):
                sitting.reopen(again)
                marks = self._sit(cells, files, sitting)
        return marks

    def _sit(self, cells: dict[int, str], files: dict[str, bytes], sitting: Sitting) -> Marks:
        sit(self._launcher, cells, files, self._marker.questions, sitting)
        with self._judging:
            return self._marker.mark(sitting, cells)


def _require_usable(launcher: Launcher) -> None:
    """A confinement that breaks right answers must stop the run, not hand out zeros."""
    questions = {"trial": Question("trial", pickle.dumps([Case().scripts]))}
    with closing(Sitting()) as sitting:
        sit(launcher, {1: _TRIAL}, {}, questions, sitting)
        if "trial" not in sitting.attempts or sitting.errors or sitting.left_out:
            causes = [*sitting.errors.values(), *sitting.left_out.values(), "no answer came back"]
            raise NoSandbox(
                f"a trial notebook failed in the sandbox ({causes[0]}). When root grades, Python "
                "and its libraries must be readable by every user."
            )
