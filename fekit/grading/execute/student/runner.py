"""Run one job: the notebook's cells, then each answer. Reports are lines of JSON.

The grader has to be told of each step before it starts, because a crash leaves no last word.
"""

import ast
import errno
import os
import pickle
import random
import shutil
import sys
import tempfile
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from json import dumps
from os import _exit, getpid, write
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

import numpy as np
import psutil

from fekit.checking.running import run_answer
from fekit.course_files import COURSE_ROOT
from fekit.grading.execute.student.job import SHORT_CUT, Job, Place, Question
from fekit.grading.execute.student.shell import Shell
from fekit.grading.limits import MB

_EXHAUSTED = {errno.ENOSPC: "disk", errno.EFBIG: "disk", errno.EMFILE: "files"}
_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_MOST_ERRORS = 50
_PLOTTERS = ("seaborn", "matplotlib.pyplot")
_NOT_FOR_WANT_OF_A_PLOT = (SyntaxError, ImportError, NameError, SystemExit)


def main(settings: dict[str, Any]) -> None:
    """Serve one job on the standard streams, where there is no zygote."""
    incoming, outgoing = os.dup(0), os.dup(1)
    shell = Shell.create()
    write(outgoing, b"{}\n")
    serve(shell, incoming, outgoing, settings["folder"])


def serve(shell: Shell, incoming: int, outgoing: int, home: str) -> NoReturn:
    with open(incoming, "rb", closefd=False) as stream:
        job = pickle.load(stream)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    _move_in(Path(home), job.files)
    try:
        _Runner(shell, job, outgoing).run()
    finally:
        _exit(0)


def _move_in(home: Path, files: dict[str, bytes]) -> None:
    """Lay out the scratch folder like a learner's workspace."""
    folder, temporary = home / "exercises", home / "tmp"
    folder.mkdir()
    temporary.mkdir()
    with suppress(OSError):  # Windows may refuse a link
        (home / "datasets").symlink_to(COURSE_ROOT / "datasets")
    for name, content in files.items():
        with suppress(OSError, ValueError):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    os.chdir(folder)
    os.environ.update(HOME=str(home), TMPDIR=str(temporary))
    tempfile.tempdir = str(temporary)
    sys.path.insert(0, "")


