"""How long the first check of each exercise takes, with its chapter already imported.

    python -m benchmarks.checks

A wrong answer is the slow case, because every known mistake is run to find its diagnosis.
"""

import statistics
import time

from fekit.checking.exercise import Answer, Exercise
from fekit.checking.judging import Examiner
from fekit.course import built_in_course


def seconds(exercise: Exercise, answer: Answer) -> float:
    started = time.perf_counter()
    Examiner(exercise, seed=0).check(answer)
    return time.perf_counter() - started


def main() -> None:
    exercises = built_in_course().exercises
    right = {exercise.id: seconds(exercise, exercise.references[0]) for exercise in exercises}
    wrong = {
        exercise.id: seconds(exercise, exercise.mistakes[0].answers[0]) for exercise in exercises
    }
    print(f"{len(exercises)} exercises (target: a typical check in about 0.3 s)")
    for label, times in (("right answer", right), ("wrong answer", wrong)):
        slowest = sorted(times, key=times.__getitem__)[:-4:-1]
        worst = ", ".join(f"{name} {times[name]:.2f}" for name in slowest)
        print(f"{label}: median {statistics.median(times.values()):.2f} s; slowest {worst}")


if __name__ == "__main__":
    main()
