"""Filling in the teacher's own Canvas gradebook or Moodle worksheet."""

import csv
import io

import pytest

from fekit.errors import FekitError
from fekit.grading.report.grade import Grade
from fekit.grading.report.gradebook import read_gradebook
from fekit.grading.report.matching import fill

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework 1 (8),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,20.00,(read only)
"Díaz, José",11,00123,jd1@example.edu,A,4.50,,90.00
"Lee, Ann",12,00456,al2,A,3.00,17.00,60.00
"Roy, Bo",13,00789,br3,A,,,
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 11,José Díaz,jd1@example.edu,Submitted for grading,,20.00,Yes,"Monday, 9:00",-,
Participant 12,Ann Lee,al2@example.edu,Submitted for grading,17.00,20.00,Yes,"Monday, 9:05",-,
Participant 13,Bo Roy,br3@example.edu,No submission,,20.00,Yes,-,-,
"""
GERMAN = (
    "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Zuletzt,F\n"
    + MOODLE.partition("\n")[2].replace("Participant ", "Teilnehmer/in")
)


def scored(student, total, site="", site_id=""):
    return Grade(student, site, site_id, scores={"hw.a": total})


def filled(tmp_path, content, grades, column=None, name="homework1"):
    path = tmp_path / "book.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    book = read_gradebook(path, column, name, 10)
    lists = fill(book, grades, 10).lists
    return book.to_bytes(), {heading.split()[0].strip(":"): who for heading, who in lists.items()}


def table(content, encoding="utf-8", delimiter=","):
    return list(csv.reader(io.StringIO(content.decode(encoding), newline=""), delimiter=delimiter))


def through_excel(text, encoding):
    out = io.StringIO()
    rows = [[cell.replace(".00", ",00").replace("4.5", "4,5") for cell in row] for row in text]
    csv.writer(out, delimiter=";").writerows([*rows, [""] * len(rows[0])])
    return out.getvalue().encode(encoding)


@pytest.mark.parametrize("encoding", [None, "utf-8-sig", "cp1252"])
@pytest.mark.parametrize(
    ("text", "site", "cell"),
    [(CANVAS, "Canvas", (3, 6)), (MOODLE, "Moodle", (1, 4)), (GERMAN, "Moodle", (1, 4))],
    ids=["canvas", "moodle", "translated"],
)
def test_only_earned_grades_change(tmp_path, text, site, cell, encoding):
    content = through_excel(table(text.encode()), encoding) if encoding else text.encode()
    form = (encoding, ";") if encoding else ()
    grades = [
        scored("jose", 7.25, site, "011"),
        Grade("ann", site, "12", problem="the file is empty"),
        scored("Bo Roy", 10, site, "99"),
    ]
    result, lists = filled(tmp_path, content, grades)
    expected = [row for row in table(content, *form) if any(row)]
    expected[cell[0]][cell[1]] = "14,5" if encoding else "14.5"
    assert table(result, *form) == expected
    assert result[:3] == content[:3]
    assert lists["Unmatched"] == ["Bo Roy"], "a namesake with another id is someone else"
    assert "Roy" in lists["Missing"][0] and "Lee" in lists["Not"][0]


@pytest.mark.parametrize("stem", ["123", "00123", "JD1", "diazjose", "Jose_Diaz", "José Díaz"])
def test_plain_files_match_by_number_login_or_name(tmp_path, stem):
    assert table(filled(tmp_path, CANVAS, [scored(stem, 5)])[0])[3][6] == "10"


def test_doubtful_matches_are_listed_and_not_written(tmp_path):
    twins = CANVAS.replace("Roy, Bo", "Lee, Ann")
    result, lists = filled(tmp_path, twins, [scored("Ann Lee", 5)])
    assert table(result) == table(twins.encode()) and "several rows" in lists["Unmatched"][0]
    result, lists = filled(tmp_path, CANVAS, [scored("jd1", 5), scored("123", 6)])
    assert table(result) == table(CANVAS.encode()) and "jd1, 123" in lists["Unmatched"][0]


def test_a_replaced_grade_is_listed_and_an_excuse_is_kept(tmp_path):
    excused = CANVAS.replace("4.50,,", "4.50,EX,")
    result, lists = filled(tmp_path, excused, [scored("jd1", 5), scored("al2", 0)])
    assert [row[6] for row in table(result)[3:5]] == ["EX", "0"]
    assert lists["Earlier"] == ["Lee, Ann (17.00 is now 0)"]


def test_the_column_is_named_when_it_is_in_doubt(tmp_path):
    with pytest.raises(FekitError, match=r"--column: 'Quiz \(7\)', 'Homework 1 \(8\)'"):
        filled(tmp_path, CANVAS, [], name="scaling")
    assert table(filled(tmp_path, CANVAS, [scored("br3", 10)], column="quiz")[0])[5][5] == "5"
    with pytest.raises(FekitError, match="read only"):
        filled(tmp_path, CANVAS, [], column="Current Score")


def test_a_gradebook_with_no_assignment_gets_a_column(tmp_path):
    result, _ = filled(tmp_path, "Student,ID,Section\nPoints Possible\nAnn,1,A", [scored("1", 4)])
    assert [row[3] for row in table(result)] == ["homework1", "10", "4"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,score\nann,1\n", "neither a Canvas"),
        ("", "neither a Canvas"),
        (CANVAS.encode("utf-16"), "Save it as CSV UTF-8"),
        (CANVAS + "Cy,14,,,A,,,,extra\n", "more cells"),
        (MOODLE.replace("20.00", "Pass"), "grade type"),
    ],
)
def test_other_files_are_refused(tmp_path, content, cause):
    with pytest.raises(FekitError, match=cause):
        filled(tmp_path, content, [])
