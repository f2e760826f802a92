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
