"""Run an assignment's solutions in another process, where Python orders a set differently."""

import ast
import json
import os
import subprocess
import sys
from pathlib import Path

from fekit.checking.judging import Examiner
from fekit.grading.assignment import PRIVATE, read_assignment

_ATTEMPTS = "attempts.json"


def require_same_results_elsewhere(folder: Path, examiners: list[Examiner]) -> None:
    """Students' answers run in another process too, so they would fail. `folder` is a copy."""
    if not any(map(_uses_hashes, (folder / PRIVATE).rglob("*.py"))):
        return  # starting Python again takes seconds
    other_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    subprocess.run(
        [sys.executable, "-m", __name__, str(folder)],
        env=os.environ | {"PYTHONHASHSEED": other_seed},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    attempts = json.loads((folder / _ATTEMPTS).read_bytes())
    for examiner in examiners:
        if not examiner.judge(attempts[examiner.exercise.id]):
            raise examiner.exercise.error(
                "its inputs or its results change each time Python starts, as list(set(...)) and "
                "hash(...) do. Use sorted(...), or have the solution return the set itself."
            )


def _uses_hashes(file: Path) -> bool:
    return any(
        isinstance(node, ast.Set | ast.SetComp)
        or (isinstance(node, ast.Name) and node.id in ("set", "frozenset", "hash"))
        for node in ast.walk(ast.parse(file.read_bytes()))
    )


def _write_attempts(folder: Path) -> None:
    assignment = read_assignment(folder)
    attempts = {
        exercise.id: Examiner(exercise, assignment.seed).run_declared(exercise.references[0])
        for exercise in assignment.own_exercises
    }
    (folder / _ATTEMPTS).write_text(json.dumps(attempts))


if __name__ == "__main__":
    _write_attempts(Path(sys.argv[1]))
