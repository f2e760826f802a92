"""Write a file whole or not at all."""

from pathlib import Path


def write_whole(target: Path, content: bytes, draft: Path) -> None:
    """Write to `draft`, which must be on the same file system, and move it over `target`."""
    for folder in (draft.parent, target.parent):
        folder.mkdir(parents=True, exist_ok=True)
    try:
        draft.write_bytes(content)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
