"""Fill in the cells of a start page that depend on the course. Tags say which those are."""

import re

from fekit.course.cells import Cell, code, markdown, text_of
from fekit.course.model import Chapter, Course

_SOLUTION_ADVICE = re.compile(r"\n\n[^\n]*fekit\.solution\([^\n]*")


def fill_start_page(cells: list[Cell], course: Course) -> list[Cell]:
    """The tags are `map`, `first-chapter`, `progress` and `solutions`."""
    filled: list[Cell] = []
    for cell in cells:
        tags = cell.get("metadata", {}).get("tags", [])
        if "map" in tags:
            cell = markdown(course_map(course), tags=tags)
        elif "first-chapter" in tags:
            cell = markdown(f"Ready? Open {_link(course.chapters[0])}.", tags=tags)
        elif "progress" in tags:  # its stored table may be another course's
            cell = code(text_of(cell), tags=tags)
        elif not course.has_solutions and cell["cell_type"] == "markdown":
            cell = cell | {"source": _SOLUTION_ADVICE.sub("", text_of(cell))}
        if cell["cell_type"] == "markdown" and course.base:  # it shows a reset by example
            first = f"notebooks/{course.chapters[0].stem}.ipynb"
            cell = cell | {"source": re.sub(r"(?<=fekit reset )\S+\.ipynb", first, text_of(cell))}
            if course.start_page == course.base.start_page and not filled:
                heading, _, rest = text_of(cell).partition("\n")
                cell = cell | {"source": f"{heading}: {course.title}\n{rest}"}
        if course.has_solutions or "solutions" not in tags:
            filled.append(cell)
    return filled


def course_map(course: Course, folder: str = "") -> str:
    """A table of the chapters, in Markdown, for a page from which they lie in `folder`."""
    columns = {
        "Part": [f"**{chapter.part}**" if chapter.part else "" for chapter in course.chapters],
        "Chapter": [_link(chapter, folder) for chapter in course.chapters],
        "The question": [chapter.question for chapter in course.chapters],
    }
    columns = {title: cells for title, cells in columns.items() if any(cells)}
    rows = [list(columns), ["---"] * len(columns), *zip(*columns.values(), strict=True)]
    table = "\n".join(f"| {' | '.join(_escaped(text) for text in row)} |" for row in rows)
    return "\n\n".join([table, *prerequisite_notes(course)])


def prerequisite_notes(course: Course) -> list[str]:
    """A sentence for each chapter that builds on one that is dropped or comes later."""
    return [
        f"“{chapter.title}” builds on "
        + ", and on ".join(
            f"“{other.title}”, which {'comes later' if other in course.chapters else 'is left out'}"
            for other in missing
        )
        + "."
        for chapter, missing in course.missing_prerequisites().items()
    ]


def _link(chapter: Chapter, folder: str = "") -> str:
    title = re.sub(r"([\[\]])", r"\\\1", chapter.title)
    return f"[{title}]({folder}{chapter.stem}.ipynb)"


def _escaped(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")
