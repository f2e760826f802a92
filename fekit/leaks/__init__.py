"""Find leaks by experiment: change or remove rows, and watch the features move."""

from fekit.leaks.finder import find_leaks
from fekit.leaks.report import Leak, LeakReport, Suspicion

__all__ = ["Leak", "LeakReport", "Suspicion", "find_leaks"]
