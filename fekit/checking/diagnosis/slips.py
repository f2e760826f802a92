"""What learners confuse and forget in pandas, NumPy and scikit-learn. The search tries each."""

# Names that are taken for each other.
FAMILIES = """
    mean median sum std var min max count size nunique sem prod mode len
    idxmax idxmin argmax argmin max min
    cumsum cummax cummin cumprod cumcount
    any all sum mean
    log log1p log10 log2 exp expm1 sqrt cbrt square abs sign
    sin cos tan arctan arctan2
    floor ceil round rint trunc int
    radians degrees deg2rad rad2deg
    nlargest nsmallest head tail
    first last
    cut qcut
    loc iloc
    index values columns
    keys values items
    where mask
    maximum minimum max min fmax fmin
    isna notna isnull notnull
    corr cov corrwith
    shift diff pct_change
    rolling expanding
    ffill bfill
    transform fit_transform inverse_transform predict fit_predict predict_proba
    transform agg apply
    tz_localize tz_convert
    hour minute second day dayofweek weekday dayofyear month year days seconds
    add sub mul div rsub rdiv pow
    sort_values sort_index argsort rank
    sort argsort sorted
    fft rfft ifft irfft
    fftfreq rfftfreq
    lower upper
    unique nunique value_counts
    append extend
    hstack vstack column_stack concatenate
    arange linspace
    zeros ones
    quantile percentile
    nanmean mean
    nanmedian median
    nanstd std
    combinations permutations product combinations_with_replacement
    mean_squared_error mean_absolute_error root_mean_squared_error r2_score
    StandardScaler MinMaxScaler RobustScaler MaxAbsScaler Normalizer
    components_ explained_variance_ explained_variance_ratio_
    coef_ intercept_
    findall split
"""
# Values of an option that are taken for each other.
CHOICES = """
    left right both neither inner outer
    mean median sum count size std max min first last nunique most_frequent constant
    backward forward nearest
    index columns
    ignore error
    uniform quantile kmeans
    l1 l2
    box-cox yeo-johnson
"""
_REDUCTIONS = "sum mean median std var min max any all count idxmax idxmin argmax argmin norm prod"
_AXIS = "it works along the wrong axis, down the columns or across the rows"
_EDGE = "a value exactly on an edge goes to the wrong side"
# An option, the values to try, the functions that take it, and what is wrong without it.
OPTIONS = [
    ("axis", (1, 0), f"{_REDUCTIONS} div sub mul add concat apply diff drop clip quantile", _AXIS),
    (
        "ddof",
        (0, 1),
        "std var cov",
        "it divides by n - 1 where n is needed, or the reverse (`ddof`)",
    ),
    (
        "keepdims",
        (True,),
        _REDUCTIONS,
        "it loses a dimension that is needed to line the numbers up",
    ),
    ("right", (False, True), "cut digitize", _EDGE),
    ("side", ("right", "left"), "searchsorted", _EDGE),
    ("inclusive", ("left", "right", "neither"), "between", _EDGE),
    ("include_lowest", (True,), "cut", "it loses a value on the lowest edge"),
    ("labels", (False,), "cut qcut", "it gives intervals, where the bins' numbers are wanted"),
    ("ascending", (False,), "sort_values rank sort_index", "it sorts in the wrong direction"),
    ("reverse", (True,), "sorted sort", "it sorts in the wrong direction"),
    ("how", ("left",), "merge", "it drops the rows that find no match"),
    ("min_periods", (1,), "rolling", "it gives nothing until its window is full"),
    ("closed", ("left",), "rolling", "its window includes the row itself"),
    ("dropna", (False,), "value_counts groupby nunique", "it leaves the missing values out"),
    ("normalize", (True,), "value_counts", "it gives counts, where shares are wanted"),
    ("fill_value", (0,), "reindex shift unstack", "it leaves NaN where nothing is found"),
    ("skipna", (False,), f"{_REDUCTIONS} skew", "it skips missing values"),
    ("rowvar", (False,), "cov corrcoef", "it takes each row for a variable, and not each column"),
    ("endpoint", (False,), "linspace", "it includes its end point"),
    ("dtype", ("float",), "get_dummies array zeros zeros_like Series", "it gives the wrong type"),
    ("drop_first", (True,), "get_dummies", "it keeps a column for every level"),
    ("drop", (True,), "reset_index", "it keeps the old index as a column"),
    ("handle_unknown", ("ignore",), "OneHotEncoder", "it fails on a level that it has not seen"),
    ("include_bias", (False,), "PolynomialFeatures", "it adds a constant column"),
    ("fit_intercept", (False,), "LinearRegression", "it fits an intercept of its own"),
    ("allow_exact_matches", (False,), "merge_asof", "it uses what happens at that very moment"),
]
# A step that may be missing around an expression `_`, and what is wrong without it.
STEPS = {
    "abs(_)": "it keeps its sign, where only its size should count",
    "_ ** 0.5": "it is still in squared units, so a root is missing",
    "_ ** 2": "it has not been squared",
    "-_": "its sign is the wrong way round",
    "~_": "it is true where it should be false",
    "1 - _": "it is the complement of what is needed",
    "1 / _": "it is upside down",
    "_.copy()": "it is the caller's own object, which a later step then changes",
    "_.shift()": "it includes the row's own value, where only earlier rows may count",
    "_.fillna(0)": "it holds missing values that nothing deals with",
    "_.dropna()": "its missing values are still in it",
    "_.sort_index()": "it is not in the order that the next step assumes",
    "_.sort_values()": "it is not sorted, though the next step assumes so",
    "_[::-1]": "it runs in the opposite order to the one that is needed",
    "_.astype(float)": "its type cannot hold the result, as with whole numbers that overflow",
    "_.astype(int)": "it has the wrong type, where whole numbers are needed",
    "_.astype(str)": "it is not text, though the next step treats it as text",
    "_.to_numpy()": "pandas lines it up by its labels, where its position is what counts",
    "_.to_frame()": "it is one-dimensional, where a table of one column is needed",
    "_.reshape(-1, 1)": "it is one-dimensional, where a table of one column is needed",
    "_.T": "its rows and columns are the wrong way round",
    "_.index": "it holds the values, where their labels are wanted",
    "_.dt": "it is a Series, whose dates have their parts behind an accessor",
    "_.str": "it is a Series, whose text has its methods behind an accessor",
    "_.lower()": "it still has its capital letters",
    "_.str.lower()": "it still has its capital letters",
    "_.clip(lower=0)": "it can go below zero",
    "_.replace(0, 1)": "it can be zero, and is then divided by",
    "_()": "it names a function without calling it, so brackets are missing after it",
    "_ - _.mean()": "it has not been centred",
    "_ / _.sum()": "it is in absolute terms, where shares of the total are needed",
    "_.sum()": "it is one number for each item, where their total is needed",
    "_.mean()": "it is one number for each item, where their average is needed",
    "_.cumsum()": "it holds each item's own part, where the running total is needed",
    "numpy.exp(_)": "it is still on the log scale",
    "numpy.expm1(_)": "it is still on the log scale",
    "numpy.log(_)": "it is not on the log scale",
    "numpy.radians(_)": "it is in degrees, where radians are needed",
    "_ * 2": "it is half of what is needed",
    "_ / 2": "it is twice what is needed",
    "_ * 100": "it is a fraction, where a percentage is needed",
    "_ * 2 * numpy.pi": "it is in turns, where radians are needed",
    "_ / 100": "it is in units a hundred times too small",
}
