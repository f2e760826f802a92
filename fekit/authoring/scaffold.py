"""Write the first files of a teacher's course, which work as they are."""

import json
import re
import tomllib
from pathlib import Path

from fekit.course import COURSE_FILE, built_in_course, read_course
from fekit.course.cells import code, markdown, notebook_bytes
from fekit.course.reading import require_chapter_name
from fekit.errors import FekitError

_EXERCISES = Path(__file__).with_name("templates") / "exercises.py"
_SETTINGS = """\
title = {title}

# With false, students' workspaces get no worked solutions.
solutions = true

# In the order of teaching. Delete a line to drop a chapter.
chapters = [
{chapters}]
"""
_LIST_END = re.compile(r"^\]", re.MULTILINE)


def start_course(folder: Path) -> Path:
    """Write a course that lists every built-in chapter, and return its file."""
    if (path := folder / COURSE_FILE).exists():
        raise FekitError(f"{path} already exists. Name a new folder.")
    entries = [(f'"{one.name}",', one.title) for one in built_in_course().chapters]
    lines = "".join(f"    {entry:<18} # {title}\n" for entry, title in entries)
    title = json.dumps(folder.resolve().name, ensure_ascii=False)
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(_SETTINGS.format(title=title, chapters=lines), encoding="utf-8")
    return path


def add_chapter(folder: Path, name: str) -> list[str]:
    """Write a chapter's files, and list it last. Returns what to tell the teacher."""
    require_chapter_name(name)
    course, data = read_course(folder), f"{name}_orders.csv"
    is_new = course.any_chapter(name) is None
    rows = "".join(f"{(7 * n % 11 + 2) * (n % 4 + 2) + n / 4},{n % 4 + 2}\n" for n in range(30))
    exercises = _EXERCISES.read_text(encoding="utf-8").replace("example", name)
    files = {f"{name}.py": exercises.encode(), data: f"total,items\n{rows}".encode()}
    if is_new:
        opening = markdown(f"# {name.replace('_', ' ').capitalize()}\n\nOpen with a question.")
        first_look = code(f'import pandas as pd\n\norders = pd.read_csv("{data}")\norders.head()')
        files[f"{name}.ipynb"] = notebook_bytes([opening, first_look])
    paths = {course.own_folder / file: content for file, content in files.items()}
    for path in (path for path in paths if path.exists()):
        raise FekitError(f"{path} already exists. Edit it, or choose another name.")
    course.own_folder.mkdir(exist_ok=True)
    for path, content in paths.items():
        path.write_bytes(content)
    said = [f"Wrote {path}" for path in paths]
    if name not in course.chapter_names:
        entry = f'{{ name = "{name}", data = ["{data}"] }}' if is_new else f'"{name}"'
        said.append(_list_chapter(course.folder / COURSE_FILE, entry))
    return [*said, f'Edit them, and then: fekit course check "{folder}"']


def _list_chapter(path: Path, entry: str) -> str:
    """Only where the list still has the layout that `start_course` gave it."""
    text = path.read_text(encoding="utf-8")
    edited, count = _LIST_END.subn(f"    {entry},\n]", text)
    try:
        is_listed = count == 1 and tomllib.loads(edited) != tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        is_listed = False
    if not is_listed:
        return f"Add this to the list of chapters in {path}: {entry}"
    path.write_text(edited, encoding="utf-8")
    return f"It is listed last in {path}. Move its line to where it belongs."
