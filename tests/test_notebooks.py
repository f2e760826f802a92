"""The stored notebooks agree with their sources and have the shape of a chapter."""

import re
from urllib.parse import unquote

import nbformat
import pytest

from fekit.checking.catalogue import chapter_exercises
from fekit.checking.worked import Solutions
from fekit.course_files import COURSE_ROOT, chapters
from tools.review import problems
from tools.sources import built_path, derive_exercises, read_source, source_files

each_source = pytest.mark.parametrize(
    "source", source_files(), ids=lambda path: f"{path.parts[-3]}-{path.stem}"
)
each_chapter = pytest.mark.parametrize("chapter", chapters(), ids=lambda chapter: chapter.stem)


def stored(path):
    return nbformat.read(path, as_version=4)


def content(notebook):
    return [(cell.id, cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]


@each_source
def test_notebook_matches_its_source(source):
    assert content(stored(built_path(source))) == content(read_source(source))


@each_chapter
def test_exercises_are_derived_from_the_solutions(chapter):
    source = COURSE_ROOT / "solutions" / "src" / f"{chapter.stem}.py"
    assert stored(chapter.notebook("exercises")) == derive_exercises(source)


def test_every_notebook_has_a_source():
    notebooks = {*COURSE_ROOT.glob("notebooks/*.ipynb"), *COURSE_ROOT.glob("solutions/*.ipynb")}
    assert notebooks == {built_path(source) for source in source_files()}


@each_source
def test_stored_outputs_back_the_prose_and_are_clean(source):
    assert problems(stored(built_path(source)), built_path(source)) == []


@each_source
def test_links_lead_somewhere(source):
    path = built_path(source)
    prose = "\n".join(cell.source for cell in stored(path).cells if cell.cell_type == "markdown")
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+\.(?:ipynb|md))", prose)
    assert [target for target in targets if not (path.parent / unquote(target)).exists()] == []


@each_chapter
def test_chapter_has_all_its_parts(chapter):
    cells = stored(chapter.notebook()).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert prose.startswith(f"# {chapter.number}. ")
    assert re.search(r"\*\*Time:\*\* about \d+ minutes", prose)
    assert "**Builds on:**" in prose
    assert prose.count("<details>") >= 3
    assert f"../exercises/{chapter.stem}.ipynb" in prose
    assert f"from fekit.explorers.{chapter.name} import" in code
    assert "\nassert " in code
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 5


@each_chapter
def test_solutions_cover_the_declared_exercises_in_order(chapter):
    sections = Solutions.of_chapter(chapter.name).sections
    declared = [exercise.id for exercise in chapter_exercises(chapter.name)]
    assert [section.exercise_id for section in sections] == declared
    assert len(declared) >= 5
    for section in sections:
        assert {cell.cell_type for cell in section.worked_cells} == {"code", "markdown"}