class _Runner:
    def __init__(self, shell: Shell, job: Job, outgoing: int) -> None:
        self.shell, self.job, self.outgoing = shell, job, outgoing
        self.pid = getpid()
        self.home = os.environ["HOME"]
        self.mapped_at_start = _mapped_memory()
        self.place = Place(0, 0)
        self.errors = 0
        self.skipped_a_plot = False
        # The statement since which some thread or process has been running in the background.
        self.suspect: Place | None = None
        shell.around, shell.on_error = self._statement, self._error

    def run(self) -> None:
        _seed()
        for number, source in self.job.cells.items():
            self.place = Place(number, 0)
            if self.place not in self.job.left_out:
                self._say(step=self.place, suspect=self.suspect)
                self.shell.run_source(source)
        for exercise, question in self.job.questions.items():
            self._say(step=exercise, suspect=self.suspect)
            if question.name not in self.shell.user_ns:
                self._say(missing=exercise)
            elif not self._answer_and_go_on(exercise, question):
                break
        self._say(done=True)

    @contextmanager
    def _statement(self, statement: ast.stmt) -> Iterator[bool]:
        self.place = Place(self.place.cell, statement.lineno, statement.col_offset)
        unwanted = self.job.definitions_only and not _defines(statement)
        if unwanted or self.place in self.job.left_out:
            yield False
            return
        if not self.job.careful and _only_plots(statement, self.shell.user_ns):
            self.skipped_a_plot = True
            yield False
            return
        self._say(step=self.place, suspect=self.suspect)
        yield True
        self._take_stock()

    def _take_stock(self) -> None:
        """Blame a statement for what it has used up, before the next one suffers for it."""
        self._end_if_forked()
        self.suspect = (self.suspect or self.place) if _count_tasks() > 1 else None
        if cause := self._exhausted():
            self._give_up(cause)

    def _exhausted(self) -> str:
        limits = self.job.limits
        if _count_tasks() >= limits.processes - 1:
            return "processes"
        if _mapped_memory() - self.mapped_at_start > 0.95 * limits.memory:
            return "memory"
        with suppress(OSError):
            if shutil.disk_usage(self.home).free < MB:
                return "disk"
        return ""

    def _error(self, error: BaseException) -> None:
        self._end_if_forked()
        if isinstance(error, MemoryError):
            self._give_up("memory")
        if isinstance(error, BlockingIOError) and _count_descendants():
            self._give_up("processes")
        if isinstance(error, OSError) and error.errno in _EXHAUSTED:
            self._give_up(_EXHAUSTED[error.errno])
        if self.skipped_a_plot and not isinstance(error, _NOT_FOR_WANT_OF_A_PLOT):
            self._give_up(SHORT_CUT)
        self.errors += 1
        if self.errors <= _MOST_ERRORS or isinstance(error, SyntaxError):
            line, text = self._describe(error)
            self._say(error=Place(self.place.cell, line), text=text[:300])

    def _describe(self, error: BaseException) -> tuple[int, str]:
        if isinstance(error, SyntaxError) and not self.place.line:
            return error.lineno or 1, f"{type(error).__name__}: {error.msg}"
        top_level = (
            line
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_globals is self.shell.user_global_ns
        )
        line = next(top_level, None) or self.place.line or 1
        return line, "".join(traceback.format_exception_only(error)).strip()

    def _answer_and_go_on(self, exercise: str, question: Question) -> bool:
        """Returns whether this process is still fit for the next answer."""
        tasks = _count_tasks()
        # A fork would lose the notebook's threads, which the answer may be counting on.
        if self.job.careful and self.job.may_fork and threading.active_count() == 1:
            self._answer_in_a_fork(exercise, question)
        else:
            self._answer(exercise, question)
            if self.job.careful:
                return False
        return _count_tasks() <= tasks and not self._exhausted()

    def _answer_in_a_fork(self, exercise: str, question: Question) -> None:
        if child := os.fork():
            with suppress(ChildProcessError):  # the notebook may have set SIGCHLD to be ignored
                os.waitpid(child, 0)
            return
        try:
            self.pid = getpid()
            self._answer(exercise, question)
        finally:
            _exit(0)

    def _answer(self, exercise: str, question: Question) -> None:
        _seed()
        attempt = run_answer(self.shell.user_ns[question.name], pickle.loads(question.scripts))
        self._end_if_forked()
        text = dumps(attempt)
        self._say(attempt=exercise)
        self._write(text)

    def _end_if_forked(self) -> None:
        """A copy made by the student's own `os.fork()` must not go on to report."""
        if getpid() != self.pid:
            _exit(0)

    def _give_up(self, cause: str) -> NoReturn:
        try:
            self._write(f'{{"exhausted": "{cause}"}}')
        finally:
            _exit(0)

    def _say(self, **report: Any) -> None:
        self._write(dumps(report))

    def _write(self, line: str) -> None:
        try:
            rest = memoryview(f"{line}\n".encode())
            while rest:
                rest = rest[write(self.outgoing, rest) :]
        except OSError:
            _exit(0)


def _seed() -> None:
    random.seed(0)
    np.random.seed(0)


def _defines(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        calls = (node for node in ast.walk(statement) if isinstance(node, ast.Call))
        return isinstance(statement.value, ast.Lambda) or not any(calls)
    return isinstance(statement, _DEFINITIONS)


def _only_plots(statement: ast.stmt, names: dict[str, Any]) -> bool:
    """Whether this is a call such as `sns.pairplot(table)`, whose result nothing keeps."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
            return type(names.get(name)) is ModuleType and names[name].__name__ in _PLOTTERS
    return False


def _mapped_memory() -> int:
    with suppress(OSError), open("/proc/self/statm", "rb") as record:
        return int(record.read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
    return 0


def _count_tasks() -> int:
    return threading.active_count() + _count_descendants()


def _count_descendants() -> int:
    if sys.platform != "linux":
        return 0
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        return len(psutil.Process().children(recursive=True))
    except (OSError, psutil.Error):
        return 0
