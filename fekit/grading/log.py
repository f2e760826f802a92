"""The log of a results folder, which holds the traceback of any failure of fekit's own."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fekit.errors import FekitError

LOG = "fekit.log"


class _AppendingHandler(logging.Handler):
    """It makes the folder only when there is something to say, so a refusal leaves nothing."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a", encoding="utf-8", errors="replace") as file:
                print(self.format(record), file=file)
        except OSError:
            self.handleError(record)


@contextmanager
def logging_to(folder: Path) -> Iterator[None]:
    """Send what the loggers under "fekit" say to the folder's log, and any failure of the block."""
    logger, handler = logging.getLogger("fekit"), _AppendingHandler(folder / LOG)
    level = logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        yield
    except FekitError:
        raise
    except Exception:
        if folder.is_dir():
            logger.exception("The run failed")
        raise
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
