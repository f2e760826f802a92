"""Grade one homework with fekit and with nbgrader, and compare submissions per second.

    python benchmarks/grading.py

nbgrader is installed into a temporary environment, unless --nbgrader names its program. Its
kernels run in this Python, so both graders import the same libraries. It grades one submission
after another at a steady rate, so it is given fewer of them. Two students in five make a slip of
their own, which no known mistake explains, and every notebook draws a figure to a PNG. The check
cells run `fekit.check` under fekit, and nbgrader puts its own tests in their place.
"""

import argparse
import copy
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import nbformat
import psutil
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from fekit.course import built_in_course

NBGRADER = "nbgrader==0.9.6"
TARGET = 35
SETUP = """\
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.api as sm
from sklearn.preprocessing import RobustScaler, StandardScaler

import fekit

houses = fekit.load("ames")[["Neighborhood", "GrLivArea"]]
sns.histplot(houses, x="GrLivArea", bins=20)
plt.title("Living area")
plt.savefig("areas.png")
plt.close()
houses.describe()
"""
# nbgrader's hidden test for each exercise, where fekit tries five generated inputs.
TESTS = {
    "scaling.rescale": "assert np.allclose(rescale(pd.Series([5, 6, 9]), -1, 1), [-1, -0.5, 1])",
    "scaling.standardize": (
        "areas = houses[['GrLivArea']]\nassert np.allclose(standardize(areas, areas).mean(), 0)"
    ),
    "scaling.unit_rows": "assert np.allclose(unit_rows(pd.DataFrame([[3, 4]])), [[0.6, 0.8]])",
    "scaling.within_groups": "assert abs(local_size(houses, houses).mean()) < 1e-6",
    "scaling.sturdy": "assert sturdy_scaler().fit_transform([[1], [2], [99]])[1, 0] == 0",
}


class Timing(NamedTuple):
    submissions: int
    seconds: float
    peak_megabytes: float

    @property
    def each(self) -> float:
        return self.seconds / self.submissions


def homework() -> NotebookNode:
    """The worked answers, with the cell metadata that nbgrader needs and fekit ignores."""
    cells = [new_code_cell(SETUP)]
    for number, (exercise_id, test) in enumerate(TESTS.items()):
        exercise = built_in_course().exercise(exercise_id)
        check = f'fekit.check("{exercise_id}", {exercise.name})'
        hidden = f"### BEGIN HIDDEN TESTS\n{test}\n### END HIDDEN TESTS"
        cells.append(_cell(exercise.worked_answer, f"answer{number}", solution=True))
        cells.append(_cell(hidden, f"test{number}", grade=True, locked=True, points=1))
        cells[-1].metadata["check"] = check
    kernel = {"name": "benchmark", "display_name": "benchmark", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def _cell(source: str, grade_id: str, **marks: object) -> NotebookNode:
    plain = {"grade": False, "solution": False, "locked": False, "task": False}
    metadata = {"nbgrader": {**plain, **marks, "grade_id": grade_id, "schema_version": 3}}
    return new_code_cell(source, metadata=metadata)


def slip(student: int) -> int | None:
    """Which answer this student gets wrong, if any. Each answer takes its turn."""
    return student // 5 % len(TESTS) if student % 5 in (1, 3) else None


def own_version(answer: str, student: int, is_wrong: bool) -> str:
    """No two alike, even if only in their rounding, so that no verdict on a table is reused."""
    head, _, result = answer.rpartition("return ")
    if "Scaler" in result:
        options = f"quantile_range=(25, {75 + student / 1e4}), with_centering={not is_wrong}"
        return f"{head}return RobustScaler({options})"
    shift = 0.1 + student / 1e3 if is_wrong else student / 1e12
    return f"{head}return ({result}) + {shift!r}"


def hand_in(handout: NotebookNode, folder: Path, count: int) -> None:
    for student in range(count):
        notebook = nbformat.from_dict(handout)
        answers = [c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("solution")]
        for number, cell in enumerate(answers):
            cell.source = own_version(cell.source, student, is_wrong=number == slip(student))
        path = folder / f"student{student:04}" / "hw" / "hw.ipynb"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(notebook), encoding="utf-8")


