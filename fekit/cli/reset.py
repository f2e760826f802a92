"""``fekit reset``: a clean copy of one notebook, with the old one kept."""

import argparse
from pathlib import Path

from fekit import workspace


def register(subparsers: argparse._SubParsersAction) -> None:
    parser = subparsers.add_parser(
        "reset",
        help="get a clean copy of a notebook and keep the old one",
        description="Put a clean copy of a notebook in your workspace. Yours is kept beside it.",
    )
    parser.add_argument("notebook", metavar="NOTEBOOK", help="such as exercises/01_features.ipynb")
    parser.add_argument(
        "--workspace",
        type=Path,
        metavar="DIR",
        help="default: the one that holds NOTEBOOK, the one you are in, or ./workspace",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    # A path such as my-course/exercises/01_features.ipynb names its own workspace.
    holder = Path(args.notebook).expanduser().absolute().parent.parent
    named = holder if (holder / workspace.MANIFEST).is_file() else None
    clean, kept = workspace.reset(workspace.locate(args.workspace or named), args.notebook)
    print(f"{clean} is a clean copy.")
    if kept:
        print(f"Your version is now {kept.name}, in the same folder.")
        print("If the notebook is open in JupyterLab, choose File > Reload Notebook from Disk.")
