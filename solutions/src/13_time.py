# %% [markdown]
# # 13. Time: solutions
#
# Five exercises for [the chapter on time](../notebooks/13_time.ipynb). Mistakes with dates seldom raise an error, so test each answer on a case that you can work out in your head.

# %%
import numpy as np
import pandas as pd

import fekit

# %% [markdown]
# ## 1. Warm-up: how long was it out?
#
# `start` and `end` are Series of timestamps, for when some bikes were taken and brought back. Write `hours_between(start, end)`, which returns each duration as a number of hours, with its fraction: an hour and a half is 1.5.


# %% tags=["answer"]
def hours_between(start, end):
    return (end - start) / pd.Timedelta(hours=1)


# %%
fekit.check("time.hours_between", hours_between)

# %% [markdown] tags=["reasoning"]
# **Why it works.** A duration divided by a duration is a plain number, and the unit is written where the reader can see it. `.dt.total_seconds() / 3600` is the same. `.dt.seconds` would pass any test in which every bike came back within a day.

# %% [markdown]
# ## 2. A clock face
#
# Write `hour_circle(hours)`. Given a Series of hours from 0 to 23, return two columns that place the hours in order, evenly, round the circle of radius 1 about the origin. Any column names, starting point and direction will do. An hour must get the same place whichever other hours come with it.


# %% tags=["answer"]
def hour_circle(hours):
    angle = 2 * np.pi * hours / 24
    return pd.DataFrame({"sine": np.sin(angle), "cosine": np.cos(angle)})


# %%
fekit.check("time.hour_circle", hour_circle)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Hour 24 would be a full turn, and land on hour 0, so the last hour stops one step short. The period is a fact about days, and nothing is learned from the data. The starting point is free because a weighted sum of a sine and a cosine can put its peak at any hour.

# %% [markdown]
# ## 3. Repair: breakfast at midnight
#
# A server logs orders in UTC, but the Series `stamps` is naive: it carries no zone. `local_hour(stamps, zone)` should return the hour, a whole number from 0 to 23, that the clock showed in the named `zone` at each of those moments.
#
# With the code that you are given, customers in Sydney seem to order breakfast late in the evening. Repair it.


# %% tags=["answer"]
def local_hour(stamps, zone):
    return stamps.dt.tz_localize("UTC").dt.tz_convert(zone).dt.hour


# %%
fekit.check("time.local_hour", local_hour)

# %% tags=["reasoning"]
orders = pd.Series(pd.to_datetime(["2023-01-15 21:00", "2023-07-15 21:00"]), ["January", "July"])
local_hour(orders, "Australia/Sydney").to_dict()

# %% [markdown] tags=["reasoning"]
# **What was wrong.** The code declared that the digits were Sydney time already, so they never changed. The same UTC hour is 8 there in January and 7 in July. Summer comes at the other end of the year, which is one more reason to leave offsets to the zone database.

# %% [markdown]
# ## 4. Real data: is the office open?
#
# `stamps` is a Series of timestamps from the bike-hire table, and `holidays` is a Series of dates, each stored as its midnight. Write `is_working_day(stamps, holidays)`, which returns True for each timestamp that falls on a day from Monday to Friday that is not a holiday.

# %%
bikes = fekit.load("bikeshare")
days_off = bikes.loc[bikes["holiday"] == 1, "timestamp"].dt.normalize().drop_duplicates()
days_off.head(3).dt.strftime("%A %d %B").tolist()


# %% tags=["answer"]
def is_working_day(stamps, holidays):
    return (stamps.dt.day_of_week < 5) & ~stamps.dt.normalize().isin(holidays)


# %%
fekit.check("time.working_day", is_working_day)

# %% tags=["reasoning"]
assert (is_working_day(bikes["timestamp"], days_off) == bikes["workingday"]).all()

# %% [markdown] tags=["reasoning"]
# **Why it works.** It rebuilds the table's own column exactly. Without `normalize`, only the first hour of each holiday would match. Beware of borrowed weekday numbers too: this table's `weekday` column starts from Sunday, and pandas starts from Monday.

# %% [markdown]
# ## 5. Challenge: when does this customer usually log in?
#
# A bank wants each customer's usual hour, so that it can notice a login at an odd one. For someone who logs in at 23:00 and at 01:00, the mean says noon, when it should say midnight.
#
# `log` has the columns `customer` and `hour` (a decimal, at least 0 and less than 24). Write `usual_hour(log)`, which returns a Series indexed by customer. Place a customer's hours on the clock face, average those points, and give the hour in whose direction the average lies, again as a decimal between 0 and 24.


# %% tags=["answer"]
def usual_hour(log):
    angle = 2 * np.pi * log["hour"] / 24
    sine = np.sin(angle).groupby(log["customer"]).mean()
    cosine = np.cos(angle).groupby(log["customer"]).mean()
    return np.arctan2(sine, cosine) * 24 / (2 * np.pi) % 24


# %%
fekit.check("time.usual_hour", usual_hour)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The circle has no seam, so points on it can be averaged safely. `arctan2` turns the result back into an angle, using both signs to tell morning from evening. This is the *circular mean*, and it serves for wind directions too. The average point lies inside the circle, and its distance from the centre is a second feature for free: near $1$ for a creature of habit, and near $0$ for someone whose usual hour means nothing.
