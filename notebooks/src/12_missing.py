# %% [markdown]
# # 12. Missing values
#
# A lender's table has 4,454 loans, and for 381 of them the cell marked "income" is empty. Logistic regression refuses to run until you put something there. The mean? Zero? A careful estimate from similar applicants? **What is the best number to write in an empty box?**
#
# We will find out how to guess a hidden value well, and then that on these loans the best guess is beaten by a far cruder move. By the end, the choice of number will have stopped mattering altogether.
#
# By the end of this chapter you can:
#
# - name four reasons for a gap, and say what each does to an analysis;
# - fill gaps with a constant, by group, by a model or from neighbours, and measure the distortion;
# - keep the information that a gap itself carries.
#
# **Time:** about 45 minutes. **Builds on:** [chapter 2](02_scaling.ipynb), [chapter 4](04_categorical.ipynb).

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns

import fekit

sns.set_theme(style="whitegrid", palette="colorblind")

credit = fekit.load("credit")
went_bad = credit["Status"] == "bad"
print(f"{len(credit)} loans")
gaps = credit.isna().sum()
gaps[gaps > 0]

# %% [markdown]
# ## Whose box is empty?
#
# Before filling a gap, treat it as data. `isna()` gives a yes-or-no column, which we can compare with the other columns and with the target.

# %% alt="Left: the share of applicants with no recorded income, by job, is about 30 percent for freelancers and about 1 percent for those in fixed jobs. Right: 57 percent of loans with no recorded income went bad, against 25 percent of the rest."
no_income = credit["Income"].isna()
by_job = no_income.groupby(credit["Job"]).mean().sort_values()
bad_rate = went_bad.groupby(no_income.map({False: "given", True: "missing"})).mean()
print(f"no income: {by_job['freelance']:.0%} of freelancers, {by_job['fixed']:.0%} in fixed jobs")
print(f"went bad: {bad_rate['missing']:.0%} if it is missing, {bad_rate['given']:.0%} if given")
assert bad_rate["missing"] > 2 * bad_rate["given"]

fig, (left, right) = plt.subplots(1, 2, figsize=(9, 2.8), layout="constrained")
(100 * by_job).plot.barh(ax=left).set(xlabel="Income missing (%)", ylabel="Job")
(100 * bad_rate).plot.barh(ax=right).set(xlabel="Loans that went bad (%)", ylabel="Income")
fig.suptitle("The gaps are anything but accidental")
plt.show()

# %% [markdown]
# Income is missing for 30% of freelancers and 1% of people in fixed jobs. And 57% of the loans without it went bad, against 25% of the rest. Statisticians sort gaps by what decides where they fall. The names are confusing, so go by the middle column.
#
# | Mechanism | The chance of a gap depends on | Example |
# |---|---|---|
# | missing completely at random | nothing | coffee spilt on some forms |
# | missing at random | other columns, which you have | freelancers have no payslip to show |
# | missing not at random | the hidden value itself | people with little income prefer not to say |
#
# The left chart rules out the first. No chart can rule out the third, since the evidence is exactly what is missing. For that you must ask how the data was collected.
#
# So ask. This table has passed through several hands, and [the script that cleaned it](https://github.com/gastonstat/CreditScoring) is public. In the raw file, fewer than one in ten of these incomes carry the code for "unknown". **All the others were recorded as 0, and the script turned them into gaps.** For those, the value itself decided: they are missing not at random, and a well-meant cleaning step made them so. Nothing in our table could have told us. Whether a 0 meant no income, or none that could be shown, only the lender knows.
#
# There is a fourth kind, where nothing is hidden at all. In Ames, pool quality is missing for almost every house.

# %%
ames = fekit.load("ames")
assert ames["PoolQC"].isna().equals(ames["PoolArea"] == 0)
print(f"{ames['PoolQC'].isna().sum()} gaps; commonest grades: {ames['PoolQC'].mode().tolist()}")

# %% [markdown]
# These are exactly the houses with no pool. The usual fill for a category is its **mode**, the commonest level, which here would build 2,917 excellent or good swimming pools. When a gap means **has none**, say so: make it a level of its own, or zero for an amount.
#
# ## Why not delete?
#
# **Listwise deletion**, `dropna()`, removes every row with a gap anywhere.

# %%
complete = credit.dropna()
print(f"credit keeps {len(complete)} rows, and Ames keeps {len(ames.dropna())} of {len(ames)}")
print(f"bad loans: {went_bad.mean():.0%} before, {went_bad[complete.index].mean():.0%} after")
assert went_bad[complete.index].mean() < went_bad.mean() - 0.02

