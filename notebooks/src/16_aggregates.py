# %% [markdown]
# # 16. Aggregates
#
# Are some aeroplanes just late? Every aircraft has a registration painted on its tail, and we have a year of departures from New York. So work out each aircraft's record, and give it to a model that predicts late arrivals. The training score leaps. On new flights, the model is worse than one that never heard of tail numbers.
#
# An **aggregate** is a feature computed from *other rows*: a count, a mean, the latest reading. Aggregates are among the strongest features there are, and the easiest to cheat with by accident. We will put one question to each of them: **which rows went into this number, and would I have had them at the time?**
#
# By the end of this chapter you can:
#
# - code a column with thousands of levels by rolling up, counting, hashing or its mean target;
# - explain why smoothing and cross-fitting cure two different faults;
# - join other tables without gaining rows, losing rows or seeing the future.
#
# **Time:** about 55 minutes. **Builds on:** [chapter 4](04_categorical.ipynb), [chapter 14](14_windows.ipynb).

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from sklearn.model_selection import KFold, train_test_split

import fekit

sns.set_theme(style="whitegrid", palette="colorblind")

flights = fekit.load("flights").dropna(subset=["arr_delay"])  # drops cancelled and diverted flights
flights["late"] = (flights["arr_delay"] > 15).astype(int)
flights["hour"] = flights["sched_dep_utc"].dt.tz_convert("America/New_York").dt.hour
train, test = train_test_split(flights, test_size=0.3, random_state=0)

overall = train["late"].mean()
record = train.groupby("tailnum")["late"].agg(flights="size", late="sum", share="mean")
print(f"{len(record)} aircraft; {overall:.0%} of flights are over 15 minutes late")
record.sort_values(["share", "tailnum"], ascending=False).head(3)

# %% [markdown]
# ## A league table of luck
#
# The worst aircraft, it seems, are late every time. Look at how often they flew. Replacing a level by the mean target of its rows, our `share`, is called **target encoding**. It turns a label with 3,671 levels into one column. Let us add it to a logistic regression that knows only the hour of departure, and score by AUC, where guessing gets $0.5$. AUC needs only a ranking, so we use `decision_function`, the model's raw score before it becomes a probability.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def aucs(model, on_train, on_test):
    model.fit(on_train, train["late"])
    pairs = [(train, on_train), (test, on_test)]
    return [roc_auc_score(rows["late"], model.decision_function(x)) for rows, x in pairs]


def with_hour(on_train, on_test):
    model = make_pipeline(StandardScaler(), LogisticRegression())
    return aucs(model, np.c_[train["hour"], on_train], np.c_[test["hour"], on_test])


def look_up(table, unseen):
    """Each flight's entry in a table of aircraft, for the training rows and for the test rows."""
    return [rows["tailnum"].map(table).fillna(unseen) for rows in (train, test)]


# %% [markdown]
# A test flight whose aircraft is new to us has no record, and gets the overall share.

# %%
scores = pd.DataFrame(columns=["train", "test"], dtype=float)
scores.loc["hour alone"] = aucs(LogisticRegression(), train[["hour"]], test[["hour"]])
scores.loc["plain mean"] = with_hour(*look_up(record["share"], unseen=overall))
gain = scores.loc["plain mean"] - scores.loc["hour alone"]
assert gain["train"] > 0.05 and gain["test"] < -0.02
scores.round(2)

# %% [markdown]
# In training, 0.63 becomes 0.72. On the test rows it becomes 0.60. Two separate things have gone wrong, and the first shows if we plot each record against the number of flights behind it. Beside the real aircraft is a fleet with no differences at all: the same flights, with the outcomes shuffled.

# %% alt="Two scatter plots of an aircraft's share of late flights against its number of flights, for real and shuffled outcomes. Both are funnels, running from 0 to 1 for rarely seen aircraft and narrowing round the overall share. The real funnel is only a little wider."
rng = np.random.default_rng(0)
shuffled = train.assign(late=rng.permutation(train["late"])).groupby("tailnum")["late"].mean()
assert 1 < record["share"].std() / shuffled.std() < 1.2