def timed(command: list[object], count: int, folder: Path) -> Timing:
    """Wall time from the command's start to its end, and the peak memory of all its processes."""
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(list(map(str, command)), cwd=folder, stdout=log, stderr=log)
        while True:
            with suppress(psutil.TimeoutExpired):
                code = process.wait(timeout=1)
                break
            peak = max(peak, sum(map(_memory, [process, *process.children(recursive=True)])))
        seconds = time.perf_counter() - started
        if code:
            log.seek(0)
            sys.exit(log.read().decode(errors="replace"))
    return Timing(count, seconds, peak / 2**20)


def _memory(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return process.memory_full_info().pss
    return 0


def time_nbgrader(program: Path, folder: Path, count: int) -> tuple[Timing, NotebookNode]:
    """Also returns the handout as nbgrader releases it, for both graders' students to fill in."""
    kernel = ["-m", "ipykernel", "install", "--name", "benchmark", "--prefix", folder]
    timed([sys.executable, *kernel], 1, folder)
    os.environ["JUPYTER_PATH"] = str(folder / "share" / "jupyter")
    os.environ["PATH"] += os.pathsep + str(program.parent)  # nbgrader calls alembic by name
    (folder / "source" / "hw").mkdir(parents=True)
    source = homework()
    nbformat.write(source, folder / "source" / "hw" / "hw.ipynb")
    timed([program, "generate_assignment", "hw"], 1, folder)
    handout = nbformat.read(folder / "release" / "hw" / "hw.ipynb", as_version=4)
    for cell, original in zip(handout.cells, source.cells, strict=True):
        if cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = original.source
    hand_in(handout, folder / "submitted", count)
    timing = timed([program, "autograde", "hw"], count, folder)
    timed([program, "export"], 1, folder)
    _require_right_marks(folder / "grades.csv", "score", count)
    return timing, handout


def time_fekit(handout: NotebookNode, folder: Path, count: int) -> Timing:
    fekit = [sys.executable, "-m", "fekit"]
    timed([*fekit, "assign", *(f"{id_}=1" for id_ in TESTS), "--out", "homework"], 1, folder)
    handout = copy.deepcopy(handout)
    for cell in handout.cells:
        cell.source = cell.metadata.get("check", cell.source)
    hand_in(handout, folder / f"class{count}", count)
    grade = [*fekit, "grade", "homework", f"class{count}", "--out", f"out{count}"]
    timing = timed([*grade], count, folder)
    _require_right_marks(folder / f"out{count}" / "grades.csv", "total", count)
    return timing


def _require_right_marks(path: Path, column: str, count: int) -> None:
    with path.open(encoding="utf-8-sig", newline="") as table:
        totals = [float(row[column] or 0) for row in csv.DictReader(table)]
    if totals != [len(TESTS) - (slip(student) is not None) for student in range(count)]:
        sys.exit(f"The marks are not those that the class has earned: {totals}")


def install_nbgrader(folder: Path) -> Path:
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin" / "pip", "install", "--quiet", NBGRADER], check=True)
    return folder / "bin" / "nbgrader"


def report(name: str, timing: Timing, baseline: Timing) -> None:
    print(
        f"{name:<9}{timing.submissions:>12}{timing.seconds:>10.1f}{timing.each:>14.3f}"
        f"{timing.peak_megabytes:>10.0f}{baseline.each / timing.each:>16.1f}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--nbgrader", type=Path, metavar="PROGRAM")
    parser.add_argument("--nbgrader-size", type=int, default=10, metavar="N")
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 1000], metavar="N")
    args = parser.parse_args()
    this = psutil.Process()
    this.cpu_affinity(this.cpu_affinity()[:2])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        program = args.nbgrader.absolute() if args.nbgrader else install_nbgrader(folder / "venv")
        print(f"On {len(this.cpu_affinity())} cores. The target is {TARGET} times, at 100.")
        print("grader    submissions   seconds  seconds each   peak MB  times nbgrader")
        baseline, handout = time_nbgrader(program, folder, args.nbgrader_size)
        report("nbgrader", baseline, baseline)
        for size in args.sizes:
            report("fekit", time_fekit(handout, folder, size), baseline)


if __name__ == "__main__":
    main()
