"""Month names in French, German, Spanish, Italian, Portuguese and Dutch."""

import re

import pandas as pd

# Each name is also known by its first three letters or more, where only one month starts so.
_NAMES = {
    "Jan": "january janvier januar jänner enero gennaio janeiro januari",
    "Feb": "february février fevrier februar febrero febbraio fevereiro februari",
    "Mar": "march mars märz maerz mrz marzo março maart mrt",
    "Apr": "april avril abril aprile",
    "May": "may mai mayo maggio maio mei",
    "Jun": "june juin juni junio giugno junho",
    "Jul": "july juillet juli julio luglio julho",
    "Aug": "august août aout agosto augustus",
    "Sep": "september septembre septiembre settembre setembro",
    "Oct": "october octobre oktober octubre ottobre outubro",
    "Nov": "november novembre noviembre novembro",
    "Dec": "december décembre decembre dezember diciembre dicembre dezembro",
}
_WORD = r"^\s*(?:\d\d?\.?[-/ ](?:de )?)?([A-Za-zÀ-ÿ]{3,10})\.?[-/ ](?:de )?\d\d(?:\d\d)?(?:$|[ ,])"


def month_translations(text: pd.Series) -> dict[str, str]:
    """Regular expressions that put the column's month names into English, if they are not."""
    words = text.drop_duplicates().str.extract(_WORD)[0].dropna().unique()
    months = {word: month for word in sorted(words) if (month := _month(word))}
    if all(_NAMES[month].startswith(word.lower()) for word, month in months.items()):
        return {}
    names = {rf"(^|[-/ ]){word}\.?([-/ ])": rf"\1{month}\2" for word, month in months.items()}
    return {" de ": " ", r"^(\d\d?)\. ": r"\1 "} | names


def _month(word: str) -> str | None:
    months = [month for month, names in _NAMES.items() if re.search(rf"\b{word.lower()}", names)]
    return months[0] if len(months) == 1 else None