fig, axes = plt.subplots(1, 2, figsize=(10, 3.6), sharey=True, layout="constrained")
for ax, name, share in zip(axes, ["real", "shuffled"], [record["share"], shuffled], strict=True):
    ax.plot(record["flights"], share, ".", alpha=0.25)
    ax.axhline(overall, color="black", linestyle="--")
    ax.set(xlabel="Training flights of the aircraft", title=f"{name} outcomes")
axes[0].set_ylabel("Share of its flights late")
fig.suptitle("Luck alone draws almost the same league table")
plt.show()

# %% [markdown]
# ## First repair: trust small groups less
#
# A mean of two flights is mostly luck. We could fall back on the overall share below some number of flights, but then one more flight would switch an aircraft from no trust to full trust. **Smoothing** makes the fallback gradual. Give every aircraft $m$ imaginary flights of exactly average lateness, on top of its $n$ real ones:
#
# $$\text{encoding} = \frac{n \times \text{own mean} + m \times \text{overall mean}}{n + m}.$$
#
# An unseen aircraft gets the overall mean, one with $m$ flights goes halfway to its own, and a busy one speaks for itself. The same blend steadies any group statistic, such as the neighbourhood means and spreads of [chapter 2](02_scaling.ipynb).

# %%
m = 50
record["smoothed"] = (record["late"] + m * overall) / (record["flights"] + m)
scores.loc["smoothed"] = with_hour(*look_up(record["smoothed"], unseen=overall))
print(scores.round(2))
assert scores["test"]["plain mean"] < scores["test"]["smoothed"] < scores["test"]["hour alone"]

examples = [record["share"].idxmax(), record["share"][record["flights"] > 60].idxmax()]
record.loc[examples].round(2)

# %% [markdown]
# The ranking is now sensible: a long bad record counts for more than one bad day. Yet the test score, 0.62, is still below that of the hour alone, and the training score is still far above it.
#
# ## Second repair: keep a row out of its own feature
#
# Which rows went into the number? For a training flight, *that flight did*. If it was late, it raised its own aircraft's record. The feature holds a trace of the answer, the model learns to lean on it, and test flights carry no such trace. Smoothing makes the trace smaller, but the model just magnifies it again.
#
# **Cross-fitting** removes it. Deal the training rows into five folds, and encode each fold with means from the other four. Test rows use the means of all the training rows, as before. scikit-learn's `TargetEncoder` does both repairs.

# %%
from sklearn.preprocessing import TargetEncoder

folds = KFold(5, shuffle=True, random_state=0)
encoder = TargetEncoder(smooth=m, cv=folds)
cross_fitted = encoder.fit_transform(train[["tailnum"]], train["late"])
encoded_test = encoder.transform(test[["tailnum"]])

scores.loc["smoothed, cross-fitted"] = with_hour(cross_fitted, encoded_test)
assert scores["test"].idxmax() == "smoothed, cross-fitted" and np.ptp(scores.iloc[-1]) < 0.01
scores.round(2)

# %% [markdown]
# The training score has fallen to 0.64, and it now tells the truth. The test rows were given exactly the same feature as before. Their score rose because the model learned how little to trust it. The picture shows what each version teaches.

# %% alt="Share of late flights against the encoded value, in ten groups. For training rows that are in their own mean the line is steep. For cross-fitted training rows it is gentle, and lies close to the line for test rows."
lessons = {
    "training rows, in their own mean": (train, look_up(record["smoothed"], overall)[0], "o--"),
    "training rows, cross-fitted": (train, cross_fitted[:, 0], "s-"),
    "test rows": (test, encoded_test[:, 0], "k^:"),
}
fig, ax = plt.subplots(figsize=(7.5, 3.8))
for name, (rows, encoded, style) in lessons.items():
    points = rows[["late"]].assign(encoded=encoded)
    tenths = points.groupby(pd.qcut(points["encoded"].round(6), 10)).mean()
    ax.plot(tenths["encoded"], tenths["late"], style, label=name)
ax.set(xlabel="Encoded tail number (mean of each tenth of the rows)", ylabel="Share really late")
ax.set_title("Without cross-fitting, the model learns a slope that is too steep")
ax.legend()
plt.show()

