import numpy as np
import pandas as pd
import pytest

import fekit


def hours(rides):
    return pd.get_dummies(rides["hr"]).join(rides[["temp", "hum"]])


def profiles(rides):
    slots = pd.get_dummies(rides["hr"] + 24 * rides["workingday"])
    return slots.join(rides[["temp", "hum"]]).join(pd.get_dummies(rides["mnth"]))


@pytest.mark.parametrize(
    ("entry", "credit", "words"),
    [
        (lambda rides: rides[["temp"]], 0, "Bronze needs 62"),
        (hours, 1 / 3, "bronze. For silver, reach 45"),
        (profiles, 2 / 3, "silver. For gold, reach 32"),
        (lambda rides: profiles(rides).assign(leak=rides["casual"]), 0, "leak the target"),
        (lambda rides: pd.get_dummies(rides["day"] * 2 + rides["hr"] % 2), 0, "the limit is"),
        (lambda rides: hours(rides).assign(lag=rides["temp"].shift()), 0, "'lag' has missing"),
    ],
)
def test_an_entry_earns_its_tier(entry, credit, words):
    verdict = fekit.check("capstone.bikes", entry)
    assert verdict.credit == pytest.approx(credit)
    assert words in verdict.message


YEAR = fekit.load("bikeshare")
EVEN, ODD = YEAR.query("day % 2 == 0"), YEAR.query("day % 2 == 1")


def looked_up(rides, keys, source=EVEN, count="bikers", how="mean"):
    return rides.join(source.groupby(keys)[count].agg(how).rename("x"), on=keys)["x"].fillna(0)


def lagged(rides, hours):
    return looked_up(rides, ["timestamp"], YEAR.assign(bikers=YEAR["bikers"].shift(hours)))


def in_pieces(rides, column):
    """No one piece looks like the counts."""
    return pd.get_dummies(rides["hr"], prefix="at").mul(column, axis=0)


LOOKUPS = {
    "a part of the target": lambda r: looked_up(r, ["timestamp"], count="registered"),
    "the other part": lambda r: looked_up(r, ["day", "hr"], count="casual"),
    "by position": lambda r: EVEN["bikers"].to_numpy(),
    "its logarithm": lambda r: np.log1p(looked_up(r, ["timestamp"])),
    "with noise": lambda r: EVEN["bikers"] + np.random.default_rng(0).normal(0, 35, len(r)),
    "means": lambda r: looked_up(r, ["mnth", "workingday", "hr"]),
    "means of other days": lambda r: looked_up(r, ["mnth", "workingday", "hr"], ODD),
    "a mean profile": lambda r: looked_up(r, ["workingday", "hr"], YEAR),
    "a median profile": lambda r: looked_up(r, ["hr"], YEAR, how="median"),
    "daily means": lambda r: looked_up(r, ["day"]),
    "last hour": lambda r: lagged(r, 1),
    "yesterday": lambda r: lagged(r, 24),
    "in pieces": lambda r: in_pieces(r, looked_up(r, ["timestamp"])),
    "last hour in pieces": lambda r: in_pieces(r, lagged(r, 1)),
}


@pytest.mark.parametrize("lookup", LOOKUPS.values(), ids=LOOKUPS)
def test_looking_up_the_target_earns_no_tier(lookup):
    verdict = fekit.check("capstone.bikes", lambda r: np.column_stack([profiles(r), lookup(r)]))
    assert verdict.credit == 0 and "leaking entry" in verdict.message


def bump(rides, hour, width):
    return np.exp(-(((rides["hr"] - hour) / width) ** 2) / 2)


def drawn_by_hand(rides):
    commute = 0.8 * bump(rides, 8, 1) + bump(rides, 17.5, 1.5) + 0.3 * bump(rides, 13, 4)
    return commute.where(rides["workingday"] == 1, 0.7 * bump(rides, 14, 3.5))


HONEST = {
    "waves": lambda r: np.column_stack([np.cos((r["hr"] - p / 2) * np.pi / 12) for p in range(24)]),
    "bumps": lambda r: np.column_stack(
        [bump(r, h, w) * x for h in range(6, 20) for w in (1, 3, 5) for x in (1, r["temp"])]
    ),
    "a profile drawn by hand": lambda r: np.c_[drawn_by_hand(r), drawn_by_hand(r) * r["temp"]],
    "a table of the weather": lambda r: looked_up(r, ["mnth", "hr"], YEAR, count="temp"),
}


@pytest.mark.parametrize("columns", HONEST.values(), ids=HONEST)
def test_an_honest_entry_is_not_accused(columns):
    verdict = fekit.check("capstone.bikes", lambda r: np.column_stack([profiles(r), columns(r)]))
    assert verdict.credit >= 2 / 3
