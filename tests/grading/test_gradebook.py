"""Filling in the teacher's own gradebook or worksheet."""

import csv
import io
import re

import pytest

from fekit.errors import FekitError
from fekit.grading.report.columns import choose_column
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
    book = read_gradebook(path)
    choose_column(book, column, name, 10)
    lists = fill(book, grades, 10).lists
    return book.to_bytes(), {heading.split()[0].strip(":,"): who for heading, who in lists.items()}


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
    assert table(result, *(("utf-8-sig", ";") if encoding else ())) == expected
    assert result.startswith(b"\xef\xbb\xbf") == bool(encoding)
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
        (b"PK\x03\x04\x14\x00", "Save it as CSV UTF-8"),
        (CANVAS + "Cy,14,,,A,,,,extra\n", "more cells"),
        (MOODLE.replace("20.00", "Pass"), "grade type"),
    ],
)
def test_other_files_are_refused(tmp_path, content, cause):
    with pytest.raises(FekitError, match=cause):
        filled(tmp_path, content, [])


@pytest.mark.parametrize("label", ["    Points Possible", "Points Possible", "    Mögliche Punkte"])
def test_points_possible_count_wherever_sorting_has_put_them(tmp_path, label):
    header, posting, points, *people = CANVAS.replace("    Points Possible", label).splitlines()
    average = "Average,,,,,4,17,"
    shuffled = "\n".join([header, people[0], points, *people[1:], average, posting])
    result, _ = filled(tmp_path, shuffled, [scored("br3", 5)])
    expected = [header, posting, points, *people[:2], '"Roy, Bo",13,00789,br3,A,,10,', average]
    assert result.decode().splitlines() == expected


def test_the_summary_says_when_the_points_possible_are_unknown(tmp_path):
    (tmp_path / "book.csv").write_text("Student,ID,Section,hw (1)\nAnn,1,A,")
    book = read_gradebook(tmp_path / "book.csv")
    choose_column(book, None, "hw", 10)
    assert "out of 10, since it gives no points possible" in fill(book, [], 10).summary


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (CANVAS, 0, 1),
        (CANVAS, 4, 1),
        (CANVAS, 6, 4),
        (MOODLE, 0, 3),
        (MOODLE, 1, 2),
        (MOODLE, 4, 8),
    ],
)
def test_moved_columns_are_refused_with_their_order(tmp_path, text, old, new):
    rows, out = table(text.encode()), io.StringIO()
    for row in rows:
        row.insert(new, row.pop(old))
    csv.writer(out).writerows(rows)
    with pytest.raises(FekitError, match="have been moved.* order: (Student, ID|Identifier|Grade)"):
        filled(tmp_path, out.getvalue(), [])


def cells(result, column):
    return [row[column] for row in table(result, "utf-8-sig")[1:]]


@pytest.mark.parametrize(
    ("name", "title"),
    [("time", "Time series quiz"), ("homework11", "Homework 1.1"), ("homework1", "Homework 1.1")],
)
@pytest.mark.parametrize("other", ["Quiz (7)", "Notes"])
def test_a_loose_match_never_overwrites_grades(tmp_path, name, title, other):
    book = CANVAS.replace("Homework 1", title).replace("Quiz (7)", other)
    with pytest.raises(FekitError, match="--column") as refusal:
        filled(tmp_path, book, [scored("al2", 5)], name=name)
    advised = re.search(r"'([^']*\(8\))'", str(refusal.value))[1]
    assert cells(filled(tmp_path, book, [scored("al2", 5)], advised, name)[0], 6)[3] == "10"


