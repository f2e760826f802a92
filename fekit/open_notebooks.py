"""Tell whether a browser may be showing a notebook. Any doubt is a yes."""

import os
from pathlib import Path

# Jupyter sets these for its kernels and terminals.
_JUPYTER_VARIABLES = ("JPY_PARENT_PID", "JPY_SESSION_NAME", "JUPYTER_SERVER_ROOT")


def inside_jupyter() -> bool:
    """Whether this process was started from a notebook's cell or from Jupyter's terminal."""
    return any(name in os.environ for name in _JUPYTER_VARIABLES)


def was_opened(notebook: Path) -> bool:
    """Whether JupyterLab has ever opened it: the first visit leaves a checkpoint."""
    checkpoint = f"{notebook.stem}-checkpoint{notebook.suffix}"
    return (notebook.parent / ".ipynb_checkpoints" / checkpoint).exists()


def may_be_open(notebook: Path) -> bool:
    """A tab outlives its server and saves when the next one starts, so past visits count too."""
    return inside_jupyter() or was_opened(notebook) or _is_served(notebook)


def _is_served(notebook: Path) -> bool:
    from jupyter_server.serverapp import list_running_servers

    roots = (Path(server["root_dir"]).resolve() for server in list_running_servers())
    return any(notebook.is_relative_to(root) for root in roots)
