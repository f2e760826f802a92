# %% [markdown]
# # 20. Pipelines and leakage: solutions
#
# Five exercises for [the chapter on pipelines](../notebooks/20_pipelines.ipynb). In the first four you hand in a transformer, and the check treats it as cross-validation would: it clones it, fits the clone on some rows, and transforms others.

# %%
import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

import fekit

# %% [markdown]
# ## 1. Warm-up: a stateless step
#
# Write `loan_share_step()`, which returns an unfitted scikit-learn transformer. Given a frame of loans that includes the columns `Amount` and `Price`, its `transform` should give just one column: the amount borrowed as a fraction of the price.


# %% tags=["answer"]
def loan_share(loans):
    return (loans["Amount"] / loans["Price"]).to_frame("share")


def loan_share_step():
    return FunctionTransformer(loan_share)


# %%
fekit.check("pipelines.loan_share", loan_share_step)

# %% [markdown] tags=["reasoning"]
# **Why it works.** The ratio needs only its own row, so there is nothing to learn and a wrapped function is enough. It returns a frame because the next step of a pipeline will want a table, even of one column. A named function, unlike a `lambda`, can also be saved with the pipeline.

# %% [markdown]
# ## 2. A step that learns
#
# Complete the class `AboveMedian`, a scikit-learn transformer that `clone` accepts. `fit` gets a numeric frame with no gaps, and learns the median of each column. `transform` gets a frame with the same columns, and returns a table of the same shape that marks, with 1 or True, the values **strictly above** their column's learned median.


# %% tags=["answer"]
class AboveMedian(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.medians_ = np.median(X, axis=0)
        return self

    def transform(self, X):
        return (X > self.medians_).astype(int)


# %%
fekit.check("pipelines.above_median", AboveMedian)

# %% [markdown] tags=["reasoning"]
# **Why it works.** All learning is in `fit`, so a row's result cannot depend on its batch. `axis=0` gives one median for each column, and works for arrays as well as frames, which matters because an earlier step may hand you either. `fit` accepts a `y` that it never uses, since a pipeline passes one to every step.

# %% [markdown]
# ## 3. Repair: a capper that cannot be cloned
#
# `Capper(share)` should learn, for each column, the `share` and `1 - share` quantiles of the training rows (as `np.quantile` computes them), and limit later values to that range. A grid search must be able to clone it and change `share` with `set_params`.
#
# This version seems to work when you call `fit_transform` on a table. It fails in cross-validation for one reason, and would be wrong in service for another. Repair both.


# %% tags=["answer"]
class Capper(TransformerMixin, BaseEstimator):
    def __init__(self, share=0.05):
        self.share = share

    def fit(self, X, y=None):
        self.low_, self.high_ = np.quantile(X, [self.share, 1 - self.share], axis=0)
        return self

    def transform(self, X):
        return np.clip(np.asarray(X), self.low_, self.high_)


# %%
fekit.check("pipelines.capper", Capper)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** `clone` looks at the arguments of `__init__`, and reads an attribute of the same name for each. The broken class had turned `share` into something else, so there was nothing to read. Keeping both would not do either, since `set_params` changes `share` without running `__init__` again. And it learned its limits in `transform`, where a single wild row is its own quantile and passes through uncapped. `fit_transform` hides that fault, because there the two tables are the same.

# %% [markdown]
# ## 4. Real data: ready for any applicant
#
# Loans have the numeric columns `Income`, which has gaps, and `Amount`, and the label `Home`. Write `loan_preparer()`, which returns one unfitted transformer that does all of this and nothing more:
#
# - fills gaps in the numbers with the training median, and **then** applies `StandardScaler`;
# - one-hot codes `Home`, with a column for every training level, and a row of zeros for a new one.
#
# The columns may come out in any order.


# %% tags=["answer"]
def loan_preparer():
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    return make_column_transformer(
        (numbers, ["Income", "Amount"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Home"]),
    )


# %%
fekit.check("pipelines.prepare_loans", loan_preparer)

# %% [markdown] tags=["reasoning"]
# **Why it works.** A pipeline means "and then", and a column transformer means "side by side". A common slip is to list the imputer and the scaler as two entries of the column transformer, which gives two copies of the numbers, one filled and one scaled. Since each container is itself a transformer, they nest to any depth.

# %% [markdown]
# ## 5. Challenge: who is the same person?
#
# People apply for loans more than once, and change their details in between. If one person's rows fall on both sides of a split, the score leaks. `applications` has the columns `email` and `phone`, with no gaps. Two rows are **linked** if they share an email or a phone, or are both linked to a third row.
#
# Write `split_groups(applications)`, which returns one label for each row, ready for `GroupKFold`. Linked rows must get the same label, and rows that are not linked must get different ones. Any numbers or strings will do as labels.


# %% tags=["answer"]
def split_groups(applications):
    groups = pd.Series(range(len(applications)), index=applications.index)
    while True:
        merged = groups
        for column in ["email", "phone"]:
            merged = merged.groupby(applications[column]).transform("min")
        if merged.equals(groups):
            return groups
        groups = merged


# %%
fekit.check("pipelines.linked_rows", split_groups)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Each round passes the smallest label across every shared detail. One round is not enough, since a chain can alternate between emails and phones, so we repeat until the labels settle. They must, because they only ever fall. These groups are the *connected components* of a graph, and `scipy.sparse.csgraph` finds them quickly in a large table. On real data, look at the largest group before you trust them: a placeholder such as "none" links strangers by the thousand.
