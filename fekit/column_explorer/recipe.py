"""Write an experiment, or the finished pipeline, as code to paste. Scores come from running it."""

from collections.abc import Iterable
from pprint import pformat

from fekit.column_explorer.code import with_imports
from fekit.column_explorer.columns import DATE, TEXT
from fekit.column_explorer.table import Table
from fekit.column_explorer.treatments import Steps, Treatment

# For amounts, and for classes.
MODELS = {
    "linear": ("Ridge()", "LogisticRegression(solver='newton-cholesky')"),
    "nearest neighbours": ("KNeighborsRegressor({k})", "KNeighborsClassifier({k})"),
    "boosted trees": (
        "HistGradientBoostingRegressor(max_iter=40, max_depth=4, random_state=0)",
        "HistGradientBoostingClassifier(max_iter=40, max_depth=4, random_state=0)",
    ),
}
# The names that the code defines, besides its functions and imports.
VARIABLES = {"rows", "X", "y", "folds", "scoring", "scores", "before", "after", "others"} | {
    "group", "step", "features", "pipeline", "score", "means", "days", "length", "np", "pd"
}  # fmt: skip


def write_experiment(
    table: Table, label: str, treatment: Treatment, model: str, others: dict[str, Steps]
) -> list[str]:
    """Lines that score a column before and after a treatment, beside the `others`."""
    lines = [
        *table.problem.lines,
        *_definitions(table, [label, *others], [*treatment, *others.values()]),
    ]
    for name, side in zip(("before", "after"), treatment, strict=True):
        lines += [f"{name} = make_pipeline(", *(f"    {step}," for step in side.steps), ")"]
    if others:
        lines += ["others = [", *_parts(table, others), "]"]
    part = f"(treatment, {_selector(table, [label])}){', *others' * bool(others)}"
    return [
        *lines,
        "X = read_columns(rows)",
        "",
        "def score(treatment):",
        f"    features = make_column_transformer({part}, sparse_threshold=0)",
        f"    model = make_pipeline(features, {_predictor(table, model)})",
        "    return cross_val_score(model, X, y, cv=folds, scoring=scoring)",
        "",
        "scores = pd.DataFrame({'before': score(before), 'after': score(after)}).dropna()",
        "means = scores.mean()",
        f'print(f"{table.problem.measure} {{means.before:z.3f}} → {{means.after:z.3f}}")',
    ]


def write_pipeline(table: Table, treatments: dict[str, Steps], model: str) -> list[str]:
    """Lines that build one pipeline, from the table as it came to the prediction, and score it."""
    return [
        *table.problem.lines,
        *_definitions(table, treatments, treatments.values()),
        "features = make_column_transformer(",
        *_parts(table, treatments),
        "    sparse_threshold=0,",
        ")",
        "pipeline = make_pipeline(",
        "    FunctionTransformer(read_columns),",
        "    features,",
        f"    {_predictor(table, model)},",
        ")",
        "scores = cross_val_score(pipeline, rows, y, cv=folds, scoring=scoring)",
        f'print(f"{table.problem.measure} {{np.nanmean(scores):z.3f}}")',
    ]


def as_code(source: str, lines: list[str]) -> str:
    """`source` is an expression for the user's table."""
    return with_imports("\n".join([f"rows = {source}", *lines]))


def _definitions(table: Table, labels: Iterable[str], steps: Iterable[Steps]) -> list[str]:
    lines = ["", "def read_columns(rows):", "    return pd.DataFrame({"]
    lines += [f"        {label!r}: {table.column(label).code}," for label in labels]
    lines += ["    })", ""]
    for helper in dict.fromkeys(each.helper for each in steps if each.helper):
        lines += [helper, ""]
    return lines


def _parts(table: Table, treatments: dict[str, Steps]) -> list[str]:
    """Columns with the same steps share them, except where a step takes a single Series."""
    shared: dict[tuple[str, str], list[str]] = {}
    for label, steps in treatments.items():
        alone = label if table.column(label).kind in (DATE, TEXT) else ""
        shared.setdefault((", ".join(steps.steps), alone), []).append(label)
    return [
        f"    (make_pipeline({steps}),\n     {_selector(table, labels)}),"
        for (steps, _), labels in shared.items()
    ]


def _selector(table: Table, labels: list[str]) -> str:
    if table.column(labels[0]).kind in (DATE, TEXT):
        return repr(labels[0])
    return pformat(labels, width=90, compact=True).replace("\n", "\n     ")


def _predictor(table: Table, model: str) -> str:
    smallest = min(len(fit) for fit, _ in table.problem.folds)
    neighbours = max(min(15, len(table.problem.rows) // 20, smallest), 1)
    return MODELS[model][table.problem.classes].format(k=neighbours)