def test_a_loose_match_fills_an_empty_column(tmp_path):
    book = CANVAS.replace("Homework 1", "Week 3: time").replace("17.00", "")
    assert cells(filled(tmp_path, book, [scored("al2", 5)], name="time")[0], 6)[3] == "10"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_tabs_and_old_encodings_come_back_as_canvas_imports_them(tmp_path, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(table(CANVAS.encode()))
    result, _ = filled(tmp_path, text.getvalue().encode(encoding), [scored("José Díaz", 5)])
    assert table(result, "utf-8-sig") == table(CANVAS.replace("4.50,,", "4.50,10,").encode())


@pytest.mark.parametrize("title", ["Group", "Gruppe"])
def test_a_moodle_group_is_graded_by_membership_and_not_by_its_id(tmp_path, title):
    book = f"Identifier,Full name,Status,{title},Grade,Maximum grade,Grade can be changed\n"
    people = ["1,Ann Lee,x,Red", "2,Bo Kim,x,Blue", "3,Cy Ode,x,Red", "4,Di,x,Default group"]
    book += "".join(f"Participant {person},,10,Yes\n" for person in people)
    groups = [("Red", 7, "2"), ("Blue", 3, "3"), ("Default group", 5, "")]
    result, lists = filled(tmp_path, book, [scored(n, t, "Moodle", id_) for n, t, id_ in groups])
    assert cells(result, 4) == ["7", "3", "7", "5"]
    assert list(lists) == ["Groups"] and lists["Groups"][0] == "Red (Ann Lee, Cy Ode)"


@pytest.mark.parametrize(
    ("text", "grade"),
    [(MOODLE, scored("Red", 5, "Moodle", "13")), (CANVAS, scored("leeann", 5, "Canvas", "13"))],
)
def test_an_id_that_is_someone_elses_is_not_trusted(tmp_path, text, grade):
    result, lists = filled(tmp_path, text, [grade])
    assert table(result) == table(text.encode()) and "Roy" in lists["Unmatched"][0]


def test_causes_are_named(tmp_path):
    book = CANVAS + '"Student, Test",99,,,A,,,\n'
    _, lists = filled(tmp_path, book, [scored("anon_x7", 5, "Canvas", "x7")])
    assert set(lists) == {"Anonymous", "Unknown", "Test"}
    result, lists = filled(tmp_path, CANVAS, [scored("team_2", 5, "Canvas", "13")])
    assert cells(result, 6)[4] == "10" and lists["Group"] == ["team_2 (Roy, Bo)"]
    nameless = [scored("13", 5, "Canvas", "13")]
    assert "Group" in filled(tmp_path, CANVAS, nameless)[1]
    assert "Group" not in filled(tmp_path, CANVAS.replace("Roy, Bo", "王, 伟"), nameless)[1]
    for text, no in ((MOODLE, "No"), (GERMAN, "Nein")):
        locked = text.replace("Yes,-", f"{no},-")
        result, lists = filled(tmp_path, locked, [scored("Bo Roy", 5, "Moodle", "13")])
        assert table(result) == table(locked.encode()) and lists["Locked"] == ["Bo Roy"]


def test_an_anonymous_worksheet_is_matched_by_id(tmp_path):
    book = "Identifier,Status,Grade,Maximum grade\nParticipant 7,Sent,,10\nParticipant 8,None,,10\n"
    result, lists = filled(tmp_path, book, [scored("Participant", 5, "Moodle", "7")])
    assert cells(result, 2) == ["5", ""] and lists == {"Missing": ["Participant 8"]}


@pytest.mark.parametrize(
    ("book", "grade", "column", "expected"),
    [
        (
            "Last Name,First Name,Username,Student ID,Quiz [Total Pts: 5 Score] |7,"
            "Homework 1 [Total Pts: 20 Score] |8\nLee,Ann,a_lee,1,3,Needs Grading\nLee,Ann,al,2,4,",
            scored("Ann Lee", 5, "Blackboard", "a_lee"),
            5,
            ["10", ""],
        ),
        (
            "OrgDefinedId,Last Name,First Name,Homework 1 Points Grade <Numeric MaxPoints:20>,"
            "End-of-Line Indicator\n#77,Kim,Bo,,#\n#78,Lee,Ann,,#",
            scored("Ann Lee", 5, "Brightspace", "77"),
            3,
            ["", "10"],
        ),
        (
            "Last Name,First Name,Email Address,Quiz,Homework 1\nDate,,,,\nPoints,,,5,20\n"
            "Lee,Ann,al@example.edu,3,",
            scored("Ann Lee", 5),
            4,
            ["", "20", "10"],
        ),
        (
            "assignment_name,github_username,roster_identifier,points_awarded,points_available,"
            "group_name\nhw,a,Ann,0,0,Red Team\nhw,b,Bo,0,0,Blue\nhw,c,Cy,0,0,Red Team",
            scored("red-team", 5, "GitHub Classroom", "red-team"),
            3,
            ["5", "0", "5"],
        ),
    ],
    ids=["blackboard", "brightspace", "google", "github"],
)
def test_other_sites_gradebooks(tmp_path, book, grade, column, expected):
    assert cells(filled(tmp_path, book, [grade])[0], column) == expected


@pytest.mark.parametrize(
    ("stem", "found"),
    [
        ("hw_1_00456_al2", True),
        ("Lee_Ann_homework_final", True),
        ("Anything - Ann Lee", True),
        ("Mary Ann Lee", False),
        ("hw_12", False),
        ("homework(12)", False),
    ],
)
def test_a_name_among_other_words(tmp_path, stem, found):
    result, _ = filled(tmp_path, CANVAS, [scored(stem, 5)])
    assert cells(result, 6)[2:] == ["", "10" if found else "17.00", ""]
