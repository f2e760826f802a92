"""``fekit grade``: from a course site's download to grades, feedback and a report."""

import argparse
import math
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from fekit.errors import FekitError
from fekit.grading.limits import MB, Limits

if TYPE_CHECKING:
    from fekit.grading.report.results import Results


def register(subparsers: argparse._SubParsersAction) -> None:
    parser = subparsers.add_parser(
        "grade",
        help="grade students' notebooks",
        description="Grade notebooks in a sandbox. Run it again to resume, or to add late work.",
    )
    parser.add_argument("what", metavar="WHAT", help="a chapter's name or an assignment folder")
    parser.add_argument(
        "submissions", metavar="SUBMISSIONS", type=Path, help="a notebook, a folder or a zip"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="for the results")
    parser.add_argument(
        "--gradebook",
        type=Path,
        metavar="CSV",
        help="the course site's gradebook or grading worksheet, of which to fill in a copy",
    )
    parser.add_argument("--column", metavar="TITLE", help="the gradebook's column to fill in")
    parser.add_argument(
        "--layout",
        choices=["files", "folders", "sections", "single", "canvas"],
        help="needed only if fekit asks: a student for each notebook, one for each folder, several "
        "in each folder, one in all, or files named by Canvas",
    )
    parser.add_argument(
        "--time-limit",
        type=_at_least(float, 0.5),
        default=Limits.seconds,
        metavar="SECONDS",
        help="for one statement or one answer (default: %(default)s)",
    )
    parser.add_argument(
        "--memory-limit",
        type=_at_least(int, 256),
        default=Limits.memory // MB,
        metavar="MB",
        help="for one submission (default: %(default)s)",
    )
    parser.add_argument(
        "--jobs", type=_at_least(int, 1), metavar="N", help="notebooks at once (default: all cores)"
    )
    parser.add_argument(
        "--no-sandbox",
        action="store_true",
        help="let students' code do whatever you can, where the sandbox is not available",
    )
    parser.set_defaults(run=run)


def _at_least(kind: type, least: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= kind(text) < math.inf:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return kind(text)

    return number


def run(args: argparse.Namespace) -> None:
    from fekit.grading.execute.sandbox.launcher import Isolation, Launcher
    from fekit.grading.intake.download import Download
    from fekit.grading.output import Output

    if args.column and not args.gradebook:
        raise FekitError("--column names a column of the file given with --gradebook.")
    if args.out.resolve() == args.submissions.resolve():
        raise FekitError("--out must not be the submissions themselves. Name another folder.")
    output = Output(args.out)
    folder = Path(args.what) if Path(args.what, "assignment.json").exists() else None
    own_files = [path for path in (args.out, folder, args.gradebook) if path]
    hidden = [*own_files, args.submissions, Path.cwd(), Path.home()]
    limits = Limits(seconds=args.time_limit, memory=args.memory_limit * MB)
    isolation = Isolation.NONE if args.no_sandbox else Isolation.SANDBOX
    download = Download(args.submissions, ignored=own_files)
    with Launcher(isolation, limits, hidden) as launcher:
        # Imported only now, so that the launcher's own importing goes on beside it.
        from fekit.grading.assign.create import vet
        from fekit.grading.assignment import find_assignment
        from fekit.grading.batch import default_jobs
        from fekit.grading.intake.roster import Roster
        from fekit.grading.intake.students import Student, identify
        from fekit.grading.report.columns import choose_column
        from fekit.grading.report.gradebook import read_gradebook
        from fekit.grading.report.results import grade_class

        assignment = find_assignment(args.what)
        gradebook = args.gradebook and read_gradebook(args.gradebook)
        if gradebook:
            choose_column(gradebook, args.column, assignment.name, assignment.maximum)
        roster = gradebook.roster if gradebook else Roster()
        students: list[Student] = []
        found = identify(download.submissions(roster, args.layout), students, roster)
        submissions = [found[name] for name in sorted(found, key=str.casefold)]
        if assignment.private:  # the teacher may have edited them since
            vet(assignment)
        jobs = args.jobs or default_jobs(limits)
        results = grade_class(assignment, submissions, students, launcher, output, jobs, gradebook)
    _summarise(results, output.kept)


def _summarise(results: "Results", kept: dict[Path, Path]) -> None:
    ungraded = [grade for grade in results.grades if grade.problem]
    again = f" ({results.recalled} unchanged since an earlier run)" if results.recalled else ""
    lines = [f"Graded {len(results.grades) - len(ungraded)} of {len(results.grades)}{again}."]
    lines += [f"  {grade.student}: {grade.status}" for grade in ungraded]
    if results.filled:
        lines.append(results.filled.summary)
        for heading, names in results.filled.lists.items():
            lines.append(f"  {heading} ({len(names)}): {'; '.join(names)}")
    lines += [f"{label + ':':<11}{path}" for label, path in results.written.items()]
    for yours, new in kept.items():
        lines.append(f"Kept your edits in {yours}. The new version, without them, is {new.name}.")
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:  # a file's name could hold a terminal's control codes
        text = "".join(letter if letter.isprintable() else "?" for letter in line)
        print(text.encode(encoding, errors="replace").decode(encoding))
