# %% [markdown]
# # Start here
#
# A model never sees a house, a loan or a sentence. It sees the numbers that you chose to describe one with. Choosing those numbers is **feature engineering**, and it often matters more than the choice of model.
#
# This course teaches it by experiment, on real data. Each chapter opens with something that goes wrong, finds out why, repairs it, and measures whether the repair was worth it. Sometimes it was not, and the chapter says so.
#
# **You need** basic pandas (selecting columns, filtering rows, `groupby`), the ability to write a small Python function, and to have fitted one model with scikit-learn. School algebra and statistics are enough: mean, standard deviation, correlation, the bell curve and a line of best fit. Other terms are explained when they first appear.
#
# ## Five minutes to find your feet
#
# Click on the cell below and press **Shift+Enter** to run it and move on. The chapters come with their results stored, so you can read them as they are. To bring their sliders to life, choose **Run > Run All Cells**. Do the same each time you reopen a notebook, because a restart forgets what its cells have defined.

# %%
import fekit

ames = fekit.load("ames")
ames[["Neighborhood", "GrLivArea", "YearBuilt", "SalePrice"]].head(3)

# %% [markdown]
# Those are house sales from Ames, Iowa, one of the [datasets](../datasets/README.md) that come with the course. `fekit` loads data, draws the explorers and checks your exercises. All the real work is done with pandas, scikit-learn and statsmodels, so that what you learn goes with you.
#
# ### How checking works
#
# Each chapter has a notebook of exercises. You write a small function and hand it to `fekit.check`, which tries it on several generated inputs. Here is a first attempt at the first exercise, the body mass index, with a slip in it.

# %%
import fekit


def body_mass_index(patients):
    return patients["weight_kg"] / patients["height_cm"] ** 2


fekit.check("features.bmi", body_mass_index)

# %% [markdown]
# The check recognised the mistake and said why it is one. **Mend the function now**, and run the cell again until the card says "Passed". If you are stuck, click on the hint. A stronger one is folded inside it.

# %% [markdown]
# <details><summary>Hint 1 of 2</summary>
#
# Arithmetic on a column, such as `patients["weight_kg"] * 2`, works on every row at once.
#
# <details><summary>Hint 2 of 2</summary>
#
# Turn the height into metres first. In Python a square is `** 2`.
#
# Still stuck? For a worked answer, run `import fekit; fekit.solution("features.bmi")` in a new cell.
#
# </details>
#
# </details>

# %% [markdown]
# A worked answer is in the [solutions](../solutions/01_features.ipynb), with its reasoning. It is worth reading even after you pass. Any right method is accepted, in pandas, numpy or scikit-learn. If your code seems to run for ever, choose **Kernel > Interrupt Kernel**.
#
# ## The map
#
# Take the first part in order. After that, each chapter names the ones that it builds on. Allow about an hour for a chapter, and as long again for its exercises.
#
# | Part | Chapter | The question |
# |---|---|---|
# | **One column at a time** | [1. What a feature is](01_features.ipynb) | How can a row number predict a house's price? |
# | | [2. Scaling](02_scaling.ipynb) | Why does a model ignore twelve of its thirteen columns? |
# | | [3. Discretization](03_discretization.ipynb) | How can a model do better by knowing less? |
# | | [4. Categories](04_categorical.ipynb) | Why does renaming a neighbourhood change its prices? |
# | | [5. The missing intercept](05_intercept.ipynb) | Two libraries give opposite signs. How can both be right? |
# | **Making new columns** | [6. Constructing features](06_construction.ipynb) | Can a linear model learn a staircase light? |
# | | [7. Polynomials](07_polynomials.ipynb) | What does a curve know beyond the last data point? |
# | | [8. Transforms](08_transforms.ipynb) | Should you take the log of the input, or of the target? |
# | | [9. Skew](09_skew.ipynb) | How many rows really get a say in a slope? |
# | | [10. Outliers](10_outliers.ipynb) | Which of four suspicious records should go? |
# | | [11. Collinearity](11_collinearity.ipynb) | Does production really destroy jobs? |
# | | [12. Missing values](12_missing.ipynb) | What is the best number for an empty box? |
# | **Time** | [13. Time](13_time.ipynb) | How do you learn from a timestamp that never comes back? |
# | | [14. Windows](14_windows.ipynb) | How can a forecaster succeed on pure noise? |
# | | [15. Signals](15_signals.ipynb) | How do you hear a worn bearing that no single reading shows? |
# | **Many columns, whole pipelines** | [16. Aggregates](16_aggregates.ipynb) | Are some aeroplanes just late? |
# | | [17. Selection](17_selection.ipynb) | Which method can pick the real columns out of a line-up? |
# | | [18. Extraction](18_extraction.ipynb) | Which five numbers describe a handwritten digit? |
# | | [19. Text](19_text.ipynb) | Why does a model take "not good" for praise? |
# | | [20. Pipelines and leakage](20_pipelines.ipynb) | Four rules were broken. Which one made the score? |
# | | [21. Capstone](21_capstone.ipynb) | Can good features beat gradient boosting? |
#
# ## Your progress
#
# Every check is remembered, across restarts. Run this cell whenever you want to see where you are.

# %%
import fekit

fekit.progress()

# %% [markdown]
# ## Keeping your work
#
# **On your own computer**, these notebooks are your copies. Scribble on them freely: restarting or upgrading the course never overwrites a notebook that you have changed. To start one afresh, run `!fekit reset exercises/01_features.ipynb` in a new cell. It puts a clean copy beside yours, and tells you its name.
#
# **On Binder, nothing is kept.** The session is erased when you leave, or after about ten minutes without activity, and your progress with it. Save each notebook that you care about with **File > Download**, and drag it back into the file list next time.
#
# Ready? Open [1. What a feature is](01_features.ipynb).
