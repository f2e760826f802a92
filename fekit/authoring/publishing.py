"""Write the edition of a teacher's course that students get. It needs nothing else but fekit."""

import shutil
import sys
from pathlib import Path

from fekit import workspace
from fekit.authoring.checks import check_exercises
from fekit.checking.judging import PRACTICE_SEED
from fekit.course import COURSE_FILE, Course, read_course
from fekit.course.start_page import prerequisite_notes
from fekit.errors import FekitError
from fekit.grading.assign.create import files_needed

# Out of the file browser's sight. The checks need the declarations, solutions and all.
_SOURCES = Path(".fekit", "course")
_IGNORED = ".fekit/progress/\n.fekit/replaced/\n.ipynb_checkpoints/\n"


def publish_course(course: Course, out: Path, requirement: str | None) -> list[str]:
    """Make or update `out`. Returns what to tell the teacher."""
    out = out.resolve()
    if course.base is None:
        raise FekitError("The built-in course is published as it is: use its own repository.")
    if course.folder.is_relative_to(out):
        raise FekitError(f"{out} holds the course itself. Name another folder with --out.")
    check_exercises(course)
    sources = {path.relative_to(course.folder): path.read_bytes() for path in _sources(course)}
    shutil.rmtree(out / _SOURCES, ignore_errors=True)
    files = {_SOURCES / name: content for name, content in sources.items()}
    if not (out / ".gitignore").exists():
        files[Path(".gitignore")] = _IGNORED.encode()
    if requirement:
        files[Path("requirements.txt")] = f"{requirement}\n".encode()
        files[Path("runtime.txt")] = "python-{}.{}\n".format(*sys.version_info).encode()
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
    changes = workspace.update(out, read_course(out / _SOURCES))
    said = [
        *prerequisite_notes(course),
        f"Wrote {out}. Students run `fekit lab` in their copy of it.",
    ]
    for kept in (*changes.edited, *changes.outdated, *changes.unknown, *changes.dropped):
        said.append(
            f"{kept} has edits there, and was left as it is. Delete it to get the course's."
        )
    if not (out / "requirements.txt").exists():
        said.append("For Binder, publish with --install and what pip should install fekit from.")
    return said


def _sources(course: Course) -> set[Path]:
    """Only what the course uses, since an exam may lie in the same folder."""
    paths = {course.folder / COURSE_FILE, course.start_page}
    for chapter in course.chapters:
        paths |= {chapter.notebook, *chapter.data}
        ids = [exercise.id for exercise in chapter.exercises]
        for file in (source for source in chapter.sources if isinstance(source, Path)):
            paths |= set(files_needed(file, ids, PRACTICE_SEED).values())
    return {
        path for path in paths if path.parent == course.folder or course.own_folder in path.parents
    }
