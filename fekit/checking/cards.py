"""The box in which verdicts, hints and progress appear. It takes its colours from the theme."""

import re
from html import escape

GREY = "#888888"


def prose(text: str) -> str:
    """Text as a paragraph of HTML, with `backticks` as code."""
    marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
    return f'<p style="margin:0.3em 0;white-space:pre-wrap">{marked}</p>'


def folded(title: str, text: str) -> str:
    """Preformatted text behind a line that opens it."""
    return (
        f'<details><summary style="cursor:pointer">{escape(title)}</summary>'
        f'<pre style="overflow-x:auto;white-space:pre">{escape(text)}</pre></details>'
    )


def card(heading: str, body_html: str, colour: str) -> str:
    """A card. The heading says in words whatever the colour suggests."""
    return (
        '<div class="fekit-card tex2jax_ignore mathjax_ignore" role="status" '
        f'style="border-left:5px solid {colour};background:{colour}1a;'
        'padding:0.5em 0.9em;max-width:52em">'
        f"<strong>{escape(heading)}</strong>{body_html}</div>"
    )
