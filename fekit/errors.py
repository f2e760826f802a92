"""The errors that fekit raises for a user's slip."""


class FekitError(ValueError):
    """Bad input, with a message that names the cause and the way out."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of frames from inside fekit, which would not help.
        return [f"{type(self).__name__}: {self}"]


class ExerciseError(FekitError):
    """A fault in an exercise's declaration. It is its author's to mend, and never a student's."""
