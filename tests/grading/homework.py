"""A small private assignment, and ways to hand it in."""

import csv
import io
import json
import zipfile

from fekit.cli import main

EXERCISES = """
import pandas as pd
from fekit.checking import Case, Exercise, shuffled_index

def numbers(rng):
    return Case(values=pd.Series(rng.normal(5, 2, 6), shuffled_index(rng, 6)))

def declare(name, points):
    starter = f"def {name}(values):\\n    ..."
    return Exercise(f"hw.{name}", name, starter, numbers, points=points, prompt="Do it.", cases=2)

centre, double = declare("centre", 1), declare("double", 2)
centre.reference(lambda values: values - values.mean())  # SECRET-REFERENCE
centre.mistake("That is the median.")(lambda values: values - values.median())
double.reference(lambda values: values * 2)
"""
CENTRE = "def centre(values):\n    return values - values.mean()"
MEDIAN = "def centre(values):\n    return values - values.median()"
DOUBLE = "def double(values):\n    return values + values"
WRONG = "def centre(values):\n    return values\ndef double(values):\n    return values"


def notebook(*sources, metadata=None, **cell_fields):
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [{**blank, "source": text.splitlines(True), **cell_fields} for text in sources]
    return json.dumps(
        {"cells": cells, "metadata": metadata or {}, "nbformat": 4, "nbformat_minor": 4}
    )


RIGHT = notebook(CENTRE, DOUBLE)


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def zipped(files):
    return write_zip(io.BytesIO(), files).getvalue()


def fekit(*words):
    return main([str(word) for word in words])


def make_assignment(folder, *options):
    write_files(folder, {"mine.py": EXERCISES})
    assert fekit("assign", folder / "mine.py", "--out", folder / "hw", *options) == 0
    return folder / "hw"


def read_grades(out, name="grades.csv"):
    with open(out / name, encoding="utf-8-sig", newline="") as table:
        return {row["student"]: row for row in csv.DictReader(table)}