# %% [markdown]
# ### Try it: can smoothing do the job alone?
#
# On the left are the aircraft's encoded values, and on the right the scores for every amount of smoothing.
#
# 1. Raise the smoothing. Which aircraft move first?
# 2. At the far right the encodings look identical. Predict the training score, then look. Does the test score ever pass the hour alone?
# 3. Switch on cross-fitting. Which panel changes? How much does the choice of smoothing matter now?

# %%
from fekit.explorers.aggregates import SmoothingExplorer

SmoothingExplorer()

# %% [markdown]
# ## Why not leave out just the one row?
#
# Folds look like a clumsy way to keep a row out of its own feature. **Leave-one-out** encoding seems neater: give each flight the mean of all the *other* flights of its group. We try it on the three airports, with a model that can split finely.

# %%
from sklearn.tree import DecisionTreeClassifier


def leave_one_out(rows):
    late = rows.groupby("origin")["late"]
    others = (late.transform("sum") - rows["late"]) / (late.transform("size") - 1)
    return others.to_frame("others")


tree = DecisionTreeClassifier(max_depth=5, random_state=0).fit(leave_one_out(train), train["late"])
for_test = test["origin"].map(train.groupby("origin")["late"].mean()).to_frame("others")
on_train = roc_auc_score(train["late"], tree.predict(leave_one_out(train)))
on_test = roc_auc_score(test["late"], tree.predict(for_test))
print(f"AUC {on_train:.2f} on training rows, {on_test:.2f} on test rows")
assert on_train == 1 and on_test < 0.55
leave_one_out(train).groupby([train["origin"], train["late"]]).mean().unstack().round(5)

# %% [markdown]
# A perfect training score, from the airport alone! The table shows how. An airport's total is the same for all its flights, so the feature takes just two values there: a slightly lower one if this flight was late, and a slightly higher one if it was not. Subtracting the target has written it into the feature. Folds escape this, because late and punctual flights of one fold get the very same number.
#
# `fekit.find_leaks` recognises the pattern by swapping the targets of two flights.

# %%
report = fekit.find_leaks(leave_one_out, train.head(500), target="late")
assert report.leaks[0].cause == "leave_one_out"
report.leaks[0]

# %% [markdown]
# ## Two traps in `TargetEncoder`
#
# With any scaler, `fit_transform(train)` is short for `fit(train).transform(train)`. Here it is not. **Only `fit_transform` cross-fits**, because `transform` cannot know that it is being shown the training rows again.

# %%
in_two_steps = encoder.fit(train[["tailnum"]], train["late"]).transform(train[["tailnum"]])
assert np.allclose(in_two_steps[:, 0], train["tailnum"].map(record["smoothed"]))

# %% [markdown]
# That is our leaking column, to the last digit. A pipeline calls the right method for you.
#
# The second trap waits for anyone who encodes the neighbourhoods of Ames by their mean price, the idea that [chapter 4](04_categorical.ipynb) put off. How many columns do you expect?

# %%
ames = fekit.load("ames")
place, price = ames[["Neighborhood"]], ames["SalePrice"]
for kind in ["auto", "continuous"]:
    fitted = TargetEncoder(target_type=kind).fit(place, price)
    print(f"{kind}: read as {fitted.target_type_}, {len(fitted.get_feature_names_out())} column(s)")
assert TargetEncoder().fit(place, price).transform(place.head()).shape[1] == price.nunique()

# %% [markdown]
# Prices are stored as integers, so the encoder takes each distinct price for a class and makes 1,032 columns. For a quantity, always pass `target_type="continuous"`.
#
# ## Was it worth it?
#
# There are other ways to handle many levels, and none of them reads the target.
#
# - **Roll up** to a coarser level that means something: postcode to district, product to department, aircraft to airline.
# - **Count** how often the level occurs in training. That helps when being common is itself informative.
# - **Hash** it. A fixed rule scrambles the label into one of, say, 256 column numbers. Nothing is stored and new labels need no care, but unrelated levels *collide* in one column.
# - **One-hot** it anyway, in sparse storage. A strong penalty on the coefficients (a small `C`) pulls rare levels towards the average, much as smoothing does.
#
# Which would you back?

