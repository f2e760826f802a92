"""What one submission may use. docs/sandbox.md states these figures."""

from dataclasses import dataclass

MB = 2**20


@dataclass(frozen=True)
class Limits:
    """`seconds` is for one statement, or for one answer on all of its cases."""

    seconds: float = 20
    memory: int = 2048 * MB
    disk: int = 256 * MB
    processes: int = 64
    result: int = 256 * MB
    stops: int = 8

    @property
    def notebook_seconds(self) -> float:
        return 15 * self.seconds

    def explain(self, cause: str) -> str:
        """Why a step was stopped, as the end of a sentence about it."""
        return {
            "time": f"ran for more than {self.seconds:g} seconds",
            "memory": f"needed more than {self.memory // MB} MB of memory",
            "disk": f"filled the {self.disk // MB} MB of disk space",
            "files": "opened too many files",
            "processes": f"reached the limit of {self.processes} processes and threads",
            "result": "gave a result too large to check",
        }.get(cause, "crashed or ended Python")
