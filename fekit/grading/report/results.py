"""Grade a class and write everything that the teacher gets."""

from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from tqdm import tqdm

from fekit.grading.assignment import Assignment
from fekit.grading.batch import Batch, Marked
from fekit.grading.intake.students import Student
from fekit.grading.intake.submissions import Submission
from fekit.grading.output import Output
from fekit.grading.report.grade import Grade
from fekit.grading.report.gradebook import Gradebook
from fekit.grading.report.grades_table import grades_csv
from fekit.grading.report.matching import Filled, fill
from fekit.grading.report.pages import class_report, feedback_page

_ERRORS_NOTED = 2
_OUTDATED = (
    "Marked by an earlier grader, and not run again because their work was not kept. Grade their "
    "download again, or remove a row with --forget STUDENT"
)
_EARLIER = (
    "An earlier upload counts, not the one in this download. If it should not, run this again "
    "with --forget STUDENT"
)


@dataclass
class Results:
    """`lists` holds names under a heading, for the teacher to look through."""

    grades: list[Grade] = field(default_factory=list)
    recalled: int = 0
    lists: dict[str, list[str]] = field(default_factory=dict)
    filled: Filled | None = None
    written: dict[str, Path] = field(default_factory=dict)


def grade_class(
    assignment: Assignment,
    batch: Batch,
    submissions: list[Submission],
    students: list[Student],
    output: Output,
    jobs: int,
) -> Results:
    """Mark each submission, and write its feedback page as soon as it is done."""
    results, by_name = Results(), {student.name: student for student in students}
    with (
        closing(batch.mark(submissions, jobs)) as stream,
        tqdm(stream, "Grading", len(submissions), unit=" students", mininterval=0.5) as progress,
    ):
        for marked in progress:
            student = by_name[marked.submission.student]
            grade = _grade(assignment, student, marked)
            page = output.publish(student.page, feedback_page(assignment, marked, grade))
            results.grades.append(replace(grade, page=page.relative_to(output.folder).as_posix()))
            results.recalled += marked.recalled
            for heading, applies in ((_OUTDATED, marked.outdated), (_EARLIER, marked.earlier)):
                if applies:
                    results.lists.setdefault(heading, []).append(student.name)
    results.grades.sort(key=lambda grade: (grade.student.casefold(), grade.student))
    results.lists = {heading: sorted(names) for heading, names in sorted(results.lists.items())}
    output.retire("feedback/*.html", {grade.page for grade in results.grades})
    return results


def write_reports(
    assignment: Assignment, results: Results, output: Output, gradebook: Gradebook | None
) -> None:
    """Write the files about the whole class, and add them to the `results`."""
    grades, written = results.grades, results.written
    written["Grades"] = output.publish("grades.csv", grades_csv(assignment, grades))
    if gradebook:
        results.filled = fill(gradebook, grades, assignment.maximum)
        written["To upload"] = output.publish("gradebook.csv", gradebook.to_bytes())
    report = class_report(assignment, grades, results.lists, results.filled)
    written["Report"] = output.publish("report.html", report)
    written["Feedback"] = output.folder / "feedback"


def _grade(assignment: Assignment, student: Student, marked: Marked) -> Grade:
    marks = marked.marks
    notes = marks.notes + marks.errors[:_ERRORS_NOTED]
    if (more := len(marks.errors) - _ERRORS_NOTED) > 0:
        notes.append(f"({more} more on the feedback page.)")
    return Grade(
        student.name,
        student.site,
        student.site_id,
        marked.late,
        marks.problem,
        " ".join(note if note.endswith((".", ".)")) else f"{note}." for note in notes),
        marks.scores(assignment.points),
        {id_: (verdict.status, verdict.diagnosis) for id_, verdict in marks.verdicts.items()},
        handed_in_as=student.handed_in_as[0],
    )