# %% [markdown]
# Ames vanishes altogether. The loans mostly survive, but the lender now believes that 25% go bad when the truth is 28%. Deleting is sure to be fair only when gaps are completely at random, and even then it leaves you no way to score the next applicant who has one.
#
# **Pairwise deletion** wastes less: each statistic uses whichever rows have the columns that it needs. pandas does this silently, in `mean` and `corr`. The catch is that the results describe different rows, and may contradict each other.

# %%
patchy = pd.DataFrame({"a": [1, 2, 1, 2, None, None], "b": [1, 2, None, None, 1, 2]})
patchy["c"] = [None, None, 1, 2, 2, 1]
patchy.corr()

# %% [markdown]
# So `b` and `c` both move perfectly with `a`, and perfectly against each other. No complete table could do that.
#
# Finally, you can **drop the column**. That is reasonable when it is nearly empty or nearly a copy of another, and we will measure what it costs the lender below.
#
# ## Guessing, where we know the answer
#
# To fill a gap with an estimate is to **impute** it. We cannot mark guesses at incomes that nobody recorded, so we set ourselves a test with an answer sheet: take 1,000 Ames houses, and hide the living area of 300, completely at random. The first attempt fills in the mean. The mean of the column will not change. What will?

# %%
houses = ames.sample(1000, random_state=0).reset_index(drop=True)
truth, hidden = houses["GrLivArea"].astype(float), houses.index < 300
area = truth.mask(hidden)

mean_filled = area.fillna(area.mean())
print(f"variance multiplied by {mean_filled.var() / area.var():.4f}")
assert np.isclose(mean_filled.var() / area.var(), 699 / 999)

# %% [markdown]
# The new values add nothing to the sum of squared deviations, while its divisor, $n - 1$, grows. So the variance is multiplied by exactly $699/999$. The **median** is a safer constant for a skewed column, and it flattens the spread in much the same way.
#
# We can guess better by using the rest of the row. One way is **by group**, such as the mean area in the same neighbourhood. Another is **by a model**, which is fitted to the complete rows with the gappy column as its target. We also try a perverse variant, which spoils each of the model's guesses by adding one of its residuals, picked at random.

# %%
from sklearn.linear_model import LinearRegression

clues = houses[["TotRmsAbvGrd", "FullBath", "OverallQual", "LotArea"]]
model = LinearRegression().fit(clues[~hidden], area[~hidden])
guess = pd.Series(model.predict(clues))
noise = np.random.default_rng(0).choice((area - guess).dropna(), len(area))

fills = {
    "mean": mean_filled,
    "group mean": area.fillna(area.groupby(houses["Neighborhood"]).transform("mean")),
    "model": area.fillna(guess),
    "model + noise": area.fillna(guess + noise),
}
fills["group mean"] = fills["group mean"].fillna(area.mean())  # a group may have no known value

# %% alt="Four scatter plots of living area against number of rooms, with filled values as crosses. Mean fills form a flat line, group means a loose horizontal band, model fills a narrow rising band, and model fills with noise a band as wide as the real values."
rooms = clues["TotRmsAbvGrd"]
fig, axes = plt.subplots(1, 4, figsize=(11, 3.4), sharey=True, layout="constrained")
for ax, (name, filled) in zip(axes, fills.items(), strict=True):
    ax.plot(rooms[~hidden] - 0.18, filled[~hidden], ".", color="0.6", label="known")
    ax.plot(rooms[hidden] + 0.18, filled[hidden], "x", markersize=4, label="filled")
    ax.set(xlabel="Rooms", title=name)
axes[0].set_ylabel("Living area (square feet)")
axes[0].legend()
fig.suptitle("Without noise, filled values are too well-behaved")
plt.show()


# %%
def rmse(filled):
    return np.sqrt(((filled - truth)[hidden] ** 2).mean())


table = pd.DataFrame({"truth": truth, **fills})
report = pd.DataFrame({"RMSE": table.apply(rmse), "spread": table.std()}).round().astype(int)
report["correlation with rooms"] = r = table.corrwith(rooms)
assert r["mean"] < r["truth"] < r["model"] and report["RMSE"].iloc[1:].idxmin() == "model"
assert (r - r["truth"]).abs().drop("truth").idxmin() == "model + noise"
report.round(2)

# %% [markdown]
# RMSE is the root mean squared error of the guesses, and spread is the standard deviation of the whole column, both in square feet. Mean-filling weakens the correlation with rooms from 0.81 to 0.65. The model guesses best, and errs the other way. Its houses obey the rule perfectly, so the correlation *rises* to 0.84: we have manufactured evidence.
#
# With noise, each guess is worse and the table as a whole is more truthful. **The best guess for each cell does not make the most honest column.** If you need error bars, the standard method, *multiple imputation*, repeats the noisy fill several times and counts the disagreement as uncertainty. scikit-learn's experimental `IterativeImputer` does model fills for many columns at once.
#
# ### Try it: which gaps can be mended?
#
# So far the gaps fell completely at random. Here you choose how they fall, and the dark outline shows the true distribution that you are trying to recover.
#
# 1. With gaps completely at random, raise the share missing and try each fill. Which keep the mean? Which keep the spread too?
# 2. Hide the areas of the better-built houses. The model is shown the quality grade, so this is "at random". Which fills recover the mean now?
# 3. Hide the large areas themselves. Does any fill recover it? Without the hollow circles, could you have known?

