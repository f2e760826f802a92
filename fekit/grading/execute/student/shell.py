"""IPython as a notebook meets it, with nobody at the keyboard and nothing on a screen."""

import ast
import builtins
import getpass
import itertools
import re
import subprocess
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import fekit

_INSTALLER = re.compile(
    r"(^|[\s/;&|\"'])(pip[\d.]*|conda|mamba|micromamba|uv|apt|apt-get)[\"']?\s+(-\S+\s+)*"
    r"(pip|install|uninstall|update|upgrade|add|remove)\b"
)
_IDLE_MAGICS = ("pip", "conda", "mamba", "micromamba", "uv", "debug", "pdb", "gui", "autosave")
_CHECKS = ("check", "check_examples", "hint", "solution", "progress")
_BLANK_REPLIES = 100
# These run their body as one piece, where one bad statement would take the others with it.
_TRANSPARENT_MAGIC = re.compile(r"\A(\s*)%%(time|capture)[ \t]*$", re.MULTILINE)


class NotChecked:
    """Stands for any result of `fekit.check` and its kin, so that Run All costs nothing."""

    passed = True
    credit = 1.0
    message = evidence = diagnosis = inputs = status = ""


class Shell(InteractiveShell):
    """Runs each statement of a cell by itself, and carries on after one that fails.

    `around` is entered for each statement and says whether to run it. `on_error` is told of each
    exception, in place of a traceback.
    """

    around: Callable[[ast.stmt], AbstractContextManager[bool]]
    on_error: Callable[[BaseException], None]
    _in_statement = False

    @classmethod
    def create(cls) -> "Shell":
        config = Config()
        config.HistoryManager.enabled = False
        shell = cls.instance(config=config)
        shell.around = lambda statement: nullcontext(True)
        shell.on_error = _raise
        shell.display_formatter.format = lambda *args, **options: ({}, {})  # type: ignore
        shell._replace_magics()
        _stand_in_for_the_user()
        return shell

    def run_source(self, source: str) -> None:
        result = self.run_cell(_TRANSPARENT_MAGIC.sub(r"\1pass", source), store_history=True)
        if result.error_before_exec:
            self.on_error(result.error_before_exec)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")

    async def run_ast_nodes(self, nodelist: list[ast.stmt], *args: Any, **options: Any) -> Any:
        if self._in_statement:  # a magic is running a cell of its own
            return await super().run_ast_nodes(nodelist, *args, **options)
        for statement in nodelist:
            shown = options["interactivity"] if statement is nodelist[-1] else "none"
            with self.around(statement) as wanted:
                if wanted:
                    self._in_statement = True
                    try:
                        await super().run_ast_nodes(
                            [statement], *args, **{**options, "interactivity": shown}
                        )
                    finally:
                        self._in_statement = False
        return False

    def showtraceback(self, *args: Any, **options: Any) -> None:
        if self._in_statement and (error := sys.exception()):
            self.on_error(error)

    showsyntaxerror = showindentationerror = showtraceback

    def ask_exit(self) -> None:
        raise SystemExit("exit() was called")

    def enable_gui(self, gui: Any = None) -> None:
        """There is no window to keep alive."""

    def enable_matplotlib(self, gui: Any = None) -> tuple[None, str]:
        return None, "agg"

    def system(self, command: str) -> None:  # type: ignore[override]
        command = self.var_expand(command, depth=1)
        code = 0 if _INSTALLER.search(command) else subprocess.call(command, shell=True)
        self.user_ns["_exit_code"] = code

    def _replace_magics(self) -> None:
        for name in _IDLE_MAGICS:
            self.register_magic_function(lambda line: None, "line", name)
        timeit = self.find_line_magic("timeit")

        def time_once(line: str, cell: str | None = None) -> Any:
            options = re.sub(r"^(\s*-[nr]\s*\d+)+", "", line)
            return timeit(f"-n1 -r1 {options}", cell)

        self.register_magic_function(time_once, "line_cell", "timeit")


def _raise(error: BaseException) -> None:
    raise error


def _stand_in_for_the_user() -> None:
    asked = itertools.count()

    def reply(*args: Any, **options: Any) -> str:
        if next(asked) >= _BLANK_REPLIES:
            raise EOFError("nobody is there to answer input()")
        return ""

    builtins.input = getpass.getpass = reply
    for name in _CHECKS:
        setattr(fekit, name, lambda *args, **options: NotChecked())
    # The sandbox hides these files. Without one, this still stops a plain import.
    sys.modules["fekit.exercises"] = None  # type: ignore[assignment]
