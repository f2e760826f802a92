"""Grade a class and write everything that the teacher gets."""

from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from tqdm import tqdm

from fekit.grading.assignment import Assignment
from fekit.grading.batch import Batch, Marked
from fekit.grading.execute.sandbox.launcher import Launcher
from fekit.grading.intake.students import Student
from fekit.grading.intake.submissions import Submission
from fekit.grading.output import Output
from fekit.grading.report.grade import Grade
from fekit.grading.report.gradebook import Gradebook
from fekit.grading.report.grades_table import grades_csv
from fekit.grading.report.matching import Filled, fill
from fekit.grading.report.pages import class_report, feedback_page

_ERRORS_NOTED = 2


@dataclass(frozen=True)
class Results:
    grades: list[Grade]
    recalled: int
    filled: Filled | None
    written: dict[str, Path]


def grade_class(
    assignment: Assignment,
    submissions: list[Submission],
    students: list[Student],
    launcher: Launcher,
    output: Output,
    jobs: int,
    gradebook: Gradebook | None = None,
) -> Results:
    batch = Batch(assignment, launcher, output)
    by_name = {student.name: student for student in students}
    by_submission, recalled = {}, 0
    with (
        closing(batch.mark(submissions, jobs)) as stream,
        tqdm(stream, "Grading", len(submissions), unit=" students", mininterval=0.5) as progress,
    ):
        for marked in progress:
            recalled += marked.recalled
            grade, key = _grade(assignment, marked), id(marked.submission)
            student = by_name[grade.student]
            grade = replace(grade, handed_in_as=student.handed_in_as[0])
            page = output.write(student.page, feedback_page(assignment, marked, grade))
            by_submission[key] = replace(grade, page=page.relative_to(output.folder).as_posix())
    grades = [by_submission[id(submission)] for submission in submissions]
    written = {"Grades": output.write("grades.csv", grades_csv(assignment, grades))}
    filled = None
    if gradebook:
        filled = fill(gradebook, grades, assignment.maximum)
        written["To upload"] = output.write("gradebook.csv", gradebook.to_bytes())
    written["Report"] = output.write("report.html", class_report(assignment, grades, filled))
    written["Feedback"] = output.folder / "feedback"
    return Results(grades, recalled, filled, written)


def _grade(assignment: Assignment, marked: Marked) -> Grade:
    submission, marks = marked.submission, marked.marks
    notes = marks.notes + marks.errors[:_ERRORS_NOTED]
    if (more := len(marks.errors) - _ERRORS_NOTED) > 0:
        notes.append(f"({more} more on the feedback page.)")
    return Grade(
        submission.student,
        submission.site,
        submission.site_id,
        marked.late,
        marks.problem,
        " ".join(note if note.endswith((".", ".)")) else f"{note}." for note in notes),
        marks.scores(assignment.points),
        {id_: (verdict.status, verdict.diagnosis) for id_, verdict in marks.verdicts.items()},
    )
