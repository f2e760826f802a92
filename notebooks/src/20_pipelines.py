# %% [markdown]
# # 20. Pipelines and leakage
#
# You are asked to audit a lender's model. It was built from 300 loans in four steps (fill, scale, encode, select) and its cross-validated score looks good. Reading the notebook, you see that all four steps were run on the whole table before the cross-validation began. This course has warned against each of them.
#
# **Four rules were broken. How much of the score is false, and which step is to blame?** An auditor who cries "leak!" at everything is no more use than one who sees nothing. We need to be able to build the honest version, measure the difference, and test code that we did not write.
#
# By the end of this chapter you can:
#
# - write your own transformers, and assemble, tune, inspect and save a pipeline;
# - say which leaks inflate a score and which are only untidy;
# - catch a leak by experiment, and name the ones that no test of the code can catch.
#
# **Time:** about 60 minutes. **Builds on:** [chapter 14](14_windows.ipynb), [chapter 16](16_aggregates.ipynb), [chapter 17](17_selection.ipynb).

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline

import fekit

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## Two kinds of step
#
# To move a step inside cross-validation, it has to be a **transformer**: an object with `fit` and `transform`. There are two ways to make your own, and chapter 1's question decides between them. Could you compute it for one row alone?
#
# If so, the step is **stateless**, and `FunctionTransformer` wraps a plain function.

# %%
from sklearn.preprocessing import FunctionTransformer


def areas(flowers):
    return pd.DataFrame(
        {
            "sepal_area": flowers["sepal_length"] * flowers["sepal_width"],
            "petal_area": flowers["petal_length"] * flowers["petal_width"],
        }
    )


iris_areas = FunctionTransformer(areas).fit_transform(fekit.load("iris"))
iris_areas.head(3).round(2)

# %% [markdown]
# Now suppose that we want each area relative to its median. It is tempting to wrap another function, `lambda table: table / np.median(table)`. That line has two bugs. Here is the first.

# %%
print("np.median(table):", round(np.median(iris_areas), 3))
print("table.median():  ", iris_areas.median().round(3).tolist())
assert np.isclose(np.median(iris_areas), 13.2) and np.allclose(iris_areas.median(), [17.66, 5.615])

# %% [markdown]
# numpy pools the whole table into one number, 13.2, which is the median of neither column. The second bug is worse. Even with `table.median()`, a function has nowhere to keep what it learned, so it would take a new median from every batch, and a lone flower would always come out as exactly 1. Putting it in a pipeline does not help.
#
# A step that **learns** needs a class. `fit` stores what it learns, under a name that ends in an underscore, and returns `self`. `transform` uses only what was stored. Settings go in `__init__`, unchanged and under their own names, because cross-validation copies a step by reading them back.

# %%
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data


class RelativeToQuantile(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, quantile=0.5):
        self.quantile = quantile

    def fit(self, X, y=None):
        X = validate_data(self, X)  # an array of numbers; the column names are remembered
        typical = np.quantile(X, self.quantile, axis=0)
        self.typical_ = np.where(typical == 0, 1, typical)  # never divide by zero
        return self

    def transform(self, X):
        check_is_fitted(self)
        X = validate_data(self, X, reset=False)  # the same columns, in the same order
        return X / self.typical_


relative = RelativeToQuantile().set_output(transform="pandas").fit(iris_areas)
assert relative.transform(iris_areas.head(1)).equals(relative.transform(iris_areas).head(1))
relative.transform(iris_areas.head(1)).round(2)

# %% [markdown]
# The parent classes supply `fit_transform`, `get_feature_names_out`, `set_output` and the machinery for copying. `validate_data` matters more than it looks: without it, a table whose columns arrive in another order would be divided by the wrong medians, in silence. With it, that is an error.
#
# The assertion is the test to run on every transformer that you write: **a row alone gets the same result as that row in a batch.** scikit-learn has dozens more, and runs them for you.

# %%
from sklearn.utils.estimator_checks import check_estimator

check_estimator(RelativeToQuantile(), on_skip=None)  # raises an error if one fails
print("No check failed.")

# %% [markdown]
# ## Steps in a row, and side by side
#
# A `Pipeline` feeds each step's output to the next. A `FeatureUnion` gives the *same* input to several steps and joins their outputs. (A `ColumnTransformer` does likewise with *different* columns for each, and we will use one for the audit.) Here the wines are scaled, and then described in two ways at once: by principal components, and by the original columns that best separate the cultivars.

# %%
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import FeatureUnion
from sklearn.preprocessing import StandardScaler

