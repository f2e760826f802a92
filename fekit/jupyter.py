"""Starts JupyterLab on a workspace: offline, on loopback, with this environment's Python."""

import json
import os
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyterlab.labapp import LabApp

from fekit.course.model import START_NOTEBOOK

_SETTINGS = {
    "ServerApp.ip": "127.0.0.1",
    "ServerApp.allow_root": "True",
    "LabApp.default_url": f"/lab/tree/{START_NOTEBOOK}",
    "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    "LabApp.extension_manager": "readonly",
}
_OVERRIDES = {
    "kernels/python3/kernel.json": {
        "argv": [
            *(sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"),
            "--ext=fekit.early_cells",
        ],
        "display_name": "Python 3 (ipykernel)",
        "language": "python",
        "metadata": {"debugger": True},
    },
    "labconfig/page_config.json": {
        "disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}
    },
}


def takes_a_value(option: str) -> bool:
    """Whether JupyterLab reads the word after this option as its value."""
    flags = {name for key in LabApp.flags for name in ([key] if isinstance(key, str) else key)}
    return "=" not in option and option.lstrip("-") not in {*flags, "help-all", "version"}


def arguments(root: Path, options: Sequence[str]) -> list[str]:
    """Our settings and then the user's options. Jupyter refuses a setting given twice."""
    given = {_setting_name(option) for option in options if option.startswith("-")}
    settings = _SETTINGS | {"ServerApp.root_dir": str(root)}
    ours = [
        f"--{key}={value}" for key, value in settings.items() if _setting_name(key) not in given
    ]
    return [*ours, *options]


def serve(root: Path, options: Sequence[str]) -> None:
    """Run JupyterLab in this process until it is shut down."""
    # First on Jupyter's search paths, this folder outranks a user's own "python3" kernel.
    with TemporaryDirectory(prefix="fekit-") as overrides:
        for name, content in _OVERRIDES.items():
            path = Path(overrides, name)
            path.parent.mkdir(parents=True)
            path.write_text(json.dumps(content), encoding="utf-8")
        _put_first("JUPYTER_PATH", overrides)
        _put_first("JUPYTER_CONFIG_PATH", overrides)
        # So that "!fekit" and "!pip" in a cell mean this environment's, activated or not.
        _put_first("PATH", sysconfig.get_path("scripts"))
        LabApp.launch_instance(arguments(root, options))


def _setting_name(option: str) -> str:
    """``--ServerApp.allow_root=True`` and ``--allow-root`` both give ``allow_root``."""
    name = option.partition("=")[0].lstrip("-").rpartition(".")[2].replace("-", "_")
    return "root_dir" if name == "notebook_dir" else name


def _put_first(variable: str, folder: str) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [folder, os.environ.get(variable)]))
