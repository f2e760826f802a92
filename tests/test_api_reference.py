"""Everything public has its parameters described, and an example that runs."""

import doctest
import re
import sys

import numpy as np
import pandas as pd
import pytest

import fekit
from tools import api_reference

PUBLIC = {
    name: member
    for members in api_reference.public_objects().values()
    for name, member in members.items()
}


@pytest.mark.parametrize("name", PUBLIC)
def test_parameters_are_described_and_the_example_runs(name):
    member = PUBLIC[name]
    sections = api_reference.sections(member)
    terms = re.findall(r"^\S[^:\n]*", sections.get("Parameters", ""), re.MULTILINE)
    described = set(re.findall(r"\w+", " ".join(terms)))
    assert {one.name for one in api_reference.parameters(member)} <= described
    names = {**vars(sys.modules[member.__module__]), "fekit": fekit, "np": np, "pd": pd}
    test = doctest.DocTestParser().get_doctest(member.__doc__, names, name, None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert tried and not failed


def test_the_page_is_up_to_date():
    stored = api_reference.PAGE.read_text(encoding="utf-8")
    assert stored == api_reference.page(), "run python -m tools.api_reference"