# %%
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction import FeatureHasher
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder

as_lists = FunctionTransformer(np.asarray)  # the hasher wants a list of strings for each row
codings = {
    "hashed": (make_pipeline(as_lists, FeatureHasher(256, input_type="string")), ["tailnum"]),
    "one-hot": (OneHotEncoder(handle_unknown="ignore"), ["tailnum"]),
    "rolled up to airline": (OneHotEncoder(handle_unknown="ignore"), ["carrier"]),
}
scores.loc["count"] = with_hour(*look_up(record["flights"], unseen=0))
for name, coding in codings.items():
    columns = make_column_transformer(coding, (StandardScaler(), ["hour"]))
    scores.loc[name] = aucs(make_pipeline(columns, LogisticRegression(C=0.1)), train, test)

# %% alt="Training and test AUC for eight codings, joined by lines. The plain and smoothed means have the highest training scores and the lowest test scores. The airline has the best test score, with no gap."
ranked = scores.sort_values("test")
assert ranked.index[-1] == "rolled up to airline" and scores["train"].idxmax() == ranked.index[0]
assert abs(scores["test"]["one-hot"] - scores["test"]["smoothed, cross-fitted"]) < 0.005
assert np.allclose(scores["test"][["count", "hashed"]], scores["test"]["hour alone"], atol=0.005)
print(scores.tail(5).round(2))

fig, ax = plt.subplots(figsize=(7, 3.6))
ax.hlines(ranked.index, ranked["train"], ranked["test"], color="0.7")
ax.plot(ranked["train"], ranked.index, "o", markersize=11, label="training rows")
ax.plot(ranked["test"], ranked.index, "D", label="test rows")
ax.set(
    xlabel="AUC", ylabel="Coding of the aircraft", title="The best in training is the worst in use"
)
ax.legend(loc="upper right")
plt.show()

# %% [markdown]
# Counting and hashing add nothing here. Careful target encoding ties with one-hot at 0.64, using one column in place of thousands. On this one weak column it bought **compactness, and no accuracy**, which need not hold for a stronger one. It is most welcome in trees and neighbour models, which cope badly with thousands of sparse columns.
#
# The winner, at 0.65, is the plainest. So, are some aeroplanes just late? As far as these flights can tell, it is more use to know whose they are.
#
# ## Facts from other rows and other tables
#
# A **group statistic** need not involve the target. An aircraft's usual route length says what kind of work it does, and a flight can be compared with that. Learn the table from the training rows with `groupby`, and look it up with `join`.

# %%
habits = train.groupby("tailnum").agg(
    usual_miles=("distance", "median"), places=("dest", "nunique")
)
described = test[["tailnum", "distance"]].join(habits, on="tailnum", validate="many_to_one")
described.assign(stretch=described["distance"] / described["usual_miles"]).head(3).round(2)

# %% [markdown]
# `validate="many_to_one"` states what we believe: many flights may share a key, and the other table has each key once. Without it, a join can change the number of rows in silence. Here are two that do. One fetches each aircraft's details, and the other fetches the weather by the hour, forgetting that there are three airports.

# %%
planes, weather = fekit.load("planes"), fekit.load("weather")
timed = test.assign(time_hour=test["sched_dep_utc"].dt.floor("h"))
print(f"flights: {len(test)}")
print(f"with planes: {len(test.merge(planes, on='tailnum'))}")
print(f"with weather: {len(timed.merge(weather, on='time_hour'))}")
try:
    timed.merge(weather, on="time_hour", how="left", validate="many_to_one")
except pd.errors.MergeError:
    print("validate refuses the weather join")

# %% [markdown]
# The weather join nearly triples the flights, where joining on `["origin", "time_hour"]` would not. Split that table at random, and copies of a flight land on both sides. The other join loses rows, because `merge` by default keeps only those that find a match. Use `how="left"`, and then look at who found none.

