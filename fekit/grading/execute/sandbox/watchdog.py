"""Hold a run to its limits on time, memory and processes, from outside it."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

import psutil

from fekit.grading.execute.sandbox.launcher import Run, descendants
from fekit.grading.limits import Limits

_INTERVAL = 0.1
# A longer gap between looks means that the grader itself was suspended or starved.
_LONGEST_GAP = 0.5
_KNOWS_QUEUEING = os.path.exists("/proc/self/schedstat")
# Where time spent waiting for a processor is unknown, this share of the clock's time counts.
_CLOCK_SHARE = 1 if _KNOWS_QUEUEING else 1 / 3


class Watchdog:
    """Kills the run when it passes a limit, and leaves the reason in `cause`.

    A step is charged its processor time or, if that is more, the clock's time less what it spent
    queueing for a processor. So a sleeper is stopped, and a busy machine costs nothing.
    """

    def __init__(self, run: Run, limits: Limits, total_seconds: float) -> None:
        self.cause = ""
        self._run, self._limits, self._total_seconds = run, limits, total_seconds
        self._memory = limits.memory + run.process.memory_info().rss
        self._cpu = self._unqueued = 0.0
        self._step_began = (0.0, 0.0)
        self._clock_share = _CLOCK_SHARE
        self._queued: dict[str, int] = {}
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()

    @property
    def seconds(self) -> float:
        """The time charged to the whole run."""
        return max(self._cpu, self._unqueued)

    def begin_step(self) -> None:
        self._step_began = (self._cpu, self._unqueued)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Charge only processor time, while the run may be waiting for the grader."""
        self._clock_share = 0
        try:
            yield
        finally:
            self._clock_share = _CLOCK_SHARE

    def _watch(self) -> None:
        before = time.monotonic()
        while not self._done.wait(_INTERVAL):
            now = time.monotonic()
            self.cause = self._look(now - before)
            before = now
            if self.cause:
                self._run.kill()
                return

    def _look(self, elapsed: float) -> str:
        try:
            if self._run.process.status() == psutil.STATUS_ZOMBIE:
                return "crash"
            processes = [self._run.process, *descendants(self._run.process)]
        except psutil.Error:
            return "crash"
        if len(processes) > self._limits.processes:
            return "processes"
        cpu = queued = resident = 0.0
        for process in processes:
            with suppress(psutil.Error, OSError):
                cpu += sum(process.cpu_times()[:4])
                resident += process.memory_info().rss
                queued += self._newly_queued(process.pid)
        if resident > self._memory and sum(map(_own_memory, processes)) > self._memory:
            return "memory"
        self._cpu = max(self._cpu, cpu)
        # The kernel books a wait when it ends, so one look may take back what earlier ones gave.
        self._unqueued += max(
            min(elapsed, _LONGEST_GAP) * self._clock_share - queued, -_LONGEST_GAP
        )
        cpu_before, unqueued_before = self._step_began
        if max(self._cpu - cpu_before, self._unqueued - unqueued_before) > self._limits.seconds:
            return "time"
        return "total" if self.seconds > self._total_seconds else ""

    def _newly_queued(self, pid: int) -> float:
        nanoseconds = 0
        for task in os.listdir(f"/proc/{pid}/task") if _KNOWS_QUEUEING else ():
            with open(f"/proc/{pid}/task/{task}/schedstat", "rb") as record:
                so_far = int(record.read().split()[1])
            nanoseconds += so_far - self._queued.get(task, 0)
            self._queued[task] = so_far
        return nanoseconds / 1e9


def _own_memory(process: psutil.Process) -> int:
    """Resident memory, with shared pages divided among those that share them."""
    with suppress(psutil.AccessDenied, psutil.NoSuchProcess):
        memory = process.memory_full_info()
        return getattr(memory, "pss", memory.rss)
    with suppress(psutil.Error):
        return process.memory_info().rss
    return 0
