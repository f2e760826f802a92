"""The autograder zip that a teacher uploads to Gradescope."""

import re
import sys
from collections.abc import Iterator
from importlib.metadata import requires, version
from pathlib import Path

import fekit
from fekit.course import COURSE_FILE, built_in_course
from fekit.course.cells import notebook_bytes
from fekit.datasets import FOLDER as DATASETS
from fekit.grading.assign.handout import zipped
from fekit.grading.assignment import Assignment

_SCRIPTS = Path(__file__).parent


def autograder_zip(assignment: Assignment) -> bytes:
    """It carries this copy of fekit, so that Gradescope marks exactly as `fekit grade` does."""
    return zipped(dict(_members(assignment)))


def _members(assignment: Assignment) -> Iterator[tuple[str, bytes]]:
    for name in ("setup.sh", "run_autograder"):
        script = (_SCRIPTS / name).read_text(encoding="utf-8")
        yield name, script.replace("@PYTHON@", "{}.{}".format(*sys.version_info)).encode()
    needed = [re.split(r"[^\w-]", line)[0] for line in requires("fekit") or [] if ";" not in line]
    pins = [f"{name}=={version(name)}\n" for name in needed if name != "jupyterlab"]
    yield "requirements.txt", "".join(pins).encode()
    for name, content in assignment.files().items():
        yield f"assignment/{name}", content
    # Its chapters are not needed for grading, and a notebook must not find their answers.
    course = built_in_course()
    yield f"fekit/built_in/{COURSE_FILE}", (course.folder / COURSE_FILE).read_bytes()
    for chapter in course.chapters:
        yield f"fekit/built_in/notebooks/{chapter.notebook.name}", notebook_bytes([])
    package = Path(fekit.__path__[0])
    for path in sorted(package.rglob("*.py")):
        yield f"fekit/{path.relative_to(package).as_posix()}", path.read_bytes()
    for path in sorted(path for path in DATASETS.rglob("*") if path.is_file()):
        yield f"fekit/built_in/datasets/{path.relative_to(DATASETS).as_posix()}", path.read_bytes()
