"""From a folder or a zip to each student's notebooks. Nothing is run."""

import io
import zipfile

import pytest

from fekit.errors import FekitError
from fekit.grading.intake import files
from fekit.grading.intake.hand_in import candidates
from fekit.grading.intake.submissions import find_submissions
from fekit.grading.report.pages import page_names
from tests.grading.homework import RIGHT, notebook, write_files, write_zip

LAYOUTS = {
    "plain": (["ann.ipynb", "bo.IPYNB", "bo.pdf", "cy.v2.ipynb"], ["ann", "bo", "cy.v2"]),
    "wrapped": (["week 1/all/ann.ipynb", "week 1/all/bo.ipynb"], ["ann", "bo"]),
    "folders": (["ann/hw.ipynb", "bo/deep/hw.ipynb"], ["ann", "bo"]),
    "one_folder": (["ann/hw.ipynb", "ann/hw-Copy1.ipynb", "ann/data/x.csv"], ["ann"]),
    "clutter": (
        ["a.ipynb", "__MACOSX/._a.ipynb", ".ipynb_checkpoints/a-checkpoint.ipynb", ".DS_Store"],
        ["a"],
    ),
    "canvas": (
        ["leeann_11_901_hw_1_2.ipynb", "leeann_LATE_11_905_hw-1.ipynb", "o_neil_12_902_h.ipynb"],
        ["leeann", "o_neil"],
    ),
    "namesakes": (["li_1_91_hw.ipynb", "li_2_92_hw.ipynb"], ["li (1)", "li (2)"]),
    "anonymous": (["anon_x7Qa_91_h.ipynb", "LATE_anon_5_92_h.ipynb"], ["anon_5", "anon_x7Qa"]),
    "not_canvas": (["h_25_1_ann.ipynb", "h_25_1_bo.ipynb"], ["h_25_1_ann", "h_25_1_bo"]),
    "dated": (["ann_25_1_h.ipynb", "bo_25_1_h.ipynb"], ["ann_25_1_h", "bo_25_1_h"]),
    "dated_in_folders": (["ann/h_25_1_x.ipynb", "bo/h_25_1_x.ipynb"], ["ann", "bo"]),
    "wrapped_canvas": (["submissions/li_1_91_hw.ipynb"], ["li"]),
    "moodle": (
        [
            "Jose\u0301 Díaz_7_assignsubmission_file/hw.ipynb",
            "Ann Lee_8_assignsubmission_file_/hw.ipynb",
            "Ann Lee_8_assignsubmission_onlinetext_/onlinetext.html",
            "Bo_9_assignsubmission_file_hw_1_2_x.ipynb",
        ],
        ["Ann Lee", "Bo", "José Díaz"],
    ),
}


def opened(source):
    with find_submissions(source) as found:
        return {one.student: candidates(one, ["centre"]) for one in found}


@pytest.mark.parametrize("write", [write_files, write_zip])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_students_are_found(tmp_path, layout, write):
    names, students = LAYOUTS[layout]
    source = tmp_path / ("class.zip" if write is write_zip else "class")
    found = opened(write(source, dict.fromkeys(names, RIGHT)))
    assert list(found) == students
    assert all(options[0].cells for options in found.values())


def test_canvas_files_are_tried_on_time_first_then_latest_first(tmp_path):
    names = ["li_1_90_a.ipynb", "li_LATE_1_99_b.ipynb", "li_1_95_c.ipynb"]
    options = opened(write_files(tmp_path, dict.fromkeys(names, RIGHT)))["li"]
    assert [(one.name[0], one.late) for one in options] == [("c", 0), ("a", 0), ("b", 1)]


def test_a_single_notebook_and_an_empty_folder(tmp_path):
    write_files(tmp_path, {"ann/hw.ipynb": RIGHT})
    (tmp_path / "bo").mkdir()
    assert list(opened(tmp_path / "ann/hw.ipynb")) == ["hw"]
    assert opened(tmp_path)["bo"][0].problem == "no file was handed in"


def test_a_students_own_zip_is_opened_and_a_bad_one_costs_only_them(tmp_path):
    good = write_zip(io.BytesIO(), {"w/hw.ipynb": RIGHT, "w/x.py": "", "w/y.ipynb": notebook("1")})
    bad = write_zip(io.BytesIO(), {"../hw.ipynb": RIGHT})
    found = opened(write_files(tmp_path, {"a.zip": good.getvalue(), "b.zip": bad.getvalue()}))
    assert found["a"][0].cells and "x.py" in found["a"][0].files
    assert found["a"][1].problem == "it defines none of the answers"
    assert "leads out" in found["b"][0].problem


def test_a_folder_of_many_students_is_not_taken_for_one(tmp_path):
    write_files(tmp_path, {f"{group}/{n}.ipynb": RIGHT for group in "ab" for n in range(11)})
    assert "more than 10 notebooks" in opened(tmp_path)["a"][0].problem


@pytest.mark.parametrize("name", ["../x.ipynb", "/x.ipynb", "a/../../x", "..\\x", "C:\\x.ipynb"])
def test_an_escaping_zip_is_refused(tmp_path, name):
    with pytest.raises(FekitError, match="leads out"):
        opened(write_zip(tmp_path / "class.zip", {"ann.ipynb": RIGHT, name: RIGHT}))


def test_sizes_are_refused_before_anything_is_unpacked(tmp_path):
    def declaring(size):
        with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
            archive.writestr("ann.ipynb", RIGHT)
            archive.getinfo("ann.ipynb").file_size = size
        return tmp_path / "class.zip"

    with pytest.raises(FekitError, match="more than 2048 MB"):
        opened(declaring(files.LARGEST_ZIP + 1))
    assert "larger than 128 MB" in opened(declaring(files.LARGEST_FILE + 1))["ann"][0].problem
    assert "damaged" in opened(declaring(10))["ann"][0].problem


def test_what_is_not_a_class_is_refused(tmp_path):
    with pytest.raises(FekitError, match="holds no submissions"):
        opened(tmp_path)
    with pytest.raises(FekitError, match="does not exist"):
        opened(tmp_path / "nowhere")
    with pytest.raises(FekitError, match="not a whole zip"):
        opened(write_files(tmp_path, {"class.zip": "PK"}) / "class.zip")


def test_feedback_pages_have_safe_and_distinct_names():
    names = page_names(["Ann", "ann", "../x", "", "con", "名" * 300])
    assert names[:5] == [f"feedback/{n}.html" for n in ("Ann", "ann~2", "x", "student", "con_")]
    assert len(names[5].encode()) < 255
