"""Gradescope's autograder: the zip to upload, and the program that runs inside it."""

import io
import json
import os
import re
import sys
import zipfile
from collections.abc import Iterator
from importlib.metadata import requires, version
from pathlib import Path
from typing import Any

import fekit
from fekit.datasets import FOLDER as DATASETS
from fekit.errors import FekitError
from fekit.grading.assignment import MANIFEST, PRIVATE, Assignment, read_assignment
from fekit.grading.batch import Batch
from fekit.grading.execute.sandbox.launcher import Isolation, Launcher, NoSandbox
from fekit.grading.intake.files import in_folder
from fekit.grading.intake.submissions import Submission, Upload
from fekit.grading.limits import Limits
from fekit.grading.marks import Marks

_SCRIPTS = Path(__file__).parent
_LIMITS = Limits(stops=4)  # so that a notebook full of endless loops fits the default ten minutes


def autograder_zip(assignment: Assignment) -> bytes:
    """It carries this copy of fekit, so that Gradescope marks exactly as `fekit grade` does."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in _members(assignment):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, so that the permissions count
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _members(assignment: Assignment) -> Iterator[tuple[str, bytes]]:
    for name in ("setup.sh", "run_autograder"):
        script = (_SCRIPTS / name).read_text(encoding="utf-8")
        yield name, script.replace("@PYTHON@", "{}.{}".format(*sys.version_info)).encode()
    needed = [re.split(r"[^\w-]", line)[0] for line in requires("fekit") or [] if ";" not in line]
    pins = [f"{name}=={version(name)}\n" for name in needed if name != "jupyterlab"]
    yield "requirements.txt", "".join(pins).encode()
    yield f"assignment/{MANIFEST}", assignment.manifest().encode()
    for name, source in assignment.private.items():
        yield f"assignment/{PRIVATE}/{name}", source
    package = Path(fekit.__path__[0])
    for path in sorted(package.rglob("*.py")):
        yield f"fekit/{path.relative_to(package).as_posix()}", path.read_bytes()
    for path in sorted(path for path in DATASETS.rglob("*") if path.is_file()):
        yield f"fekit/course/datasets/{path.relative_to(DATASETS).as_posix()}", path.read_bytes()


def run_autograder(root: Path) -> None:
    """Grade `root`/submission into `root`/results/results.json."""
    assignment = read_assignment(root / "source" / "assignment")
    files = in_folder(root / "submission", set())
    submission = Submission("student", uploads=[Upload(file) for file in files if file.opener])
    try:
        marks = _mark(assignment, submission, Isolation.SANDBOX)
    except NoSandbox:
        if os.getuid() != 0:
            raise
        # The container holds one student, and only root can read its secrets.
        marks = _mark(assignment, submission, Isolation.NOBODY)
    (root / "results" / "results.json").write_text(json.dumps(_results(assignment, marks)))


def _mark(assignment: Assignment, submission: Submission, isolation: Isolation) -> Marks:
    with Launcher(isolation, _LIMITS) as launcher:
        (marked,) = Batch(assignment, launcher, store=None).mark([submission], jobs=1)
    return marked.marks


def _results(assignment: Assignment, marks: Marks) -> dict[str, Any]:
    if marks.problem:
        return {"output": f"This could not be graded: {marks.problem}.", "tests": []}
    scores = marks.scores(assignment.points)
    tests = [
        {
            "name": id_,
            "score": scores[id_],
            "max_score": assignment.points[id_],
            "status": "passed" if verdict.passed else "failed",
            "output": verdict.message,
            "output_format": "text",
            # Shown at once, the grading inputs could be answered by rote in the next upload.
            "visibility": "after_published",
        }
        for id_, verdict in marks.verdicts.items()
    ]
    # Not the errors' text, which a notebook could fill with those same inputs.
    places = [error.partition(":")[0] + " there was an error." for error in marks.errors]
    output = "\n".join(["Your notebook was run.", *marks.notes, *places])
    return {"output": output, "output_format": "text", "tests": tests}


if __name__ == "__main__":
    try:
        run_autograder(Path(sys.argv[1]))
    except FekitError as error:
        sys.exit(f"fekit: {error}")
