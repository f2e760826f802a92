"""``fekit links``: a table of launch links to paste into a course page."""

import argparse

from fekit.cli.course import add_course_option
from fekit.course import find_course
from fekit.course.model import START_NOTEBOOK
from fekit.links import binder_link, hub_link


def register(subparsers: argparse._SubParsersAction) -> None:
    parser = subparsers.add_parser(
        "links",
        help="print each chapter's Binder and JupyterHub links",
        description="Print a Markdown table of links that open each chapter and its exercises.",
    )
    parser.add_argument("repo_url", metavar="REPO_URL", help="where your copy of the course is")
    parser.add_argument("--hub", metavar="URL", help="add nbgitpuller links for this JupyterHub")
    parser.add_argument("--branch", help="default: the repository's default branch")
    add_course_option(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    course = find_course(args.course)
    rows = {"Start here": {"open": START_NOTEBOOK}}
    for chapter in course.chapters:
        row = rows[chapter.title.replace("|", "\\|")] = {
            "chapter": f"notebooks/{chapter.stem}.ipynb"
        }
        if chapter.sources:
            row["exercises"] = f"exercises/{chapter.stem}.ipynb"
    columns = {"Binder": lambda path: binder_link(args.repo_url, path, args.branch)}
    if args.hub is not None:
        columns["JupyterHub"] = lambda path: hub_link(args.hub, args.repo_url, path, args.branch)

    table = [["Chapter", *columns], ["---"] * (len(columns) + 1)]
    for title, notebooks in rows.items():
        cells = [
            ", ".join(f"[{label}]({link(path)})" for label, path in notebooks.items())
            for link in columns.values()
        ]
        table.append([title, *cells])
    for line in table:
        print(f"| {' | '.join(line)} |")
