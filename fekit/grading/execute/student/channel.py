"""The student's end of the connection to the grader."""

import pickle

# By name, because a notebook may replace the modules' own.
from json import dumps, loads
from os import _exit, getpid, write
from typing import Any, NoReturn

from fekit.grading.execute.student.protocol import Job


class Channel:
    """Only the process `owner` reports. A copy made by the notebook's own `os.fork()` ends."""

    def __init__(self, incoming: int, outgoing: int) -> None:
        self.owner = getpid()
        self._incoming = open(incoming, "rb")  # noqa: SIM115 (it lasts as long as the process)
        self._outgoing = outgoing

    def receive_job(self) -> Job:
        return pickle.load(self._incoming)

    def receive(self) -> Any:
        try:
            return loads(self._incoming.readline())
        except (OSError, ValueError):
            _exit(0)

    def send(self, **report: Any) -> None:
        self.send_line(dumps(report))

    def send_line(self, line: str) -> None:
        self.end_if_forked()
        try:
            rest = memoryview(f"{line}\n".encode())
            while rest:
                rest = rest[write(self._outgoing, rest) :]
        except OSError:
            _exit(0)

    def give_up(self, cause: str) -> NoReturn:
        """End the run, and blame the current step."""
        try:
            self.send_line(f'{{"exhausted": "{cause}"}}')
        finally:
            _exit(0)

    def end_if_forked(self) -> None:
        if getpid() != self.owner:
            _exit(0)
