"""``fekit links``: a table of launch links to paste into a course page."""

import argparse

from fekit import course_files
from fekit.links import binder_link, hub_link
from fekit.workspace import START_NOTEBOOK


def register(subparsers: argparse._SubParsersAction) -> None:
    parser = subparsers.add_parser(
        "links",
        help="print each chapter's Binder and JupyterHub links",
        description="Print a Markdown table of links that open each chapter and its exercises.",
    )
    parser.add_argument("repo_url", metavar="REPO_URL", help="where your copy of the course is")
    parser.add_argument("--hub", metavar="URL", help="add nbgitpuller links for this JupyterHub")
    parser.add_argument("--branch", help="default: the repository's default branch")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    rows = {"00 Start here": {"open": START_NOTEBOOK}}
    for chapter in course_files.chapters():
        title = f"{chapter.number:02} {chapter.name.replace('_', ' ').capitalize()}"
        rows[title] = {
            "chapter": f"notebooks/{chapter.stem}.ipynb",
            "exercises": f"exercises/{chapter.stem}.ipynb",
        }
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
    for row in table:
        print(f"| {' | '.join(row)} |")
