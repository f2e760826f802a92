"""Drive the real JupyterLab in Chromium, for the browser test, benchmarks and screenshots."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright

PATIENCE_SECONDS = 90
_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# Chromium should talk to nothing but our own server.
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_NO_NEWS = {"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}}
_PLAIN_OPTIONS = [
    "--ip=127.0.0.1",
    "--allow-root",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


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


class Server:
    """`fekit lab`, or a plain `jupyter lab`, on loopback with none of the user's settings."""

    def __init__(self, root: Path, home: Path, plain: bool = False) -> None:
        folders = ("RUNTIME_DIR", "CONFIG_DIR", "DATA_DIR")
        names = (*(f"JUPYTER_{folder}" for folder in folders), "IPYTHONDIR")
        self.environment = os.environ | {name: str(home / name) for name in names}
        self.environment.pop("FEKIT_PROGRESS", None)
        self.log = home / "server.log"
        self.token = secrets.token_hex()
        self.port = 0
        self._command = [sys.executable, "-m", "fekit", "lab", str(root)]
        if plain:
            self._command = [sys.executable, "-m", "jupyterlab", str(root), *_PLAIN_OPTIONS]
            page_config = home / "JUPYTER_CONFIG_DIR" / "labconfig" / "page_config.json"
            page_config.parent.mkdir(parents=True)
            page_config.write_text(json.dumps(_NO_NEWS))
            scripts = sysconfig.get_path("scripts")
            self.environment["PATH"] = os.pathsep.join([scripts, os.environ["PATH"]])

    def start(self) -> None:
        """Start on a free port, or on the same one as before, and wait until it serves."""
        options = ["--no-browser", f"--port={self.port}", "--expose-app-in-browser"]
        environment = self.environment | {"JUPYTER_TOKEN": self.token}
        with self.log.open("w") as output:
            self._process = subprocess.Popen(
                [*self._command, *options], env=environment, stdout=output, stderr=output
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "is running at" not in self.log.read_text():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"JupyterLab did not start:\n{self.log.read_text()}")
            time.sleep(0.2)
        runtime = Path(self.environment["JUPYTER_RUNTIME_DIR"])
        details = json.loads(next(runtime.glob("jpserver-*.json")).read_text())
        self.address, self.port = details["url"], details["port"]

    def stop(self) -> None:
        self._process.terminate()
        self._process.wait()


@dataclass
class Lab:
    """A browser tab on a server. The methods do what a learner does, by keyboard and mouse."""

    page: Page
    server: Server

    @property
    def address(self) -> str:
        return self.server.address

    @property
    def notebook(self) -> Locator:
        """The notebook in front."""
        return self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")

    @property
    def cell(self) -> Locator:
        """The selected cell."""
        return self.notebook.locator(".jp-Cell.jp-mod-active")

    def open(self, notebook: str) -> None:
        """Open a notebook of the workspace on its own, and wait for its kernel."""
        self.page.goto(f"{self.address}lab/tree/{notebook}?reset&token={self.server.token}")
        self.await_notebook(notebook)

    def await_notebook(self, notebook: str) -> None:
        """Wait until `notebook` is in front, with a kernel that has nothing to do."""
        self.page.wait_for_function(
            """path => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return panel?.context?.path === path && panel.context.isReady
                    && kernel?.connectionStatus === 'connected' && kernel.status === 'idle'
                    && !document.querySelector('#jupyterlab-splash');
            }""",
            arg=notebook,
        )

    def restart(self) -> None:
        """Close the tab, stop the server with its kernels, and start it again."""
        self.page.goto("about:blank")
        self.server.stop()
        self.server.start()

    def command(self, name: str, **arguments: str) -> None:
        """Run one of JupyterLab's menu commands to its end."""
        self.page.evaluate(
            "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def choose(self, path: str) -> None:
        """Click through a menu, given as the course prints it: ``Run > Run All Cells``."""
        menu, item = path.split(" > ")
        self.page.locator(".lm-MenuBar-itemLabel").get_by_text(menu, exact=True).click()
        self.page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()

    def await_cells(self) -> None:
        """Wait until no cell of the notebook in front is running or queued."""
        self.page.wait_for_function(
            """() => window.jupyterapp.shell.currentWidget.content.widgets
                .every(cell => cell.model.executionState !== 'running')"""
        )

    def autosave(self) -> None:
        """Do now what JupyterLab's timer does every two minutes."""
        self.page.evaluate(
            "async () => { await window.jupyterapp.shell.currentWidget.context.save() }"
        )

    def reveal(self, text: str) -> None:
        """Select the first cell that contains `text`, and scroll to it."""
        self.page.evaluate(
            """async text => {
                const notebook = window.jupyterapp.shell.currentWidget.content;
                const sources = notebook.widgets.map(cell => cell.model.sharedModel.getSource());
                const index = sources.findIndex(source => source.includes(text));
                if (index < 0) throw new Error(`No cell holds ${text}`);
                notebook.activeCellIndex = index;
                await notebook.scrollToItem(index, 'start');
            }""",
            text,
        )

    def edit(self, text: str, *keys: str) -> None:
        """Click into the first cell that contains `text`, and press `keys`."""
        self.reveal(text)
        self.cell.locator(".cm-content").click(position={"x": 5, "y": 5})
        for key in keys:
            self.page.keyboard.press(key)

    def type_over(self, text: str, code: str) -> None:
        """Replace the code of the first cell that contains `text`."""
        self.edit(text, "ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def run(self) -> Locator:
        """Press Shift+Enter in a code cell, wait for it to finish, and return its output."""
        index = self.page.evaluate("window.jupyterapp.shell.currentWidget.content.activeCellIndex")
        count = (
            f"window.jupyterapp.shell.currentWidget.content.widgets[{index}].model.executionCount"
        )
        self.page.evaluate(f"{count} = null")
        self.page.keyboard.press("Shift+Enter")
        self.page.wait_for_function(f"{count} !== null")
        self.await_cells()
        return self.notebook.locator(f'[data-windowed-list-index="{index}"] .jp-OutputArea')

    def run_new_cell(self, code: str) -> Locator:
        """Add a cell below the selected one, type `code` there, and run it."""
        self.command("notebook:insert-cell-below")
        self.cell.locator(".cm-content").click()
        self.page.keyboard.insert_text(code)
        return self.run()


@contextmanager
def running_lab(
    workspace: Path, width: int = 1280, height: int = 900, plain: bool = False
) -> Iterator[Lab]:
    """A tab on `fekit lab`, or with `plain` on a JupyterLab that fekit did not start."""
    with tempfile.TemporaryDirectory() as home:
        server = Server(workspace, Path(home), plain)
        server.start()
        try:
            with chromium_page(width, height) as page:
                page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
                yield Lab(page, server)
        finally:
            server.stop()