# %%
from fekit.explorers.missing import GapExplorer

GapExplorer()

# %% [markdown]
# ## Borrowing from neighbours
#
# `KNNImputer` assumes no straight line. For each gap it finds the $k$ most similar *rows* that have the value, and averages them. Similarity is a distance, so after [chapter 2](02_scaling.ipynb) you can predict what lot area, in the thousands, does to a count of bathrooms. Scalers pass gaps through untouched, so we can scale first.

# %% alt="Error of nearest-neighbour fills against the number of neighbours, on a log axis. Scaled columns give a much lower error than raw ones, with a shallow minimum at a moderate number. At 700 neighbours both curves meet the error of the mean fill."
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.preprocessing import StandardScaler

gappy = clues.assign(area=area)
scaler = StandardScaler().fit(gappy)
errors = pd.DataFrame(columns=["raw", "scaled"], dtype=float)
for k in [1, 3, 10, 30, 100, 300, 700]:
    imputer = KNNImputer(n_neighbors=k)
    scaled = scaler.inverse_transform(imputer.fit_transform(scaler.transform(gappy)))
    errors.loc[k] = [rmse(imputer.fit_transform(gappy)[:, -1]), rmse(scaled[:, -1])]
assert (errors["scaled"] < errors["raw"]).iloc[:-1].all() and errors["scaled"].idxmin() == 10
assert np.allclose(errors.loc[700], rmse(mean_filled))

ax = errors.plot(logx=True, style=["o--", "s-"], figsize=(7, 3.2))
ax.set(xlabel="Neighbours, k (log scale)", ylabel="RMSE of the fills (square feet)")
ax.set_title("Scale first, and borrow from neither too few nor too many")
plt.show()

# %% [markdown]
# One neighbour gives a realistic value and a noisy guess. All 700 give the mean fill again. Here about 10 is best, and hiding known values, as we did, is how you find that out. The method has costs: the fitted imputer is a copy of the training table, and every new gap means a search through it.
#
# It will also average anything that you give it. Suppose that cars' origins are coded 1 for America, 2 for Europe and 3 for Japan.

# %%
cars = pd.DataFrame({"weight": [2000, 2100, 3500, 2050], "origin": [1, 3, 2, None]})
KNNImputer(n_neighbors=2).set_output(transform="pandas").fit_transform(cars)

# %% [markdown]
# The last car's two neighbours are American and Japanese, so the imputer declares it European. Give categories their mode, or a level called "missing", and keep their codes away from any imputer that does arithmetic.
#
# ## Back to the loans
#
# Now the target is what counts, and we score by cross-validated AUC. An imputer learns from rows, so it belongs inside the pipeline. (`get_dummies` is a harmless shortcut here: it reads no target, and only fixes the list of columns.)
#
# Two contestants are new. `add_indicator=True` fills as usual and appends an **indicator**, a column that is 1 where the gap was. And `HistGradientBoostingClassifier` builds **boosted trees**, a series of small trees that each correct the errors of those before. It takes NaN as it is: each split learns which way to send the gaps.

# %%
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline

loans = pd.get_dummies(credit.drop(columns="Status"), dtype=float)  # a missing label is all zeros
folds = StratifiedKFold(5, shuffle=True, random_state=0)
logistic = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky"))


def auc(*steps, features=loans):
    pipeline = make_pipeline(*steps)
    return cross_val_score(pipeline, features, went_bad, cv=folds, scoring="roc_auc").mean()


# %% alt="Dot chart of cross-validated AUC for six ways of handling gaps. Dropping the columns is worst. Mean, median and neighbour fills are close together. A median fill with indicators, and boosted trees given the gaps, are best."
scores = {
    "drop the columns": auc(logistic, features=loans.dropna(axis=1)),
    "mean": auc(SimpleImputer(strategy="mean"), logistic),
    "median": auc(SimpleImputer(strategy="median"), logistic),
    "10 neighbours": auc(StandardScaler(), KNNImputer(n_neighbors=10), logistic),
    "median + indicators": auc(SimpleImputer(strategy="median", add_indicator=True), logistic),
    "boosted trees, no fill": auc(HistGradientBoostingClassifier(max_iter=50, max_depth=4)),
}
scores = pd.Series(scores)
assert np.ptp(scores.iloc[1:4]) < 0.003 and scores.iloc[4:].min() > scores.iloc[:4].max() + 0.004
assert scores.idxmin() == "drop the columns"
print(scores.round(3).to_string())

