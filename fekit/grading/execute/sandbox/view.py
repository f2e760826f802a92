"""The file system that a submission sees: programs, libraries, the datasets and its scratch."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil

import fekit
from fekit.course_files import COURSE_ROOT
from fekit.grading.execute.sandbox import linux

HOME = "/home/student"
_WRITABLE = (HOME, "/tmp", "/dev/shm")
_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")
_SYSTEM = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec"),
    *("/usr/share", "/usr/local/bin", "/usr/local/lib", "/usr/local/share/fonts"),
    *("/etc/alternatives", "/etc/fonts", "/etc/ld.so.cache", "/etc/localtime"),
)
# Not the whole prefix: an environment may have been made in a folder that holds other things.
_IN_PREFIX = ("bin", "lib", "lib64", "pyvenv.cfg", "share/zoneinfo")
# Another installed copy of fekit may be of a release that kept its notebooks in course/.
_PRIVATE_PARTS = (
    "exercises",
    "grading",
    "built_in/solutions",
    "built_in/notebooks",
    "course/solutions",
    "course/notebooks",
)
_MOST_FILES = 20_000


class View:
    """Planned once, and built afresh for each submission."""

    def __init__(self, hidden: Iterable[str]) -> None:
        self.shown = _shown()
        secrets = {path.resolve() for path in (*map(Path, hidden), *_private_parts_of_fekit())}
        needed = [Path(path).resolve() for path in (*self.shown, *_libraries())]
        secrets = {path for path in secrets if not any(n.is_relative_to(path) for n in needed)}
        # Deepest first, because a covered folder has nothing in it left to cover.
        self.covered = sorted(self._appearances(filter(os.path.exists, secrets)), reverse=True)
        mounts = (Path(part.mountpoint) for part in psutil.disk_partitions(all=True))
        self.inner_mounts = self._appearances(filter(os.path.exists, mounts))

    def _appearances(self, paths: Iterable[Path]) -> set[str]:
        """Each place where one of `paths` shows through, such as under both /lib and /usr/lib."""
        sources = {shown: Path(shown).resolve() for shown in self.shown}
        return {
            str(shown / path.relative_to(source))
            for path in paths
            for shown, source in sources.items()
            if path.is_relative_to(source)
        }

    def build(self, root: str, disk: int) -> None:
        """Mount the view at `root`. The caller has a mount namespace of its own."""
        safe = linux.NO_SUID | linux.NO_DEVICES
        linux.mount("", "/", linux.RECURSIVE | linux.PRIVATE)
        linux.mount("root", root, safe, "tmpfs", "mode=755")
        _mount_scratch(root, disk)
        for path in (*self.shown, *_DEVICES):
            _bind(path, root + path)
        for path in {*self.shown, *self.inner_mounts}:
            linux.make_read_only(root + path)
        for path in self.covered:
            if os.path.isdir(root + path):
                linux.mount("hidden", root + path, safe | linux.READ_ONLY, "tmpfs")
            else:
                linux.mount(os.devnull, root + path, linux.BIND)
        os.mkdir(root + "/proc")
        # Containers that mask parts of /proc allow no new one, and little needs it.
        with suppress(PermissionError):
            linux.mount("proc", root + "/proc", safe | linux.NO_EXEC | linux.READ_ONLY, "proc")
        os.symlink("/proc/self/fd", root + "/dev/fd")
        for number, name in enumerate(("stdin", "stdout", "stderr")):
            os.symlink(f"fd/{number}", f"{root}/dev/{name}")
        linux.make_read_only(root)


def _mount_scratch(root: str, disk: int) -> None:
    """One file system behind every writable folder, so that they share one limit."""
    store = root + "/.scratch"
    os.mkdir(store)
    options = f"size={disk},nr_inodes={_MOST_FILES},mode=755"
    linux.mount("scratch", store, linux.NO_SUID | linux.NO_DEVICES, "tmpfs", options)
    for number, path in enumerate(_WRITABLE):
        os.mkdir(part := f"{store}/{number}")
        os.chmod(part, 0o1777)
        _bind(part, root + path)


def _bind(source: str, target: str) -> None:
    if os.path.isdir(source):
        os.makedirs(target, exist_ok=True)
    else:
        os.makedirs(os.path.dirname(target), exist_ok=True)
        os.close(os.open(target, os.O_CREAT))
    linux.mount(source, target, linux.BIND | linux.RECURSIVE)


def _prefixes() -> set[str]:
    # A virtual environment may reach its interpreter through a link to the real prefix.
    linked = Path(getattr(sys, "_base_executable", sys.executable)).parent.parent
    return {sys.prefix, sys.base_prefix, sys.base_exec_prefix, str(linked)}


def _libraries() -> list[str]:
    return [path for path in sys.path if Path(path).name in ("site-packages", "dist-packages")]


def _shown() -> list[str]:
    own = [os.path.join(prefix, part) for prefix in _prefixes() for part in _IN_PREFIX]
    own += [*_libraries(), *fekit.__path__, str(COURSE_ROOT / "datasets")]
    paths = {*_SYSTEM, *map(os.path.abspath, own), *map(os.path.realpath, own)}
    outermost: list[str] = []
    for path in sorted(filter(os.path.exists, paths)):
        if not any(Path(path).is_relative_to(other) for other in outermost):
            outermost.append(path)
    return outermost


def _private_parts_of_fekit() -> list[Path]:
    """In this copy of fekit, and in any other that is installed within sight."""
    copies = [Path(path) for path in fekit.__path__]
    copies += [Path(path, "fekit") for path in _libraries()]
    for prefix in {*_prefixes(), "/usr", "/usr/local"}:
        copies += Path(prefix).glob("lib*/python3*/*-packages/fekit")
    return [copy / part for copy in copies for part in _PRIVATE_PARTS]
