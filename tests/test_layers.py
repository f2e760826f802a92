"""Imports run downward only, as docs/architecture.md says."""

import ast
import re
from pathlib import Path

import pytest

import fekit

PACKAGE = Path(fekit.__path__[0])
PAGE = (PACKAGE.parent / "docs" / "architecture.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| ?\w* \| (`.*?) \|", PAGE.partition("## The way")[0], re.MULTILINE)
DEPTH = {name: depth for depth, row in enumerate(ROWS) for name in re.findall(r"`(\w+)`", row)}
MODULES = sorted(path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py"))
ENTRY_POINTS = {Path("__init__.py"), Path("__main__.py")}


def imports(module):
    for node in ast.walk(ast.parse((PACKAGE / module).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def importers(target, among=""):
    return {
        module.as_posix()
        for module in MODULES
        if module.as_posix().startswith(among)
        and any(f"{name}.".startswith(f"{target}.") for name in imports(module))
    }


def test_no_module_imports_from_a_layer_above_it():
    upward = [
        f"{module} imports {name}"
        for module in set(MODULES) - ENTRY_POINTS
        for name in imports(module)
        if name.startswith("fekit.")
        and DEPTH[name.split(".")[1]] < DEPTH[Path(module.parts[0]).stem]
    ]
    assert upward == []


def test_the_page_names_every_module_and_no_other():
    assert set(DEPTH) == {Path(module.parts[0]).stem for module in set(MODULES) - ENTRY_POINTS}


@pytest.mark.parametrize("content", ["fekit.exercises", "fekit.explorers"])
def test_nothing_imports_the_built_in_course_by_name(content):
    outside = {
        name for name in importers(content) if not name.startswith(("exercises/", "explorers/"))
    }
    assert outside == set()


def test_a_students_process_loads_nothing_that_judges_an_assignment():
    student = "grading/execute/student/"
    assert importers("fekit.checking.running", student)
    for secret in ("fekit.grading.assignment", "fekit.grading.execute.judge", "fekit.course"):
        assert importers(secret, student) == set()


def test_the_product_uses_no_test_tools():
    assert importers("unittest") | importers("pytest") == set()
