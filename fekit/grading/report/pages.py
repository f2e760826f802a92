"""The feedback page of each student and the report on the class. Both stand alone."""

import statistics
from collections import Counter
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from fekit.checking.cards import prose
from fekit.checking.verdict import LOOKS, Status
from fekit.grading.assignment import Assignment
from fekit.grading.batch import Marked
from fekit.grading.report.grade import Grade, number
from fekit.grading.report.matching import Filled

_MOST_BARS = 12
_MOST_MISTAKES = 15
_templates = Environment(
    loader=PackageLoader("fekit.grading.report"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(
    number=number,
    prose=lambda text: Markup(prose(text)),
    card=lambda verdict: Markup(verdict._repr_html_()),
)
_templates.globals.update(looks=LOOKS, Status=Status)


class Bar(NamedTuple):
    label: str
    students: int


def feedback_page(assignment: Assignment, marked: Marked, grade: Grade) -> str:
    """One student's verdicts, without any reference code."""
    page = _templates.get_template("feedback.html")
    return page.render(assignment=assignment, marks=marked.marks, file=marked.file, grade=grade)


def class_report(
    assignment: Assignment, grades: list[Grade], lists: dict[str, list[str]], filled: Filled | None
) -> str:
    """`lists` holds names under a heading, for the teacher to look through."""
    graded = [grade for grade in grades if not grade.problem]
    totals = [grade.total or 0 for grade in graded]
    statuses = {id_: Counter(one.outcomes[id_][0] for one in graded) for id_ in assignment.points}
    mistakes = Counter(
        (id_, diagnosis)
        for grade in graded
        for id_, (_, diagnosis) in grade.outcomes.items()
        if diagnosis
    )
    facts: dict[str, Any] = {"mean": None, "median": None}
    if totals:
        facts = {"mean": statistics.mean(totals), "median": statistics.median(totals)}
    return _templates.get_template("report.html").render(
        assignment=assignment,
        grades=grades,
        graded=len(graded),
        bars=_histogram(totals, assignment.maximum),
        statuses=statuses,
        mistakes=mistakes.most_common(_MOST_MISTAKES),
        lists=lists,
        filled=filled,
        **facts,
    )


def _histogram(totals: list[float], maximum: float) -> list[Bar]:
    """A bar for each possible score if they are few, or else for each tenth of the maximum."""
    if maximum <= _MOST_BARS and all(float(total).is_integer() for total in (*totals, maximum)):
        return [Bar(str(score), totals.count(score)) for score in range(int(maximum) + 1)]
    tenths = Counter(int(round(10 * total / maximum, 6)) for total in totals)
    labels = [f"{number(maximum * n / 10, 2)}{'+' if n < 10 else ''}" for n in range(11)]
    return [Bar(label, tenths[n]) for n, label in enumerate(labels)]