wine = fekit.load("wine")
measurements, cultivar = wine.drop(columns="target"), wine["target"]
views = FeatureUnion([("pca", PCA(2)), ("best", SelectKBest(k=2))])
taster = Pipeline([("scale", StandardScaler()), ("views", views), ("vote", KNeighborsClassifier())])

taster.fit(measurements, cultivar)[:-1].get_feature_names_out().tolist()

# %% [markdown]
# A pipeline can be sliced like a list, and `[:-1]` is everything but the model. The names say which branch made each column.
#
# Since the whole thing is one estimator, its feature steps can be tuned like any other setting. A double underscore reaches inside a step, and `"passthrough"` switches one off. We score every combination by 10-fold cross-validation.

# %% alt="Two grids of accuracy by number of principal components and of selected columns. Every cell without scaling is near 0.7, and every cell with scaling is above 0.8."
from sklearn.model_selection import GridSearchCV

grid = {
    "scale": ["passthrough", StandardScaler()],
    "views__pca__n_components": [1, 3],
    "views__best__k": [1, 4],
}
ten_folds = StratifiedKFold(10, shuffle=True, random_state=0)
search = GridSearchCV(taster, grid, cv=ten_folds).fit(measurements, cultivar)
accuracy = search.cv_results_["mean_test_score"].reshape(2, 2, 2)
assert accuracy[1].min() > accuracy[0].max()

fig, axes = plt.subplots(1, 2, figsize=(8, 2.8), layout="constrained")
for ax, scores, title in zip(axes, accuracy, ["not scaled", "scaled"], strict=True):
    table = pd.DataFrame(scores, index=[1, 4], columns=[1, 3])
    sns.heatmap(table, annot=True, fmt=".2f", vmin=0.6, vmax=1, cmap="Blues", cbar=False, ax=ax)
    ax.set(xlabel="Principal components", ylabel="Selected columns", title=title)
fig.suptitle("Accuracy: the scaler matters more than either setting")
plt.show()

# %% [markdown]
# That does not make a scaler a charm to put before every model. Linear discriminant analysis (LDA) is a classifier that measures distance in units of the classes' own spread, so it has in effect scaled the columns already. Many tutorials scale before it, and nothing changes.

# %%
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

lda = LinearDiscriminantAnalysis()
plain, scaled = (
    cross_val_score(model, measurements, cultivar, cv=ten_folds)
    for model in (lda, make_pipeline(StandardScaler(), lda))
)
assert (plain == scaled).all()
print(f"LDA: {plain.mean():.2f} without a scaler, {scaled.mean():.2f} with one")

# %% [markdown]
# When you have chosen, save the **whole fitted pipeline**. The model alone is useless without the constants that made its features.

# %%
import io

import joblib

file = io.BytesIO()  # in real use, a file name
joblib.dump(search.best_estimator_, file)
file.seek(0)
assert (joblib.load(file).predict(measurements) == search.predict(measurements)).all()

# %% [markdown]
# Such a file runs code when it is loaded, so open only your own, with the library versions that wrote it. It refers to your functions and classes by name, so keep them in a module, and avoid `lambda`.
#
# ## The audit
#
# We rebuild the lender's situation from the credit table. To the real columns we add the kind of clutter that company tables have: a branch code with 100 levels, and 200 other measurements. All of the clutter is random, so we know that it is worthless.

# %%
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import TargetEncoder

rng = np.random.default_rng(0)
credit = fekit.load("credit")
real = credit.select_dtypes("number").to_numpy()
loans = np.column_stack(
    [rng.integers(100, size=len(real)), real, rng.normal(size=(len(real), 200))]
)
went_bad = (credit["Status"] == "bad").to_numpy()

# %%
branch = ("branch", TargetEncoder(cv=StratifiedKFold(3)), [0])
lender = Pipeline(
    [
        ("fill", SimpleImputer(strategy="median")),
        ("scale", StandardScaler()),
        ("encode", ColumnTransformer([branch], remainder="passthrough")),
        ("select", SelectKBest(k=20)),  # the columns whose means differ most between the classes
        ("model", LogisticRegression()),
    ]
)

# %% [markdown]
# Slicing makes the experiment easy. Run `lender[:cut]` on all 300 loans, cross-validate `lender[cut:]`, and call the result the **claimed** AUC. For the **true** AUC, fit the pipeline on those loans and score it on the thousands that we kept back. We repeat with six different samples. At which step do you expect the claim to part from the truth?

# %%
from sklearn.metrics import roc_auc_score

