"""A workspace's record of each file as fekit delivered it."""

import functools
import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from fekit.errors import FekitError

MANIFEST = Path(".fekit", "manifest.json")
MANIFEST_VERSION = 1
# From file digest to source digest, for the notebooks delivered before manifests held both.
_EARLY_NOTEBOOKS = Path(__file__).with_name("early_notebooks.json")


class Digests(NamedTuple):
    """SHA-256 of a file's bytes, and of the part that a learner writes."""

    file: str
    source: str


def digests_of(content: bytes) -> Digests:
    """A notebook's source is the text of its cells; any other file is all source.

    Jupyter changes the rest by itself: metadata on opening, outputs on running, and an empty cell
    when Shift+Enter runs off the end.
    """
    whole = hashlib.sha256(content).hexdigest()
    try:
        cells = [
            [cell["cell_type"], text, cell.get("attachments") or {}]
            for cell in json.loads(content)["cells"]
            if (text := "".join(cell["source"]).rstrip())
        ]
    except (ValueError, TypeError, KeyError, RecursionError):
        return Digests(whole, whole)
    return Digests(whole, hashlib.sha256(json.dumps(cells, sort_keys=True).encode()).hexdigest())


def read_manifest(root: Path) -> dict[str, Digests] | None:
    """The recorded digests: empty if there is no manifest, None if it is damaged."""
    try:
        manifest = json.loads((root / MANIFEST).read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError:
        return None
    match manifest:
        case {"version": int(version)} if version > MANIFEST_VERSION:
            raise FekitError(
                f"{root} was made by a newer fekit (workspace format {version}; this one reads "
                f"{MANIFEST_VERSION}). Upgrade fekit to open it."
            )
        case {"version": int(), "files": files} if _maps_to_text(files):
            sources = manifest.get("sources", {})
            if _maps_to_text(sources):
                return {
                    name: Digests(file, sources.get(name) or _early_notebooks().get(file, file))
                    for name, file in files.items()
                }
    return None


def manifest_bytes(delivered: dict[str, Digests]) -> bytes:
    """The manifest's content. An older fekit reads `files`, and ignores `sources`."""
    manifest = {
        "version": MANIFEST_VERSION,
        "files": {name: digests.file for name, digests in delivered.items()},
        "sources": {name: digests.source for name, digests in delivered.items()},
    }
    return json.dumps(manifest, indent=1).encode()


def _maps_to_text(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(item, str) for item in value.values())


@functools.cache
def _early_notebooks() -> dict[str, str]:
    return json.loads(_EARLY_NOTEBOOKS.read_bytes())
