"""The one error that fekit raises for a user's slip."""


class FekitError(ValueError):
    """Bad input, with a message that names the cause and the way out."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of frames from inside fekit, which would not help.
        return [f"FekitError: {self}"]
