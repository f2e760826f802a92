"""Reach verdicts on what a student's process sends, in the teacher's process."""

import json
import threading
from collections import OrderedDict
from dataclasses import replace

import cloudpickle

import fekit.exercises
from fekit.checking.judging import Examiner
from fekit.checking.verdict import Verdict
from fekit.grading.assignment import Assignment, is_built_in
from fekit.grading.execute.student.protocol import Question
from fekit.grading.output import digest

_REMEMBERED_VERDICTS = 512
_LONGEST_EVIDENCE = 2000


class Judge:
    """An assignment's exercises on its seed. Threads may share it.

    `questions` are what a student's process is given. `public` are the exercises on which a
    student can get a verdict for themselves, and so may be told one.
    """

    def __init__(self, assignment: Assignment) -> None:
        self._examiners = {one.id: Examiner(one, assignment.seed) for one in assignment.exercises}
        self.public = {one.id for one in assignment.exercises if is_built_in(one)}
        # An input may be a function, and the student's process cannot import its module.
        cloudpickle.register_pickle_by_value(fekit.exercises)
        try:
            self.questions = {
                id_: Question(examiner.exercise.name, cloudpickle.dumps(examiner.scripts))
                for id_, examiner in self._examiners.items()
            }
        finally:
            cloudpickle.unregister_pickle_by_value(fekit.exercises)
        self._verdicts: OrderedDict[str, Verdict] = OrderedDict()
        self._lock = threading.Lock()

    def verdict(self, exercise: str, attempt: bytes) -> Verdict:
        """The verdict on an attempt in JSON, which may be malformed."""
        key = digest(exercise, attempt)
        with self._lock:
            # An answer is often sent twice, and many students give the very same one.
            if key not in self._verdicts:
                self._verdicts[key] = self._judge(exercise, attempt)
                if len(self._verdicts) > _REMEMBERED_VERDICTS:
                    self._verdicts.popitem(last=False)
            self._verdicts.move_to_end(key)
            return self._verdicts[key]

    def _judge(self, exercise: str, attempt: bytes) -> Verdict:
        try:
            data = json.loads(attempt)
        except (ValueError, RecursionError):
            data = None
        verdict = self._examiners[exercise].judge(data)
        return replace(verdict, evidence=verdict.evidence[:_LONGEST_EVIDENCE])
