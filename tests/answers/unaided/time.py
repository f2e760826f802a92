"""Answers to the time exercises."""

from datetime import UTC
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
from scipy import stats


def hours_between(start, end):
    return (end.to_numpy() - start.to_numpy()) / np.timedelta64(1, "h")


def hour_circle(hours):
    points = np.exp(-1j * (0.7 + np.radians(15.0 * hours.to_numpy())))
    return np.column_stack([points.real, points.imag]).astype("float32")


def local_hour(stamps, zone):
    return [
        stamp.to_pydatetime().replace(tzinfo=UTC).astimezone(ZoneInfo(zone)).hour
        for stamp in stamps
    ]


def is_working_day(stamps, holidays):
    return np.is_busday(
        stamps.to_numpy().astype("datetime64[D]"),
        holidays=holidays.to_numpy().astype("datetime64[D]"),
    )


def usual_hour(log):
    return pd.Series(
        {
            customer: stats.circmean(log.loc[log["customer"] == customer, "hour"], high=24)
            for customer in log["customer"].unique()[::-1]
        }
    )
