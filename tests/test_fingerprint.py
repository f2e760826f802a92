"""Is an answer "still as it was given"? Run these on each new Python, as bytecode changes."""

import pytest

from fekit.checking.fingerprint import BLANK, of_answer, of_source

FUNCTION = """\
LIMIT = 10

def helper(values):
    return values * 2

def answer(table, width=3, *, how="any"):
    low, high = table.min(axis=0), math.floor(table.max())
    if low < high and how in {"any", "all"}:
        table = table.clip(lower=low)[1:5]
    for step in range(width):
        if step is None:
            continue
        table = -table + step
    names = [f"{name!r:>4}" for name in table if name]
    return helper(table.apply(lambda row: row[0])), (low, high), names, LIMIT
"""
CLASS = """\
class answer(Base):
    power = 2

    def __init__(self, share: float = 0.5):
        self.share = share

    @staticmethod
    def _square(values):
        return values**2

    @property
    def half(self):
        return self.share / 2
"""
EDITS = [
    (FUNCTION, "lower=", "upper="),
    (FUNCTION, "axis=0", "axis=1"),
    (FUNCTION, "axis=0", "0"),
    (FUNCTION, "[1:5]", "[1:6]"),
    (FUNCTION, "[1:5]", "[1::5]"),
    (FUNCTION, "row[0]", "row[1]"),
    (FUNCTION, "width=3", "width=4"),
    (FUNCTION, 'how="any"', 'how="all"'),
    (FUNCTION, "table, width=3", "width, table=3"),
    (FUNCTION, "low < high", "low <= high"),
    (FUNCTION, "low < high", "high < low"),
    (FUNCTION, " and ", " or "),
    (FUNCTION, "how in", "how not in"),
    (FUNCTION, '"all"}', '"none"}'),
    (FUNCTION, "is None", "is not None"),
    (FUNCTION, "continue", "break"),
    (FUNCTION, "-table", "~table"),
    (FUNCTION, "-table", "+table"),
    (FUNCTION, "+ step", "- step"),
    (FUNCTION, "table.max()", "table.max"),
    (FUNCTION, "(low, high)", "[low, high]"),
    (FUNCTION, "!r", "!s"),
    (FUNCTION, "if name]", "if not name]"),
    (FUNCTION, "    names =", "        names ="),
    (FUNCTION, "    return helper", "    helper"),
    (FUNCTION, "values * 2", "values * 3"),
    (FUNCTION, "LIMIT = 10", "LIMIT = 11"),
    (f"import functools\n{FUNCTION}".replace("def a", "@functools.cache\ndef a"), "=0", "=1"),
    (CLASS, "(Base)", "(Mixin, Base)"),
    (CLASS, "power = 2", "power = 3"),
    (CLASS, "= 0.5", "= 0.25"),
    (CLASS, "def half", "def halve"),
    (CLASS, "**2", "**3"),
    (CLASS, "/ 2", "// 2"),
]
COSMETIC = [
    (FUNCTION, "", ""),
    (FUNCTION, "LIMIT = 10", "import math\n# A comment\n\nLIMIT = 10"),
    (FUNCTION, "    low, high =", '    """A docstring."""\n    low, high ='),
    (FUNCTION, "(low, high)", "(\n        low,\n        high,\n    )"),
    (FUNCTION, '"any"', "'any'"),
    (FUNCTION, "(table, width", "(table: list, width"),
    (CLASS, "", ""),
    (CLASS, "    power", '    """A docstring."""\n\n    power'),
]


def run(source):
    names = {"Base": type("Base", (), {}), "Mixin": type("Mixin", (), {})}
    exec(source, names)
    return names["answer"]


@pytest.mark.parametrize(("starter", "old", "new"), EDITS, ids=[edit[2] for edit in EDITS])
def test_the_smallest_edit_is_an_attempt(starter, old, new):
    assert of_answer(run(starter.replace(old, new))) not in (of_source(starter, "answer"), BLANK)


@pytest.mark.parametrize(("starter", "old", "new"), COSMETIC, ids=range(len(COSMETIC)))
def test_comments_and_layout_are_no_attempt(starter, old, new):
    assert old in starter
    assert of_answer(run(starter.replace(old, new))) == of_source(starter, "answer")


@pytest.mark.parametrize(
    "body", ["...", "pass", "return", '"""To do."""', "raise NotImplementedError()"]
)
def test_an_empty_body_is_blank(body):
    assert of_answer(run(f"def answer(x):\n    {body}")) == BLANK
    assert of_answer(run(f"class answer:\n    def fit(self, x):\n        {body}")) == BLANK


@pytest.mark.parametrize("body", ["return 0", "return x", "return []", "return answer(x)"])
def test_a_short_body_is_not_blank(body):
    assert of_answer(run(f"def answer(x):\n    {body}")) != BLANK


def test_a_starter_that_tries_itself_out_is_not_run(capsys):
    of_source("def answer():\n    print('ran')\n\nanswer()\nresult = answer()", "answer")
    assert capsys.readouterr().out == ""