folds, audits = StratifiedKFold(5), []
for _ in range(6):
    sample, others = np.split(rng.permutation(len(loans)), [300])
    table, target = loans[sample], went_bad[sample]
    risk = lender.fit(table, target).decision_function(loans[others])
    audit = {"truth": roc_auc_score(went_bad[others], risk)}
    for cut, name in enumerate(["nothing", "fill", "+ scale", "+ encode", "+ select"]):
        prepared = lender[:cut].fit_transform(table, target) if cut else table
        audit[name] = cross_val_score(
            lender[cut:], prepared, target, cv=folds, scoring="roc_auc"
        ).mean()
    audits.append(audit)

audits = pd.DataFrame(audits)
steps = audits.drop(columns="truth").mean().diff().dropna()
assert steps.iloc[:3].abs().max() < 0.02 and steps["+ select"] > 0.08
audits.mean().round(2)

# %% alt="Claimed AUC for six samples as more steps are moved outside cross-validation. The lines stay level through filling, scaling and encoding, and all jump upward at selection."
ax = audits.drop(columns="truth").T.plot(
    color="C0", alpha=0.5, marker="o", legend=False, figsize=(7.5, 3.6)
)
truth = ax.axhline(audits["truth"].mean(), color="black", linestyle="--")
ax.legend([ax.lines[0], truth], ["claimed, one sample", "true, on average"], loc="upper left")
ax.set(xlabel="Steps run before cross-validation", ylabel="AUC")
ax.set_title("Three broken rules change little; the fourth makes the score")
plt.show()

# %% [markdown]
# The notebook claims an AUC of 0.76, and the truth is 0.63. Filling, scaling and encoding on the whole table did not move the claim from 0.57, which is what a fully honest cross-validation reports. (That is a little *below* the truth, partly because each fold learns from fewer loans than the final model does.) The selection is to blame for all of the inflation.
#
# The pattern is worth remembering. **A leak is as large as the step's power to fit the target.** A median or a standard deviation never sees the target, and one row hardly moves it. The encoder does see it, but the cross-fitting in its `fit_transform` keeps each row's own target out, so little gets through here. (It is still a leak, as [chapter 16](16_aggregates.ipynb) says: the training rows carry the test folds' targets.) The selector sees the target and has 200 chances to find a fluke. Put all the steps inside anyway: it costs nothing, and you will need the fitted pipeline to serve new rows.
#
# ### Try it: move the fence
#
# Tick a step to run it before cross-validation. Here, moving the encoder outside means what it usually means in a notebook: a plain mean of the target for each branch. Each grey line joins one sample's claimed and true AUC.
#
# 1. Tick filling and scaling. Is there any number of loans at which you could see them in the score?
# 2. Tick the encoder alone, and then the selector alone. One of them only inflates the claim. The other also lowers the *truth*. Why?
# 3. With the selector outside, add loans. Why does that leak shrink?

# %%
from fekit.explorers.pipelines import FenceExplorer

FenceExplorer()

# %% [markdown]
# ## Catching leaks by experiment
#
# That audit needed the steps as a pipeline. More often you are handed a function, and it can be put to a test too. If a feature is honest, then changing a row's own target, or removing rows that it should not know about, cannot change it. `fekit.find_leaks` runs those experiments.
#
# Here is a function that prepares features to forecast bike hires an hour ahead. Read it as an auditor: which of the five columns would you object to?

# %%
rides = fekit.load("bikeshare").head(1500)


def hire_features(table):
    return pd.DataFrame(
        {
            "last_hour": table["bikers"].shift(1).fillna(0),
            "recent": table["bikers"].rolling(3, min_periods=1).mean(),
            "next_hour": table["registered"].shift(-1).fillna(0),
            "warmth": table["temp"] - table["temp"].mean(),
            "customers": table["casual"] + table["registered"],
        }
    )


report = fekit.find_leaks(hire_features, rides, target="bikers", time="timestamp")
report

# %% [markdown]
# Each finding comes with its evidence: one row, and the two values that it took. Its **size** says how far the feature moved, from 0 to 1. The window `recent` contains the very hour being predicted, which is a **target** leak. `next_hour` plainly looks into the **future**, and so, less plainly, does `warmth`, whose mean includes days still to come. The shifted `last_hour` is cleared, provided that each hour's count is in by the next. If counts arrived a day late we would pass `horizon="1D"`, as in [chapter 14](14_windows.ipynb), and it would fail too.
#
# `customers` is the target by another name, but the sum was made before the table reached our function, so no experiment on `bikers` moves it. It is listed only as a *suspicion*, for predicting too well. Now we measure what each column would have done to the score.

# %%
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import TimeSeriesSplit

