# %% [markdown]
# # 16. Aggregates: solutions
#
# Six exercises for [the chapter on aggregates](../notebooks/16_aggregates.ipynb). Each returns one number for each row. If you return a Series, it must keep those rows' labels, and remember that `merge` and `merge_asof` throw labels away.

# %%
import numpy as np
import pandas as pd

import fekit

# %% [markdown]
# ## 1. Warm-up: how often have we seen it?
#
# `train` and `test` are Series of tail numbers. Write `count_encode(train, test)`, which returns, for each row of `test`, the number of times that its level occurs in `train`. Some levels are new.


# %% tags=["answer"]
def count_encode(train, test):
    return test.map(train.value_counts()).fillna(0)


# %%
fekit.check("aggregates.counts", count_encode)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Most encoders in this chapter have these three parts: a table learned from the training rows, a look-up, and a rule for new levels. A count reads no target, so it needs no cross-fitting. It is still learned, and counting within `test` would give the same aircraft a different value in every batch.

# %% [markdown]
# ## 2. A gradual fallback
#
# The Series `levels` and `target` hold the training flights' tail numbers and their delays in minutes. Write `smoothed_means(levels, target, new_levels, m)`. For each row of the Series `new_levels`, return its level's mean target after adding `m` imaginary rows whose target is the mean of all the training rows. Some levels are new.
#
# For example, if the overall mean is 10 and `m` is 3, an aircraft with one delay of 50 gets 20.


# %% tags=["answer"]
def smoothed_means(levels, target, new_levels, m):
    groups, overall = target.groupby(levels), target.mean()
    table = (groups.sum() + m * overall) / (groups.size() + m)
    return new_levels.map(table).fillna(overall)


# %%
fekit.check("aggregates.smoothed", smoothed_means)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The imaginary rows add `m * overall` to the total and `m` to the count. The value for a new level is no special case: it is what the same formula gives with no real rows. `TargetEncoder(smooth=m, target_type="continuous")` learns the same table.

# %% [markdown]
# ## 3. Repair: a join that changes the flights
#
# `flights` has a column `tailnum`. `register` has `tailnum`, `year` and `seats`, in no order, and an aircraft gets a new entry in each year that it is refitted. All the entries are older than the flights.
#
# `seats_of(flights, register)` should return one value for each flight: the seats in its aircraft's newest entry, or NaN if the aircraft has none. Repair it. On these tables, flights 7, 3 and 9 should get 180, NaN and 55.

# %%
trips = pd.DataFrame({"tailnum": ["N1", "N2", "N3"]}, index=[7, 3, 9])
entries = pd.DataFrame(
    {"tailnum": ["N1", "N3", "N1"], "year": [2011, 2008, 2004], "seats": [180, 55, 200]}
)


# %% tags=["answer"]
def seats_of(flights, register):
    newest = register.sort_values("year").drop_duplicates("tailnum", keep="last")
    joined = flights.join(newest.set_index("tailnum"), on="tailnum", validate="many_to_one")
    return joined["seats"]


# %%
seats_of(trips, entries)

# %%
fekit.check("aggregates.safe_join", seats_of)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** The merge copied flights whose aircraft had several entries, dropped those with none, and renumbered the rest. On the small tables one copy and one loss cancel, so even counting the rows would not have warned you. `join` is a left join that keeps the index, and `validate` guards the step before it.

# %% [markdown]
# ## 4. Cross-fitting by hand
#
# The Series `levels`, `target` and `fold` describe the same training rows, and `fold` holds each row's fold number. Write `cross_fit_means(levels, target, fold)`. Each row gets the mean target of the rows with its level in all the **other** folds, with no smoothing. If there are none, it gets the mean target of all the rows in the other folds.


# %% tags=["answer"]
def cross_fit_means(levels, target, fold):
    encoded = pd.Series(np.nan, index=levels.index)
    for k in fold.unique():
        others = fold != k
        means = target[others].groupby(levels[others]).mean()
        encoded[~others] = levels[~others].map(means).fillna(target[others].mean())
    return encoded


# %%
fekit.check("aggregates.cross_fit", cross_fit_means)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Each fold is treated exactly as a test set will be, including the chance that its level is new. There is a simple test for any such code: change one row's target, and that row's own encoding must not move. A fallback of `target.mean()` fails it.

# %% [markdown]
# ## 5. Real data: the latest news
#
# `departures` holds real flights, with `origin`, `sched_dep_utc` and `dep_delay` (minutes late in leaving, negative if early). `questions` has the columns `origin` and `time`, in UTC. Neither is sorted, nothing is missing, and no two flights left at the same moment.
#
# Write `latest_delay(departures, questions)`. For each question, return the `dep_delay` of the flight that had most recently **really left** that airport, strictly before `time`, however long ago. Return NaN if none had.

# %%
fekit.load("flights")[["origin", "sched_dep_utc", "dep_delay"]].head(3)


# %% tags=["answer"]
def latest_delay(departures, questions):
    left = departures["sched_dep_utc"] + pd.to_timedelta(departures["dep_delay"], unit="min")
    log = departures.assign(time=left.dt.as_unit("us")).sort_values("time")
    asked = questions.sort_values("time")
    found = pd.merge_asof(asked, log, on="time", by="origin", allow_exact_matches=False)
    return found["dep_delay"].set_axis(asked.index).reindex(questions.index)


# %%
fekit.check("aggregates.point_in_time", latest_delay)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The first line is the one that matters: it works out when each fact became known. Going by the schedule leaks most on the worst days, when it tells you of a three-hour delay one minute into the wait. The rest is bookkeeping. `merge_asof` needs sorted times in one unit, and returns its rows in the order of `asked` with new labels, so we put the old ones back.

# %% [markdown]
# ## 6. Challenge: break leave-one-out
#
# Why bother with folds? A colleague gives each training row the mean target of all the **other rows** of its level. "No row sees its own target, so nothing can leak."
#
# Prove otherwise. Write `recover_target(levels, encoded)`, which is given only the Series of levels and that encoding, and returns every row's exact target. The targets are delays in minutes, there is no smoothing, and every level has at least two rows. Try it on paper first: delays of 0, 10 and 50 are encoded as 30, 25 and 5.


# %% tags=["answer"]
def recover_target(levels, encoded):
    groups = encoded.groupby(levels)
    return groups.transform("sum") - (groups.transform("size") - 1) * encoded


# %%
fekit.check("aggregates.leave_one_out", recover_target)

# %% [markdown] tags=["reasoning"]
# **Why it works.** If a level's $n$ targets add up to $S$, a row with target $y$ is encoded as $e = (S - y) / (n - 1)$. The encodings also add up to $S$, so $y = S - (n - 1)\,e$. Within a level, the encoding is the target turned upside down.
#
# A model does not need the algebra. A tree can find the level from the rough size of the encoding, and read the target from its last digits. Here it "predicts" coin flips:

# %% tags=["reasoning"]
from sklearn.tree import DecisionTreeClassifier

rng = np.random.default_rng(0)
level, coin = pd.Series(rng.integers(5, size=2000)), pd.Series(rng.integers(2, size=2000))
groups = coin.groupby(level)
left_out = ((groups.transform("sum") - coin) / (groups.transform("size") - 1)).to_frame()
accuracy = DecisionTreeClassifier(random_state=0).fit(left_out, coin).score(left_out, coin)
print(f"training accuracy {accuracy:.2f}, from {left_out[0].nunique()} distinct values")
assert accuracy > 0.95

# %% [markdown] tags=["reasoning"]
# With a few large folds, all the rows of a level in one fold share a single value whatever their targets, so the encoding cannot tell them apart.