# %% alt="Bar chart of the share of each airline's flights with no match in the aircraft table. Two airlines, MQ and AA, lack most of their aircraft, and the others lack almost none."
joined = test.merge(planes, on="tailnum", how="left", validate="many_to_one", indicator=True)
unmatched = (joined["_merge"] == "left_only").groupby(joined["carrier"]).mean()
assert len(joined) == len(test) and list(unmatched.index[unmatched > 0.5]) == ["AA", "MQ"]

ax = (100 * unmatched.sort_values(ascending=False)).plot.bar(figsize=(8, 2.8), rot=0)
ax.set(xlabel="Airline", ylabel="Flights with no match (%)")
ax.set_title("The default join would have deleted most of two airlines")
plt.show()

# %% [markdown]
# The gaps are far from random. Keep those rows, and treat the gaps as in [chapter 12](12_missing.ipynb).
#
# ## What was known at the time?
#
# Our random split let an aircraft's December help to predict its March. That was fair for comparing codings, but a real service has only the past. So let us fix the moment: **we predict one hour before the scheduled departure**, learn from January to September, and test on the rest of the year.
#
# Delays come in spells, so a promising aggregate is the airport's recent form. We keep a running log of the share of its flights that left late over the previous three hours. Each entry is stamped with the moment when it *became known*, which is when the aircraft really left.


# %%
def running_share(time, was_late):
    events = pd.DataFrame({"origin": flights["origin"], "time": time, "form": was_late})
    in_order = events.sort_values("time", kind="stable")
    shares = in_order.groupby("origin").rolling("3h", on="time")["form"].mean()
    return shares.reset_index().sort_values("time", kind="stable")


scheduled = flights["sched_dep_utc"]
left = (scheduled + pd.to_timedelta(flights["dep_delay"], unit="min")).dt.as_unit("us")
log = running_share(left, flights["dep_delay"] > 15)

# %% [markdown]
# No ordinary join can attach this log, since the times do not match. A **point-in-time join**, `merge_asof`, gives each row the latest entry *before* its own time. Both tables must be sorted by time. `by` keeps the airports apart, and `tolerance` refuses stale entries, such as last night's for the first flight of the morning.


# %%
def as_of(log, hours_ahead):
    asking = flights.assign(time=scheduled - pd.Timedelta(hours=hours_ahead))
    options = {"tolerance": pd.Timedelta("3h"), "allow_exact_matches": False}
    rows = pd.merge_asof(asking.sort_values("time"), log, on="time", by="origin", **options)
    return rows.fillna({"form": 0})  # nothing has left lately, so nothing has left late


def future_auc(rows, columns):
    past = rows["sched_dep_utc"] < "2013-10-01"
    model = LogisticRegression(solver="newton-cholesky").fit(
        rows[columns][past], rows["late"][past]
    )
    return roc_auc_score(rows["late"][~past], model.decision_function(rows[columns][~past]))


# %% [markdown]
# We try several lengths of notice. We also try a rival log that looks just as innocent: the share of late *arrivals*, stamped with each flight's scheduled departure, the timestamp that the table happens to offer.

# %% alt="Test AUC against hours of notice. The honest feature starts well above the hour-alone baseline and sinks towards it by six hours. The rival, stamped with scheduled times, lies above it, most of all at short notice."
rival = running_share(scheduled, flights["late"])
notice = pd.DataFrame(index=[1, 2, 3, 6, 24])
for name, entries in {"stamped when known": log, "stamped when scheduled": rival}.items():
    notice[name] = [future_auc(as_of(entries, hours), ["hour", "form"]) for hours in notice.index]
baseline = future_auc(flights, ["hour"])

ax = notice.plot(style=["o-", "s--"], logx=True, figsize=(7.5, 3.6))
ax.axhline(baseline, color="black", linestyle=":", label="hour alone")
ax.set_xticks(notice.index, labels=notice.index)
ax.set(xlabel="Notice (hours before scheduled departure, log scale)", ylabel="Test AUC")
ax.set_title("Recent form fades fast, and a wrong timestamp flatters it")
ax.legend()
plt.show()