features = hire_features(rides)
assert {(leak.kind, leak.column) for leak in report.leaks} == {
    ("target", "recent"),
    ("future", "next_hour"),
    ("future", "warmth"),
}
claimed = {}
for extras in [[], ["recent"], ["next_hour"], ["warmth"], ["customers"]]:
    columns = features[["last_hour", *extras]]
    scores = cross_val_score(
        LinearRegression(),
        columns,
        rides["bikers"],
        cv=TimeSeriesSplit(),
        scoring="neg_mean_absolute_error",
    )
    claimed[" + ".join(columns)] = -scores.mean()
claimed = pd.Series(claimed)
assert claimed.drop("last_hour + warmth").is_monotonic_decreasing
assert abs(claimed["last_hour + warmth"] - claimed["last_hour"]) < 0.3
claimed.round(1)

# %% alt="Bars of forecast error with the last hour alone and with each suspect column added. Warmth changes almost nothing, the next hour and the unshifted window cut the error falsely, and customers takes it to zero."
ax = claimed[::-1].plot.barh(figsize=(7, 2.8))
ax.set(xlabel="Claimed MAE (hires an hour)", ylabel="Features", title="Leaks come in all sizes")
plt.show()

# %% [markdown]
# An honest forecast from the last hour is off by 25.5 hires. The unshifted window claims 21.3, the peep at the next hour 16.3, and `customers` is perfect. `warmth` is a real leak and changes nothing. A size says how far a *feature* moves, and only a measurement tells you what that does to the *score*. The dangerous ones are in the middle, since nobody believes a perfect score.
#
# Without a `time` column, the finder asks instead whether a row's feature depends on the **other rows**, which means that the step has to be fitted. It also accepts transformers and pipelines, so it can judge our two attempts at a relative area.

# %%
flowers = iris_areas.assign(species=fekit.load("iris")["species"])
attempts = {
    "function": FunctionTransformer(lambda table: table / table.median()),
    "class": RelativeToQuantile(),
}
found = {
    name: fekit.find_leaks(step, flowers, target="species").leaks for name, step in attempts.items()
}
assert found["function"] and not found["class"]
{name: [(leak.kind, leak.column) for leak in leaks] for name, leaks in found.items()}

# %% [markdown]
# And the lender's two supervised steps, written as the functions that such notebooks contain?


# %%
def branch_means(table):
    return table.groupby("branch")["bad"].transform("mean").to_frame("branch_mean")


def best_columns(table):
    candidates = table.drop(columns=["branch", "bad"])
    return candidates[candidates.corrwith(table["bad"]).abs().nlargest(3).index]


clutter = pd.DataFrame(loans[:300, -20:]).add_prefix("noise_")
clutter = clutter.assign(branch=loans[:300, 0], bad=went_bad[:300].astype(int))
for function in (branch_means, best_columns):
    kinds = {leak.kind for leak in fekit.find_leaks(function, clutter, target="bad").leaks}
    assert "other_rows" in kinds
    print(f"{function.__name__}: {sorted(kinds)}")

# %% [markdown]
# Both are caught. The plain mean holds each row's own target, and which columns the selector returns depends on the other rows, so it has to be fitted inside the folds.
#
# Once your own features are clean, keep them so with a line in your tests. `assert_no_leaks` raises an error if there is a leak, and also if some feature could not be tested, as when a function reads a table from the notebook in place of its argument.

# %%
fekit.find_leaks(RelativeToQuantile(), flowers, target="species").assert_no_leaks()

# %% [markdown]
# ## Leaks that are not in the code
#
# A clean report is no proof, and two of the commonest leaks are outside the feature code altogether.
#
# The first is in **the split**. If the same customer, patient or photograph appears on both sides of it, a flexible model is rewarded for recognising them. Suppose that a careless join has listed every loan twice.

# %%
from sklearn.model_selection import GroupKFold

loan_number = np.repeat(np.arange(600), 2)
memoriser = make_pipeline(SimpleImputer(), StandardScaler(), KNeighborsClassifier(1))
doubled = memoriser, real[loan_number], went_bad[loan_number]

by_row = cross_val_score(*doubled, cv=ten_folds).mean()
by_loan = cross_val_score(*doubled, cv=GroupKFold(10), groups=loan_number).mean()
print(
    f"accuracy with rows dealt at random: {by_row:.2f}    with each loan kept whole: {by_loan:.2f}"
)
assert by_row > by_loan + 0.2

