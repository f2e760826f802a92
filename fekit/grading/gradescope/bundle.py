"""The autograder zip that a teacher uploads to Gradescope."""

import io
import re
import sys
import zipfile
from collections.abc import Iterator
from importlib.metadata import requires, version
from pathlib import Path

import fekit
from fekit.datasets import FOLDER as DATASETS
from fekit.grading.assignment import MANIFEST, PRIVATE, Assignment

_SCRIPTS = Path(__file__).parent


def autograder_zip(assignment: Assignment) -> bytes:
    """It carries this copy of fekit, so that Gradescope marks exactly as `fekit grade` does."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in _members(assignment):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, so that the permissions count
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _members(assignment: Assignment) -> Iterator[tuple[str, bytes]]:
    for name in ("setup.sh", "run_autograder"):
        script = (_SCRIPTS / name).read_text(encoding="utf-8")
        yield name, script.replace("@PYTHON@", "{}.{}".format(*sys.version_info)).encode()
    needed = [re.split(r"[^\w-]", line)[0] for line in requires("fekit") or [] if ";" not in line]
    pins = [f"{name}=={version(name)}\n" for name in needed if name != "jupyterlab"]
    yield "requirements.txt", "".join(pins).encode()
    yield f"assignment/{MANIFEST}", assignment.manifest().encode()
    for name, source in assignment.private.items():
        yield f"assignment/{PRIVATE}/{name}", source
    package = Path(fekit.__path__[0])
    for path in sorted(package.rglob("*.py")):
        yield f"fekit/{path.relative_to(package).as_posix()}", path.read_bytes()
    for path in sorted(path for path in DATASETS.rglob("*") if path.is_file()):
        yield f"fekit/course/datasets/{path.relative_to(DATASETS).as_posix()}", path.read_bytes()
