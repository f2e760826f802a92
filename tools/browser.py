"""Drive the real JupyterLab in Chromium, for the browser test, benchmarks and screenshots."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

PATIENCE_SECONDS = 90
_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# Chromium should talk to nothing but our own server.
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find_chromium() -> str | None:
    return os.environ.get("FEKIT_CHROMIUM") or next(
        filter(None, map(shutil.which, _BROWSERS)), None
    )


@contextmanager
def chromium_page(width: int = 1280, height: int = 900) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        yield page
        browser.close()


@dataclass
class Lab:
    page: Page
    address: str
    token: str

    def open(self, notebook: str) -> None:
        """Open a notebook of the workspace on its own, and wait for its kernel."""
        self.page.goto(f"{self.address}lab/tree/{notebook}?reset&token={self.token}")
        self.page.wait_for_function(
            """path => window.jupyterapp?.shell.currentWidget?.context?.path === path
                && window.jupyterapp.shell.currentWidget.sessionContext.session?.kernel
                    ?.connectionStatus === 'connected'""",
            arg=notebook,
        )

    def command(self, name: str, **arguments: str) -> None:
        """Run one of JupyterLab's menu commands to its end."""
        self.page.evaluate(
            "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def reveal(self, text: str) -> None:
        """Select the first cell that contains `text`, and scroll to it."""
        self.page.evaluate(
            """async text => {
                const notebook = window.jupyterapp.shell.currentWidget.content;
                const sources = notebook.widgets.map(cell => cell.model.sharedModel.getSource());
                notebook.activeCellIndex = sources.findIndex(source => source.includes(text));
                await notebook.scrollToItem(notebook.activeCellIndex, 'start');
            }""",
            text,
        )


@contextmanager
def running_lab(workspace: Path, width: int = 1280, height: int = 900) -> Iterator[Lab]:
    """`fekit lab` on a free loopback port, with none of the user's Jupyter settings."""
    with tempfile.TemporaryDirectory() as home:
        folders = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "IPYTHONDIR")
        environment = os.environ | {name: str(Path(home, name)) for name in folders}
        environment.pop("FEKIT_PROGRESS", None)
        options = ["--no-browser", "--port=0", "--expose-app-in-browser"]
        log = Path(home, "server.log")
        with log.open("w") as output:
            command = [sys.executable, "-m", "fekit", "lab", str(workspace), *options]
            server = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
        try:
            details = _await_server(server, Path(environment["JUPYTER_RUNTIME_DIR"]), log)
            with chromium_page(width, height) as page:
                yield Lab(page, details["url"], details["token"])
        finally:
            server.terminate()
            server.wait()


def _await_server(server: subprocess.Popen[bytes], runtime: Path, log: Path) -> dict[str, str]:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        if "is running at" in log.read_text():
            return json.loads(next(runtime.glob("jpserver-*.json")).read_text())
        time.sleep(0.2)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