# %% [markdown]
# Every step there was inside the pipeline. Split by whatever will be new in real use, whether that is the customer or the month.
#
# `fekit.explore`, which scores each column of a table, takes the same precaution with `groups=`. Here is the loan's own number as a feature, without it and with it.

# %%
twice = pd.DataFrame({"loan_id": loan_number, "bad": went_bad[loan_number]})
at_random = fekit.explore(twice, target="bad").overview.loc["loan_id"]
kept_whole = fekit.explore(twice, target="bad", groups="loan_id").overview.loc["loan_id"]
assert at_random["score"] > 0.5 and kept_whole["score"] < 0.01
print(f"rows dealt at random: {at_random['score']:.1f}. {at_random['note']}")
print(f"each loan kept whole: {kept_whole['score']:z.1f}")

# %% [markdown]
# On this scale 1 is perfect and 0 is guessing. A serial number knows nothing about a new loan.
#
# The second leak is in **you**. A hold-out is honest for one look. Each time you try an idea, check the hold-out and keep the idea if the score rose, a little of the hold-out passes into the model. We simulate a diligent analyst whose ideas are all worthless: each adds a small dose of a random column to a decent risk score.

# %% alt="AUC against the number of ideas tried. On the reused hold-out it climbs steadily. On fresh loans it slowly falls."
honest = make_pipeline(SimpleImputer(), StandardScaler(), LogisticRegression())
train, reused, fresh = np.split(rng.permutation(len(real)), [1000, 1200])
risk = honest.fit(real[train], went_bad[train]).decision_function(real)

history = [[roc_auc_score(went_bad[rows], risk[rows]) for rows in (reused, fresh)]]
for idea in loans[:, -200:].T:
    tried = risk + 0.15 * idea
    if (score := roc_auc_score(went_bad[reused], tried[reused])) > history[-1][0]:
        risk = tried
        history.append([score, roc_auc_score(went_bad[fresh], risk[fresh])])
    else:
        history.append(history[-1])

history = pd.DataFrame(history, columns=["the reused hold-out", "fresh loans"])
ax = history.plot(style=["-", "--"], figsize=(7.5, 3.4), drawstyle="steps-post")
ax.set(xlabel="Worthless ideas tried", ylabel="AUC", title="A hold-out wears out with use")
plt.show()

change = history.iloc[-1] - history.iloc[0]
assert change.iloc[0] > 0.08 and change.iloc[1] < 0
history.iloc[[0, -1]].round(2)

# %% [markdown]
# The hold-out says that the analyst has raised the AUC from 0.78 to 0.93. On fresh loans it has *fallen*, from 0.76 to 0.68. No line of code leaked: the choice of what to keep did, just as the selector's had. Make your choices by cross-validation, prefer ideas that come with a reason, and keep one set of rows that you look at once.
#
# ## Test yourself
#
# **1.** Which of these can be a `FunctionTransformer`: the hour of a timestamp; a value's rank; the distance to a fixed landmark; a gap filled with the column's mode?
#
# <details><summary>Answer</summary>
#
# The hour and the distance, which need one row. A rank and a mode depend on other rows, so they need a class that learns them in `fit`.
#
# </details>
#
# **2.** A colleague scaled a million rows before cross-validating. Another chose the best thirty of five thousand genes from eighty patients before cross-validating. Whose result do you withdraw?
#
# <details><summary>Answer</summary>
#
# The second. It used the target, with many candidates and few rows, and the whole score may be a fluke. The first should be tidied, and its score will not move.
#
# </details>
#
# **3.** A churn model uses "date of last call to the cancellation desk". `find_leaks` reports nothing. Is the feature safe?
#
# <details><summary>Answer</summary>
#
# The report cannot say. The code only copies a column, and the leak, if any, lies in when that column was written. Ask whether its value would have been known at the moment of prediction.
#
# </details>
#
# **4.** `GridSearchCV` tried five hundred pipelines. Is its `best_score_` a fair estimate?
#
# <details><summary>Answer</summary>
#
# It is optimistic, like the worn hold-out, because the winner was partly lucky on those folds. Score the winner on rows that the search never saw, or cross-validate the search itself.
#
# </details>
#
# ## Take away
#
# - Wrap a stateless step in `FunctionTransformer`, and write a class for one that learns. Tune and save the pipeline as a whole.
# - The leaks that matter involve the target, the future or the same case on both sides of a split. Unsupervised statistics of the whole table seldom move a score.
# - Test feature code by changing rows and watching the features. Then ask about the source, the split and how often you have looked.
#
# Build your own transformers in [the exercises](../exercises/20_pipelines.ipynb). Then put everything together in [21. Capstone](21_capstone.ipynb).
