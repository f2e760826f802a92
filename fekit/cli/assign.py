"""``fekit assign``: an assignment folder, with a handout for students."""

import argparse
from pathlib import Path

from fekit.errors import FekitError

HANDOUT, AUTOGRADER = "handout.ipynb", "autograder.zip"


def register(subparsers: argparse._SubParsersAction) -> None:
    parser = subparsers.add_parser(
        "assign",
        help="set homework",
        description="Make an assignment folder and its handout. With no WHAT, write the handout "
        "of an existing folder again, after you have edited it.",
    )
    parser.add_argument(
        "what",
        nargs="*",
        metavar="WHAT",
        help="a chapter, an exercise id or a .py file of your own; add =POINTS to set the points "
        "of each of its exercises",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="the assignment folder")
    parser.add_argument("--name", help="the assignment's title (default: the folder's name)")
    parser.add_argument("--seed", type=int, help="for the grading inputs (default: a random one)")
    parser.add_argument("--gradescope", action="store_true", help=f"also write {AUTOGRADER}")
    parser.add_argument(
        "--example", type=Path, metavar="FILE", help="write a .py file of private exercises to edit"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    if args.example:
        _write_example(args.example)
    if args.out:
        _write_assignment(args)
    elif args.what or not args.example:
        raise FekitError("Name the folder to make, as in: fekit assign scaling --out homework1")


def _write_example(path: Path) -> None:
    from fekit.grading.assign.create import EXAMPLE

    if path.suffix != ".py":
        raise FekitError("--example takes the name of a new .py file, such as mine.py.")
    if path.exists():
        raise FekitError(f"{path} already exists. Name a new file.")
    path.write_bytes(EXAMPLE.read_bytes())
    print(f"Wrote {path}. Edit it, then: fekit assign {path} --out homework1")


def _write_assignment(args: argparse.Namespace) -> None:
    from fekit.grading.assign.create import compose, vet
    from fekit.grading.assign.handout import make_handout
    from fekit.grading.assignment import MANIFEST, PRIVATE, read_assignment, read_manifest
    from fekit.grading.gradescope.bundle import autograder_zip
    from fekit.grading.output import Output

    output = Output(args.out)
    before = read_manifest(args.out) if (args.out / MANIFEST).exists() else {}
    files: dict[str, bytes] = {}
    if args.what:
        name = args.name or before.get("name") or args.out.resolve().name
        assignment = compose(
            name, args.what, before.get("seed") if args.seed is None else args.seed
        )
        files = {f"{PRIVATE}/{name}": source for name, source in assignment.private.items()}
        files[MANIFEST] = assignment.manifest().encode()
    elif not before:
        raise FekitError("Name the chapters, exercise ids or .py files to assign.")
    elif args.name or args.seed is not None:
        raise FekitError(f"To change only the name or the seed, edit {args.out / MANIFEST}.")
    else:
        assignment = read_assignment(args.out)
    for name in [name for name in files if output.is_edited(name)]:
        if (args.out / name).read_bytes() != files.pop(name):
            raise FekitError(
                f"{args.out / name} has edits that this would replace. Use another folder, or "
                f"keep them with: fekit assign --out {args.out}"
            )
    vet(assignment)
    handout, unchecked = make_handout(assignment)
    for name, content in files.items():
        output.write(name, content)
    print(
        f"{assignment.name}: {len(assignment.exercises)} exercises, {assignment.maximum:g} points."
    )
    print(
        f"Give students {output.write(HANDOUT, handout)}, and keep the rest of the folder private."
    )
    if args.gradescope or (args.out / AUTOGRADER).exists():
        print(f"Upload {output.write(AUTOGRADER, autograder_zip(assignment))} to Gradescope.")
    for exercise_id in unchecked:
        print(f"{exercise_id} has no check in the handout, because its inputs are not plain data.")
    for yours, new in output.kept.items():
        print(f"Kept your edits in {yours}. The new version, without them, is {new.name}.")
