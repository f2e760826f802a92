"""Write the whole experiment as code to paste. The explorer's scores come from running it."""

from pprint import pformat

from fekit.column_explorer.code import with_imports
from fekit.column_explorer.columns import Column
from fekit.column_explorer.problem import Problem
from fekit.column_explorer.treatments import FILL, SCALE, Treatment, one_hot

# For amounts, and for classes.
MODELS = {
    "linear": ("Ridge()", "LogisticRegression(solver='newton-cholesky')"),
    "nearest neighbours": ("KNeighborsRegressor({k})", "KNeighborsClassifier({k})"),
    "boosted trees": (
        "HistGradientBoostingRegressor(max_iter=40, max_depth=4, random_state=0)",
        "HistGradientBoostingClassifier(max_iter=40, max_depth=4, random_state=0)",
    ),
}


def write_recipe(
    problem: Problem,
    label: str,
    column: Column,
    treatment: Treatment,
    model: str,
    others: dict[str, list[str]],
) -> str:
    """`others` names the further columns to use, under "numbers" and "categories"."""
    lines = [*problem.lines, f"X = {column.code}.to_frame({label!r})"]
    # Dates and text go to their first step as a Series.
    parts = [f"(treatment, {label if column.kind in ('date', 'text') else [label]!r})"]
    cleaning = {
        "numbers": ".astype(float).replace([np.inf, -np.inf], np.nan)",
        "categories": ".astype(str).fillna('(gap)')",
    }
    steps = {
        "numbers": f"make_pipeline({FILL}, {SCALE})",
        "categories": one_hot("max_categories=10"),
    }
    for group, names in others.items():
        if names:
            listed = pformat(names, width=80, compact=True).replace(
                "\n", "\n" + " " * (len(group) + 3)
            )
            lines += [f"{group} = {listed}", f"X[{group}] = rows[{group}]{cleaning[group]}"]
            parts.append(f"({steps[group]}, {group})")
    for name, side in zip(("before", "after"), treatment, strict=True):
        lines += ["", side.helper, ""] if side.helper else [""]
        lines += [f"{name} = make_pipeline(", *(f"    {step}," for step in side.steps), ")"]
    neighbours = min(15, max(len(problem.rows) // 20, 1))
    predictor = MODELS[model][problem.classes].format(k=neighbours)
    lines += [
        "",
        "def score(treatment):",
        "    features = make_column_transformer(",
        *(f"        {part}," for part in parts),
        "        sparse_threshold=0,",
        "    )",
        f"    model = make_pipeline(features, {predictor})",
        f"    return cross_val_score(model, X, y, cv=folds, scoring={problem.scoring!r})",
        "",
        "scores = pd.DataFrame({'before': score(before), 'after': score(after)})",
        "scores",
    ]
    return with_imports("\n".join(lines))
