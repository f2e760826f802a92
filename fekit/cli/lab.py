"""``fekit lab``: copy the course into a workspace and open JupyterLab there."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from fekit import workspace
from fekit.cli.course import add_course_option
from fekit.course import find_course
from fekit.course.start_page import prerequisite_notes


def register(subparsers: argparse._SubParsersAction) -> None:
    parser = subparsers.add_parser(
        "lab",
        help="open the course in JupyterLab",
        usage="%(prog)s [DIR] [--course FOLDER] [JupyterLab options]",
        description="Copy the course into a workspace and open JupyterLab there. "
        "Files that you have changed are never overwritten.",
        epilog="Other options, such as --port 9999 or --no-browser, go to JupyterLab.",
    )
    parser.add_argument(
        "directory",
        nargs="?",
        type=Path,
        metavar="DIR",
        help="the workspace (default: the one you are in, or ./workspace)",
    )
    add_course_option(parser)
    parser.set_defaults(run=run)


def split_options(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Part our words from JupyterLab's. argparse would take the 9999 of --port 9999 for DIR."""
    own: list[str] = []
    passed_on: list[str] = []
    previous = ""
    for word in words:
        if word.partition("=")[0] in ("-h", "--help", "--course") or previous == "--course":
            own.append(word)
        elif word.startswith("-") or (previous.startswith("-") and _takes_a_value(previous)):
            passed_on.append(word)
        else:
            own.append(word)
        previous = word
    return own, passed_on


def _takes_a_value(option: str) -> bool:
    from fekit import jupyter

    return jupyter.takes_a_value(option)


def run(args: argparse.Namespace) -> None:
    from fekit import jupyter

    root = workspace.locate(args.directory)
    # A workspace keeps its course. A new one gets the course that we are standing in.
    course = find_course(args.course, start=root if (root / ".fekit").is_dir() else None)
    changes = workspace.update(root, course)
    print(f"Your workspace is {root}", *notices(changes), *prerequisite_notes(course), sep="\n")
    print("Starting JupyterLab. If no browser opens, use the address below.", flush=True)
    jupyter.serve(root, args.lab_options)


def notices(changes: workspace.Changes) -> Iterator[str]:
    """Tell the learner what happened to which file."""
    if changes.manifest_was_damaged:
        yield f"{workspace.MANIFEST} was damaged and has been rebuilt. No file was replaced."
    if changes.added:
        yield f"Copied {len(changes.added)} course file{'s' * (len(changes.added) > 1)}."
    for heading, names in [
        ("Updated, as you had not edited them:", changes.refreshed),
        ("Removed, as they have left the course and you had not edited them:", changes.removed),
        ("Kept with your changes:", changes.edited),
        ("Kept with your changes, though the course has a newer version:", changes.outdated),
        ("Kept, as they differ from the course's and may hold your work:", changes.unknown),
        ("Kept with your changes, though they have left the course:", changes.dropped),
    ]:
        if names:
            yield heading
            yield from (f"  {name}" for name in names)
    # In a cell, because after start.py the terminal has no `fekit` command.
    if stale := [name for name in changes.outdated + changes.unknown if name.endswith(".ipynb")]:
        yield f"For a clean copy beside yours, run `!fekit reset {stale[0]}` in a notebook's cell."
