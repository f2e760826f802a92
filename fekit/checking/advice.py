"""What a learner who is stuck is told to do. Each instruction must work in a new kernel too."""

import re
from collections.abc import Sequence

_CODE_OR_MARKUP = re.compile(r"`[^`]+`|(?P<markup>[*_<>$~\\])")


def solution_advice(exercise_id: str) -> str:
    """How to see the worked answer, as Markdown."""
    call = f'import fekit; fekit.solution("{exercise_id}")'
    return f"Still stuck? For a worked answer, run `{call}` in a new cell."


def folded_hints(hints: Sequence[str], closing: str = "") -> str:
    """Markdown that shows one more hint with each click, and `closing` after the last.

    It needs no kernel, and running the notebook opens nothing.
    """
    inner = closing
    for number, hint in reversed(list(enumerate(hints, start=1))):
        summary = f"<summary>Hint {number} of {len(hints)}</summary>"
        parts = [f"<details>{summary}", _as_markdown(hint), inner, "</details>"]
        inner = "\n\n".join(filter(None, parts))
    return inner


def _as_markdown(hint: str) -> str:
    """A hint's only markup is `backticks`, so `a * x**b` outside them must not turn bold."""
    return _CODE_OR_MARKUP.sub(
        lambda found: f"&#{ord(found[0])};" if found["markup"] else found[0], hint
    )