fig, ax = plt.subplots(figsize=(7, 2.8))
ax.plot(scores[::-1], scores.index[::-1], "o", markersize=9)
ax.set(xlabel="Cross-validated AUC", ylabel="Treatment")
ax.set_title("Remembering the gap beats guessing its contents")
plt.show()

# %% [markdown]
# Dropping the three gappy numeric columns is worst, at 0.812. The plain median scores 0.830, and the careful neighbours do no better. The indicators reach 0.838, and the trees about the same. It is a modest gain, since most loans have no gap, but cleverer guessing brought none.
#
# The reason was in our first chart. An empty income is a warning, and a convincing fill erases it, by giving an ordinary income to an applicant who mostly had none on record. So what *is* the best number for the box? Let us try a range of them, with and without the indicator.

# %% alt="AUC against the constant written into missing incomes. Without an indicator the score falls steadily as the constant rises. With an indicator it is a flat line at the top."
others_filled = loans.fillna({"Assets": 0, "Debt": 0})
sweep = pd.DataFrame(columns=["fill alone", "fill + indicator"], dtype=float)
for value in [0, 100, 200, 400]:
    table = others_filled.fillna({"Income": value})
    flagged = table.assign(no_income=no_income)
    sweep.loc[value] = [auc(logistic, features=each) for each in (table, flagged)]
assert np.ptp(sweep["fill + indicator"]) < 0.001 < -sweep["fill alone"].diff().max()
print(f"median income {credit['Income'].median():.0f}, lowest {credit['Income'].min():.0f}")

ax = sweep.plot(style=["o--", "s-"], figsize=(7, 3.2))
ax.set(xlabel="Income written in the gaps (the table's units)", ylabel="Cross-validated AUC")
ax.set_title("With an indicator, the number in the box stops mattering")
plt.show()

# %% [markdown]
# Without an indicator, an income of zero beats a plausible one. No wonder: for nine in ten of these applicants, it puts back the very number that the cleaning took out. With a real indicator the line is flat. Whatever constant you write, a linear model can cancel it with the indicator's coefficient, and learn the risk of a missing income directly, without knowing the story behind it.
#
# Two cautions. The constant still matters to a model that measures distances, so use the median. And an indicator is a fact about *how the data was recorded and cleaned*. If new applications arrive with their zeros left in, or the lender starts blanking the income after a default, the indicator changes its meaning without telling you.
#
# ## Test yourself
#
# **1.** A bathroom scale shows an error above its maximum weight, and those readings are stored as gaps. Which mechanism is this, and what does a mean fill do?
#
# <details><summary>Answer</summary>
#
# Missing not at random: the value itself causes the gap. The mean of the recorded weights is too low already, and the fill hands it to the very heaviest people. The maximum plus an indicator is much nearer the truth.
#
# </details>
#
# **2.** You fill half of a column with its mean, and then compute a *confidence interval* as usual: the mean, give or take two standard errors. (A standard error, as in [chapter 11](11_collinearity.ipynb), is how far an estimate typically moves between samples. For a mean it is the standard deviation over $\sqrt{n}$.) What is wrong with the interval?
#
# <details><summary>Answer</summary>
#
# It is about half as wide as it should be. The variance has halved and the apparent number of rows has doubled, and each shrinks the standard error by $\sqrt{2}$. No information was added.
#
# </details>
#
# **3.** To get better fills, a colleague gives missing incomes the mean income of loans *with the same outcome*. The cross-validated score jumps. Why?
#
# <details><summary>Answer</summary>
#
# The target has leaked into the feature: one fill value now means "good" and another "bad". A new applicant has no outcome yet, so the fill cannot even be computed in service.
#
# </details>
#
# **4.** A column has no gaps in training, and then a sensor fails in service. Will `add_indicator=True` help?
#
# <details><summary>Answer</summary>
#
# No. The imputer adds indicators only for columns that had gaps in training, and a model could not learn a coefficient for an event that it never saw. The fill alone decides the prediction, so this is where a good guess earns its keep.
#
# </details>
#
# ## Take away
#
# - Ask why a value is missing before you fill it. Often the answer is "has none", and sometimes it is an earlier cleaning step.
# - Deleting rows changes whom the table describes. Constant fills shrink spread and correlations, and model fills exaggerate the pattern that they were made from.
# - Other columns can repair gaps that they explain. They cannot fully repair gaps caused by the hidden value.
# - To predict, start with the median and an indicator, inside the pipeline, or a learner that takes NaN.
#
# There are gaps to fill in [the exercises](../exercises/12_missing.ipynb). After them, [13. Time](13_time.ipynb) begins the part of the course in which rows have an order.