# %%
print(f"hour alone: {baseline:.2f}")
honest, flattered = notice.loc[1]
assert baseline + 0.04 < honest < flattered - 0.02 and notice.loc[24].max() < baseline + 0.025
notice.rename_axis("hours of notice").round(2)

# %% [markdown]
# With an hour's notice, recent form lifts the AUC from 0.60 to 0.66, a larger gain than anything we got from tail numbers. A day ahead it is worth little, so the value of a feature depends on when you must predict.
#
# The rival scores 0.70, and could never be built. It uses only *earlier flights*, and it passes a forward-only test. But a flight scheduled two hours ago is probably still in the air, and nobody knows yet whether it will arrive late. **Join on the time when a fact became known, which may be long after the time that it is about.** No split of the data will check that for you. The weather that we joined by the hour of departure fails the same test: an hour ahead, you would have had only an earlier reading, or a forecast.
#
# An experiment can check a join. Give `find_leaks` the moment of prediction as `time`, and the other table in `tables`, with the column that says when each of its rows became known. It cuts both tables at the same moment, and watches the earlier flights' features.


# %%
def with_weather(rows, weather):
    rows = rows.sort_values("asked")
    readings = weather[["origin", "time_hour", "temp"]].sort_values("time_hour")
    moments = {"at departure": "sched_dep_utc", "when asked": "asked"}
    for name, moment in moments.items():
        joined = pd.merge_asof(rows, readings, left_on=moment, right_on="time_hour", by="origin")
        rows[name] = joined["temp"].to_numpy()
    return rows[list(moments)]


first_days = flights.assign(asked=scheduled - pd.Timedelta("1h")).nsmallest(300, "asked")
side = {"weather": (weather.nsmallest(300, "time_hour"), "time_hour")}
report = fekit.find_leaks(with_weather, first_days, target="late", time="asked", tables=side)
assert [leak.column for leak in report.leaks] == ["at departure"]
report

# %% [markdown]
# The test can only be as honest as the timestamps that you hand it. For a feature built from earlier *targets*, as the rival was, say how late they arrive: `horizon="8h"` would treat a flight's outcome as unknown for eight hours.
#
# ## Test yourself
#
# **1.** You target-encode a column in which every row has its own level, with no smoothing. What does the training column hold, with and without cross-fitting?
#
# <details><summary>Answer</summary>
#
# Without, it is an exact copy of the target, and the training score is perfect. With cross-fitting, a row's level never occurs in the other folds, so it gets their overall mean. The column is nearly constant, which is a fair report of what an identifier knows.
#
# </details>
#
# **2.** A colleague runs `TargetEncoder().fit_transform` on the whole table and then splits off a test set. "It is cross-fitted, so it is safe." Is it?
#
# <details><summary>Answer</summary>
#
# No row sees its own target, but the training rows' features now contain test targets, and test rows are encoded with each other's. Neither will be possible in use. Split first, and keep the encoder inside the pipeline.
#
# </details>
#
# **3.** After a left join from `1000` orders to a table of customers, you have `1012` rows. What happened, and what would have stopped it?
#
# <details><summary>Answer</summary>
#
# Some customers appear more than once, perhaps once for each address, and their orders were copied. `validate="many_to_one"` would have raised an error. Reduce the customer table to one row for each key first.
#
# </details>
#
# **4.** Sales for March are dated the last day of March and published three weeks later. Which date belongs in `merge_asof`?
#
# <details><summary>Answer</summary>
#
# The day of publication. A prediction made in early April must make do with February's figure. If figures are later revised, it must also use the version first published.
#
# </details>
#
# ## Take away
#
# - Smoothing stops you from believing small groups. Cross-fitting stops a row from seeing its own target. Target encoding needs both, and leaving one row out is no substitute for folds.
# - It makes a wide column narrow. For accuracy, try a meaningful roll-up and a penalised one-hot first.
# - Join with `how="left"` and `validate`, and look at the rows that found no match.
# - Fix the moment of prediction, and stamp every fact with the moment when it became known.
#
# In [the exercises](../exercises/16_aggregates.ipynb) you build these by hand, and break an encoding that looks safe. By now you can make more features than any model needs, so [17. Selection](17_selection.ipynb) is about throwing some away.
