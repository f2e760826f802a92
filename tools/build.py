"""Run the sources, store their outputs, and derive the exercise notebooks.

python -m tools.build 02_scaling                     a chapter with its solutions
python -m tools.build notebooks/src/02_scaling.py    one file
python -m tools.build --all
"""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from fekit.course_files import COURSE_ROOT
from fekit.widgets.fallback import is_spare_picture
from tools.review import problems
from tools.sources import built_path, derive_exercises, read_source, source_files

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Fill in the outputs, leaving out all that differs between two runs."""
    metadata = notebook.metadata.copy()
    client = NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    with tempfile.TemporaryDirectory() as no_progress:
        client.execute(cwd=str(folder), env={**os.environ, "FEKIT_PROGRESS": no_progress})
    notebook.metadata = metadata
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if not is_spare_picture(output)]
        for output in cell.get("outputs", []):
            # A view's id differs between runs. Without it the first picture shows: no spare needed.
            output.get("data", {}).pop(_WIDGET_VIEW, None)
            if "alt" in cell.metadata and "image/png" in output.get("data", {}):
                output.metadata.setdefault("image/png", {})["alt"] = cell.metadata.alt


def build(source: Path) -> list[str]:
    """Write the notebooks that come from one source, and list what is wrong with them."""
    target = built_path(source)
    if target.parent.name == "solutions":
        _write(derive_exercises(source), COURSE_ROOT / "exercises" / target.name)
    notebook = read_source(source)
    try:
        execute(notebook, target.parent)
    except CellExecutionError as error:
        return [str(error)]
    _write(notebook, target)
    return problems(notebook, target)


def _write(notebook: NotebookNode, path: Path) -> None:
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", help="chapter stems or source files")
    parser.add_argument("--all", action="store_true", help="rebuild every notebook")
    options = parser.parse_args()
    chosen = source_files() if options.all else []
    for name in options.names:
        found = [
            path for path in source_files() if name == path.stem or Path(name).resolve() == path
        ]
        if not found:
            parser.error(f"no source is called {name}")
        chosen += found
    if not chosen:
        parser.error("name a chapter, or pass --all")
    failed = False
    for source in chosen:
        started = time.monotonic()
        found_problems = build(source)
        print(f"{built_path(source).relative_to(COURSE_ROOT)}  {time.monotonic() - started:.0f} s")
        for problem in found_problems:
            print(f"  {problem}")
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
