"""``fekit reset``: a clean copy of one notebook, with the learner's own kept."""

import argparse
from pathlib import Path

from fekit import workspace


def register(subparsers: argparse._SubParsersAction) -> None:
    parser = subparsers.add_parser(
        "reset",
        help="get a clean copy of a notebook and keep yours",
        description="Put a clean copy of a notebook beside yours. Unsaved edits are safe too.",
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
    chosen = args.workspace or named
    if not chosen and (clone := workspace.enclosing_clone()):
        report(*workspace.reset_in_clone(clone, args.notebook), in_clone=True)
    else:
        report(*workspace.reset(workspace.locate(chosen), args.notebook))


def report(clean: Path, own: Path | None, in_clone: bool = False) -> None:
    """Say where the two versions are. Never advise a reload, which discards unsaved edits."""
    if own is None or not clean.stem.startswith(own.stem):
        print(f"{clean} is a clean copy.")
        if own:
            print(f"Your version is now {own.name}, in the same folder.")
        return
    print(f"Your clean copy is {clean.name}, in {clean.parent}. Open it from the file list.")
    print(f"{own.name} is untouched, since it may be open with edits that are not saved yet.")
    if not in_clone:
        print(
            f"To have a clean copy called {own.name}, which the course's links open, right-click "
            "yours in JupyterLab's file list, choose Rename, and run this again."
        )
