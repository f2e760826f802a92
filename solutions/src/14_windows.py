# %% [markdown]
# # 14. Windows: solutions
#
# Six exercises for [the chapter on windows](../notebooks/14_windows.ipynb). One question runs through them all: when this forecast is made, what is already known?

# %%
import numpy as np
import pandas as pd

import fekit

# %% [markdown]
# ## 1. Warm-up: a table of lags
#
# The rows of the Series `values` are in order of time, whatever their labels say. Write `lag_table(values, size)`, which returns a frame with the same rows and the columns `lag_1`, `lag_2` and so on up to `size`. In each row, `lag_1` is the value from one row before. Leave NaN where there is no such value.


# %% tags=["answer"]
def lag_table(values, size):
    return pd.DataFrame({f"lag_{k}": values.shift(k) for k in range(1, size + 1)})


# %%
fekit.check("windows.lag_table", lag_table)

# %% [markdown] tags=["reasoning"]
# **Why it works.** `shift` moves the values down and leaves the labels where they are, so the table lines up with its target. Lag 0 would be the target itself. The first `size` rows are incomplete, so twelve months with a window of three give nine usable rows.

# %% [markdown]
# ## 2. The mean of the months before
#
# `sales` has the columns `product`, `month` (a datetime, with no gaps within a product) and `kg`. Its rows are **in any order**. Write `past_mean(sales, window)`, which returns, for each row, the mean `kg` of that product's previous `window` months, or NaN until there are that many. Keep the row labels of `sales`.


# %% tags=["answer"]
def past_mean(sales, window):
    history = sales.sort_values("month").groupby("product")["kg"]
    return history.transform(lambda kg: kg.shift(1).rolling(window).mean()).reindex(sales.index)


# %%
fekit.check("windows.past_mean", past_mean)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Sorting makes "the row above" mean "last month", grouping keeps products apart, and the shift keeps a month out of its own feature. `transform` keeps the row labels, so `reindex` can restore the caller's order. `rolling(window, closed="left")` is another way to leave out the current row.

# %% [markdown]
# ## 3. Repair: a record from the future
#
# `sales` again has the columns `product`, `month` and `kg`, with its rows in any order. `previous_best(sales)` should return, for each row, that product's highest `kg` in any **earlier** month, and NaN in its first month. Keep the row labels.
#
# The version that you are given has no `rolling` in it, so nobody thought to look for a leak. Repair it.


# %% tags=["answer"]
def previous_best(sales):
    history = sales.sort_values("month").groupby("product")["kg"]
    return history.transform(lambda kg: kg.shift(1).expanding().max()).reindex(sales.index)


# %%
fekit.check("windows.previous_best", previous_best)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** A statistic of the whole group is a window too, one that stretches to the end of time. It told the model in January how good the best month would turn out to be. A test that finds any such leak: delete the later rows, recompute, and see whether the earlier rows' features change.

# %% [markdown]
# ## 4. Real data: last year, with months missing
#
# `jobs` holds rows of the employment table, in any order, with the columns `Month` (the first day of the month), `Title` (the sector) and `Employed`. Some months' rows have been lost.
#
# Write `year_ago(jobs)`, which returns, for each row, the same sector's `Employed` in the same month of the year before, or NaN if the table has no such row. Keep the row labels.

# %%
employment = fekit.load("us_employment")[["Month", "Title", "Employed"]]
employment.sample(3, random_state=0)


# %% tags=["answer"]
def year_ago(jobs):
    keys = ["Title", "Month"]
    a_year_on = jobs.assign(Month=jobs["Month"] + pd.DateOffset(years=1)).set_index(keys)
    return jobs[keys].join(a_year_on, on=keys)["Employed"]


# %%
fekit.check("windows.year_ago", year_ago)

# %% tags=["reasoning"]
patchy = employment.sample(frac=0.98, random_state=0).sort_values("Month")
by_rows, by_date = patchy.groupby("Title")["Employed"].shift(12), year_ago(patchy)
print(f"shift(12) is wrong in {(by_rows != by_date)[by_rows.notna()].mean():.0%} of rows")

# %% [markdown] tags=["reasoning"]
# **Why it works.** Each value is relabelled with the date on which it will be a year old, and then looked up, so neither order nor gaps matter. Counting rows is fragile, because one lost month spoils the twelve after it. With just one row in fifty lost, `shift(12)` is wrong about a fifth of the time, and every wrong value looks plausible.

# %% [markdown]
# ## 5. Mind the gap
#
# Each row of a table is one product in one month, and the Series `months` holds their dates (first days of months, in any order). A row's target is the total of `horizon` months, **starting with its own**. The model will be fitted on the morning of `test_start`, also the first day of a month, when all earlier months are known.
#
# Write `safe_to_train(months, test_start, horizon)`, which returns True for exactly those rows whose target is fully known by then.


# %% tags=["answer"]
def safe_to_train(months, test_start, horizon):
    last_month_of_target = months + pd.DateOffset(months=horizon - 1)
    return last_month_of_target < test_start


# %%
fekit.check("windows.safe_to_train", safe_to_train)

# %% [markdown] tags=["reasoning"]
# **Why it works.** With a horizon of three and a test that starts in July, April's target covers April to June and is known. May's needs July. So the gap is two months, one less than the horizon. The length of the *feature* window does not come into it, since test rows may look back into the training period as far as they like. We count in dates because `TimeSeriesSplit(gap=...)` counts rows, and here each month has several.

# %% [markdown]
# ## 6. Challenge: audit a pipeline that you cannot read
#
# A supplier will not show you their feature code, so you send them 1,000 steps of white noise, the Series `noise`, in order of time. They send back the frame `features`, with the same rows. Each column is a moving mean of at most four consecutive values, all within five steps of the row, and is NaN where that window runs off the end.
#
# The features are meant for predicting the row's own value. Write `peeking_columns(noise, features)`, which returns a list of the names of the columns that use that value or any later one.


# %% tags=["answer"]
def peeking_columns(noise, features):
    not_yet_known = [noise.shift(-steps) for steps in range(6)]
    return [
        name
        for name in features
        if any(features[name].corr(values) > 0.25 for values in not_yet_known)
    ]


# %%
fekit.check("windows.peeking", peeking_columns)

# %% [markdown] tags=["reasoning"]
# **Why it works.** A mean of $w$ independent values has a correlation of $1/\sqrt{w}$ with each of them, so at least $0.5$ here. With any other value it has only a chance correlation, of about $1/\sqrt{1000} \approx 0.03$. A threshold between the two separates them safely. This works only on noise: in a real series, honest features are correlated with the future too, which is why we build them.
