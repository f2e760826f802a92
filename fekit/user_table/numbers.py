"""Read numbers that are written as text: money, percentages, units and decimal commas.

The separators are settled once for the whole column, since `1,250` alone could be either.
"""

import re
import unicodedata
from dataclasses import dataclass

import pandas as pd

from fekit.user_table.dates import mostly

# With pyarrow installed, pandas does not count a no-break space as \s.
_SPACES = "\u00a0\u2009\u202f"
_PARTS = (
    r"^\(?[-+−]?\s*(?P<prefix>[^\d\s.,()+−-]{0,4})\s*[-+−]?"
    r"(?P<digits>[.,]?\d(?:[\d.,'’\s]*\d)?)\s*(?P<suffix>[^\d()+−-]{0,12}?)\s*[-)]?$"
)
_CURRENCY_CODES = [
    "usd",
    "eur",
    "gbp",
    "jpy",
    "cny",
    "inr",
    "chf",
    "cad",
    "aud",
    "nzd",
    "sek",
    "nok",
    "dkk",
    "pln",
    "brl",
    "mxn",
    "zar",
    "rs",
    "kr",
    "zł",
]
_MULTIPLIERS = {"k": 1e3, "m": 1e6, "mm": 1e6, "mn": 1e6, "b": 1e9, "bn": 1e9}


@dataclass(frozen=True)
class NumberFormat:
    """How to read one column of written numbers.

    Attributes
    ----------
    steps : str
        Methods to call on the text before `pd.to_numeric`.
    units : list of str
        The currency signs and units that are dropped.
    decimal_comma : bool
        Whether the comma is the decimal mark.
    ambiguous : str
        A value that shows why the other decimal mark is possible too, or "".
    """

    steps: str
    units: list[str]
    decimal_comma: bool = False
    ambiguous: str = ""

    def code(self, source: str) -> str:
        """pandas code that reads the Series `source` as floats."""
        return f"pd.to_numeric({source}.astype(str){self.steps}, errors='coerce').astype(float)"


def number_format(
    column: pd.Series, decimal_comma: bool | None = None, insist: bool = False
) -> NumberFormat | None:
    """Work out how a column of text writes its numbers.

    Parameters
    ----------
    column : Series
        Text, with or without missing values.
    decimal_comma : bool, optional
        How to read `1,250`. By default the other values decide.
    insist : bool, default False
        Read the numbers however many other values there are among them.

    Returns
    -------
    NumberFormat or None
        None if the column does not hold numbers.

    Examples
    --------
    >>> found = number_format(pd.Series(["1.250,50 €", "26,4 €"]))
    >>> found.decimal_comma, found.units
    (True, ['€'])
    """
    written_as = column.dropna().astype(str)
    text = written_as.str.replace(f"[{_SPACES}]", " ", regex=True).str.strip()
    plain = pd.to_numeric(text, errors="coerce").notna()
    parts = text.str.extract(_PARTS)
    prefixes, suffixes = parts["prefix"].fillna(""), parts["suffix"].fillna("").str.strip()
    multiplied = suffixes.str.lower().isin(_MULTIPLIERS)
    # In "12 m" and "12B" the letter is a unit or part of a code, unless it is money or has a k.
    multiplied &= bool((prefixes != "").any() or suffixes.isin(["k", "K"]).any())
    money = {sign: _is_currency(sign) for sign in {*prefixes, *suffixes}}
    words = suffixes[~suffixes.map(money) & (suffixes != "") & ~multiplied].str.rstrip("s")
    unit = words.mode().iloc[0] if len(words) else ""
    if unit != "%" and (words == unit).sum() < 0.8 * parts["digits"].count():
        unit = ""
    decorated = (prefixes.map(money) | (prefixes == "")) & (
        suffixes.map(money) | multiplied | suffixes.str.rstrip("s").isin(["", unit])
    )
    digits = parts["digits"].where(decorated).dropna()
    as_point, as_comma = (digits.str.fullmatch(_written(*marks)) for marks in (".,", ",."))
    ambiguous = ""
    if decimal_comma is None:
        in_euros = (prefixes + suffixes).str.contains("€|EUR").any()
        only_point, only_comma = (as_point & ~as_comma).sum(), (as_comma & ~as_point).sum()
        either = digits[as_point & as_comma & digits.str.contains("[.,]")]
        if len(either) and not only_point and not only_comma:
            ambiguous = either.iloc[0]
        elif only_point and only_comma:
            ambiguous = digits[as_point != as_comma].iloc[0]
        # Money has no third decimal, so $1,250 and €1.250 are over a thousand.
        if "," in ambiguous and not only_comma and not in_euros and any(money.values()):
            ambiguous = ""
        thousands = in_euros and "." in ambiguous and not only_point
        decimal_comma = bool(only_comma > only_point or thousands)
    written = _written(*(",." if decimal_comma else ".,"))
    readable = decorated & parts["digits"].str.fullmatch(written)
    if not (mostly(readable | plain, text) or (insist and (readable | plain).any())):
        return None
    if not decimal_comma and not (readable & ~plain).any():
        return NumberFormat("", [], ambiguous=ambiguous)
    units = {*prefixes[readable], *suffixes[readable & ~multiplied]} - {""}
    scales = set(suffixes[readable & multiplied])
    steps = _cleaning(text[readable], text[~readable], units, scales, decimal_comma)
    if written_as.str.contains(f"[{_SPACES}]").any():
        steps = f".str.replace({f'[{_SPACES}]'!r}, '', regex=True){steps}"
    return NumberFormat(steps, sorted(units), decimal_comma, ambiguous)


def _is_currency(sign: str) -> bool:
    has_symbol = len(sign) <= 4 and any(unicodedata.category(c) == "Sc" for c in sign)
    return has_symbol or sign.lower().rstrip(".") in _CURRENCY_CODES


def _written(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}'’\s]\d\d)*(?:[{thousands}'’\s]\d{{3}})+"
    return rf"(?:\d*|{grouped})(?:[{decimal}]\d+)?"


def _cleaning(
    text: pd.Series, others: pd.Series, units: set[str], scales: set[str], decimal_comma: bool
) -> str:
    signs = [re.escape(unit) for unit in sorted(units, key=lambda unit: (-len(unit), unit))]
    marks = "." if decimal_comma else ","
    marks += "'’" * bool(text.str.contains("['’]").any())
    replacements = {"|".join([*signs, rf"[{marks}\s]"]): ""}
    if decimal_comma:
        replacements[","] = "."
        if (pd.to_numeric(others, errors="coerce") % 1 > 0).any():
            # A point that no three digits follow is a decimal point, even among decimal commas.
            replacements = {r"^(-?\d+)\.(\d\d?)$": r"\1,\2", **replacements}
    for present, pattern, kept in [
        ("−", "−", "-"),
        (r"\(", r"^\((.*)\)$", r"-\1"),
        ("-$", r"^(.+)-$", r"-\1"),
    ]:
        if text.str.contains(present).any():
            replacements[pattern] = kept
    for scale in sorted(scales, key=lambda scale: (-len(scale), scale)):
        replacements[f"{scale}$"] = f"e{len(str(int(_MULTIPLIERS[scale.lower()]))) - 1}"
    return "".join(
        f".str.replace({pattern!r}, {kept!r}, regex=True)" for pattern, kept in replacements.items()
    )
