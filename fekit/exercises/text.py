"""Chapter 19: text."""

import functools
import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

from fekit.checking import Case, Exercise, Wrong, as_table, as_text, shuffled_index
from fekit.datasets import load

THINGS = ["phone", "screen", "battery", "pizza", "service", "film", "music", "salad"]
OPINIONS = ["good", "bad", "cheap", "slow", "great", "poor", "nice", "awful"]
NEGATIONS = ["not", "no", "never"]


def _pick(rng: np.random.Generator, words: list[str], count: int) -> list[str]:
    return rng.choice(words, count, replace=False).tolist()


def _shuffled(rng: np.random.Generator, sentences: list[str]) -> pd.Series:
    index = shuffled_index(rng, len(sentences))
    return pd.Series(_pick(rng, sentences, len(sentences)), index, name="text")


def _sentences_and_vocabulary(rng: np.random.Generator) -> Case:
    (thing, other), (opinion, second, absent) = _pick(rng, THINGS, 2), _pick(rng, OPINIONS, 3)
    sentences = [
        f"{opinion.title()} {thing} with a {second} {other}",
        f"a {opinion}, {opinion} {thing}!",
        f"nothing {second} about the {other}",
        f"{second}...but not {opinion.upper()}",
        "we left early",
    ]
    vocabulary = _pick(rng, [thing, opinion, second, absent, "not", "a"], 6)
    return Case(sentences=_shuffled(rng, sentences), vocabulary=vocabulary)


count_words = Exercise(
    id="text.count_words",
    name="count_words",
    starter="""
        def count_words(sentences, vocabulary):
            # Your code here.
            ...
    """,
    inputs=_sentences_and_vocabulary,
    named_columns=True,
    hints=[
        "Take the chapter's two steps in turn. First make each sentence a list of lower-case "
        "words, with no punctuation attached. Only then count.",
        '`sentences.str.lower().str.findall("[a-z]+")` gives the lists, and a list has a '
        "`count` method. Make one column for each word of `vocabulary`.",
    ],
)


def _letter_runs(sentence: str) -> list[str]:
    return re.findall("[a-z]+", sentence.lower())


@count_words.reference
def _count_words(
    sentences: pd.Series, vocabulary: list[str], cut: Callable[[str], Any] = _letter_runs
) -> pd.DataFrame:
    counts = [[cut(sentence).count(word) for word in vocabulary] for sentence in sentences]
    return pd.DataFrame(counts, sentences.index, vocabulary)


count_words.mistake(
    "One-letter words are never counted. `CountVectorizer` skips them unless you give it a "
    "`token_pattern`."
)(
    lambda sentences, vocabulary: _count_words(
        sentences, vocabulary, CountVectorizer().build_analyzer()
    )
)


count_words.mistake(
    'This counts letters inside other words, so "nothing" holds a "not". Cut the sentence into '
    "words first, and count whole words.",
    cut=[str.lower],
)(_count_words)
count_words.mistake(
    'Splitting at spaces leaves punctuation attached, so "good," is not counted as "good". Pick '
    "out the runs of letters.",
    cut=[lambda sentence: sentence.lower().split()],
)(_count_words)
count_words.mistake(
    "Words with capitals are missed. Lower the case before you count.",
    cut=[lambda sentence: re.findall("[A-Za-z]+", sentence)],
)(_count_words)
count_words.mistake(
    "This says whether a word occurs. A word that occurs twice should count 2.",
    cut=[lambda sentence: list(set(_letter_runs(sentence)))],
)(_count_words)


def _count_tables(rng: np.random.Generator) -> Case:
    columns, rows = ["the", *_pick(rng, OPINIONS, 3)], int(rng.integers(6, 10))
    found_in = [rows, rows - 2, int(rng.integers(2, 4)), 1]
    present = np.column_stack([rng.permutation(rows) < count for count in found_in])
    train = present * rng.integers(1, 4, present.shape)
    train[0, 0] = 4
    test = rng.integers(1, 4, (4, 4)) * (1 - np.eye(4, dtype=int))
    test[rng.integers(4)] = 0
    return Case(
        train=pd.DataFrame(train, shuffled_index(rng, rows), columns),
        test=pd.DataFrame(test, shuffled_index(rng, 4), columns),
    )


tfidf_rows = Exercise(
    id="text.tfidf_rows",
    name="tfidf_rows",
    starter="""
        def tfidf_rows(train, test):
            # Your code here.
            ...
    """,
    inputs=_count_tables,
    points=2,
    hints=[
        "Only the idf is learned: one number for each column of `train`. Does a sentence that "
        "uses a word three times add 3 to that word's d, or 1?",
        "`(train > 0).sum()` is d. Multiply `test` by the idf, then divide each row by its "
        "length with `.div(lengths, axis=0)`, taking care over a length of 0.",
    ],
)


def _idf(found_in: pd.Series, rows: int) -> pd.Series:
    return 1 + np.log((1 + rows) / (1 + found_in))


def _unit_length(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.div(np.linalg.norm(rows, axis=1).clip(min=1e-12), axis=0)


@tfidf_rows.reference
def _tfidf(train: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    return _unit_length(test * _idf((train > 0).sum(), len(train)))


@tfidf_rows.mistake(
    "The idf is learned from `test`, so a sentence's row would depend on which others came with "
    "it. Take n and d from `train`."
)
def _idf_from_test(train: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    return _tfidf(test, test)


@tfidf_rows.mistake(
    "This takes d to be a word's total count. It is the number of sentences that contain the "
    "word, however often each one repeats it."
)
def _counts_repeats(train: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    return _unit_length(test * _idf(train.sum(), len(train)))


@tfidf_rows.mistake(
    "The weights are right, but long sentences still get larger numbers. Finish by scaling each "
    "row to unit length."
)
def _skips_the_length(train: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    return test * _idf((train > 0).sum(), len(train))


@tfidf_rows.mistake(
    "A sentence with no known word has length 0, and 0 / 0 is NaN. That row should stay all zeros."
)
def _divides_by_zero(train: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    weighted = _skips_the_length(train, test)
    return weighted.div(np.linalg.norm(weighted, axis=1), axis=0)


def _pairs_of_reviews(rng: np.random.Generator) -> Case:
    thing, (opinion, other) = _pick(rng, THINGS, 1)[0], _pick(rng, OPINIONS, 2)
    low, high = rng.integers(1, 3), rng.integers(4, 6)
    plain = f"the {thing} was {opinion}"
    different = [
        (plain, f"the {thing} was {other}"),
        (plain, f"the {thing} was not {opinion}"),
        (plain, f"the {thing} was never {opinion}"),
        (plain, f"the {thing} was no {opinion}"),
        (f"{low} stars", f"{high} stars"),
    ]
    filler = _pick(rng, ["also", "indeed", "still", "always", "rather", "often", "then"], 1)[0]
    alike = [(plain, f"This {thing.title()} is {filler} a {opinion.upper()} one!")]
    alike.append((plain, f"I found it was my {thing} that was {opinion}"))
    sentences = sorted({sentence for pair in different + alike for sentence in pair})
    case = Case().then("fit", train=_shuffled(rng, sentences))
    case.then("transform", test=_shuffled(rng, sentences))
    return case.knowing(different=different, alike=alike)


review_vectorizer = Exercise(
    id="text.review_vectorizer",
    name="review_vectorizer",
    starter="""
        def review_vectorizer():
            return CountVectorizer(stop_words="english")
    """,
    inputs=_pairs_of_reviews,
    points=2,
    hints=[
        '`review_vectorizer().build_analyzer()("Not good, 1 star")` shows the tokens that survive. '
        "Two things are missing, and each is lost at a different step.",
        "`stop_words` takes any list, such as `ENGLISH_STOP_WORDS` less a few words. The default "
        r'`token_pattern` is `r"\b\w\w+\b"`, which demands two characters.',
    ],
)
SPARING_NEGATIONS = sorted(ENGLISH_STOP_WORDS - set(NEGATIONS))
ANY_LENGTH = r"\b\w+\b"
review_vectorizer.reference(
    lambda: CountVectorizer(stop_words=SPARING_NEGATIONS, token_pattern=ANY_LENGTH)
)
review_vectorizer.mistake(
    "The negations are back, but the star ratings are still lost. The default `token_pattern` "
    "drops every token of one character."
)(lambda: CountVectorizer(stop_words=SPARING_NEGATIONS))
review_vectorizer.mistake(
    'The digits are back, but "not", "no" and "never" are on the English stop list. Pass a list '
    "of your own without them."
)(lambda: CountVectorizer(stop_words="english", token_pattern=ANY_LENGTH))
review_vectorizer.mistake(
    "With no stop list the negations survive, but so does every other little word, and the task "
    "is to ignore those. Keep the list and take three words off it.",
    pattern=[ANY_LENGTH, r"\b\w\w+\b"],
)(lambda pattern: CountVectorizer(token_pattern=pattern))
review_vectorizer.mistake(
    'Pairs are formed after the stop words have gone, so there is no "not" left to pair. Take '
    "the negations off the list.",
    pattern=[ANY_LENGTH, r"\b\w\w+\b"],
)(lambda pattern: CountVectorizer(stop_words="english", ngram_range=(1, 2), token_pattern=pattern))


@review_vectorizer.judge
def _keeps_what_matters(result: Any, case: Case) -> None:
    rows = as_table(result, case["test"].index).set_axis(case["test"])
    for first, second in case["different"]:
        if np.allclose(rows.loc[first], rows.loc[second]):
            raise Wrong(f"{first!r} and {second!r} get the same row, and should differ.")
    for first, second in case["alike"]:
        if not np.allclose(rows.loc[first], rows.loc[second]):
            raise Wrong(
                f"{first!r} and {second!r} get different rows, though they differ only in case, "
                "punctuation and stop words."
            )


def _tokens(sentence: str) -> list[str]:
    return re.findall(r"\b\w\w+\b", sentence.lower())


@functools.cache
def _plain_reviews() -> tuple[list[str], list[str]]:
    """Short, polite sentences of common words: those that repeat a word, and those that do not."""
    tokens = {text.strip(): _tokens(text) for text in load("sentences")["text"]}
    found_in = Counter(word for words in tokens.values() for word in set(words))
    common = {word for word, count in found_in.items() if count >= 13} - {"crap", "sucks"}
    plain = [text for text, words in tokens.items() if len(words) > 3 and set(words) <= common]
    repeating = [text for text in plain if len(set(tokens[text])) < len(tokens[text])]
    return repeating, [text for text in plain if text not in repeating]


def _old_and_new_reviews(rng: np.random.Generator) -> Case:
    repeating, others = _plain_reviews()
    while True:  # until counting each word once would give another answer
        sentences = _pick(rng, others, 11)
        train = _shuffled(rng, sentences[:8])
        test = _shuffled(rng, [*sentences[8:], *_pick(rng, repeating, 2), "A+ !!"])
        if (_unknown_share(train, test) - _counts_each_word_once(train, test)).abs().max() > 0.02:
            return Case(train=train, test=test)


unknown_share = Exercise(
    id="text.unknown_share",
    name="unknown_share",
    starter="""
        def unknown_share(train, test):
            # Your code here.
            ...
    """,
    inputs=_old_and_new_reviews,
    points=2,
    hints=[
        "`transform` drops unknown words, so its table alone cannot say how many there were. "
        "You need each sentence's tokens from before that step.",
        "`vectorizer.build_analyzer()` is a function from a sentence to its tokens, and "
        "`vectorizer.vocabulary_` holds the known ones. Deal with an empty list before dividing.",
    ],
)


@unknown_share.reference
def _unknown_share(
    train: pd.Series, test: pd.Series, cut: Callable[[str], Any] = _tokens, empty: float = 1
) -> pd.Series:
    known = {word for sentence in train for word in cut(sentence)}
    unknown = [[word not in known for word in cut(sentence)] for sentence in test]
    return pd.Series([np.mean(flags) if flags else empty for flags in unknown], test.index, float)


@unknown_share.mistake(
    "This counts each distinct word once. A token that occurs twice counts twice, whether it is "
    "known or not."
)
def _counts_each_word_once(train: pd.Series, test: pd.Series) -> pd.Series:
    return _unknown_share(train, test, lambda sentence: set(_tokens(sentence)))


unknown_share.mistake(
    "Only the sentence with no tokens is wrong. The model can read nothing in it, so it gets 1.",
    empty=[0, np.nan],
)(_unknown_share)
unknown_share.mistake(
    "Splitting at spaces gives other tokens than the model's: punctuation stays attached and "
    "single letters count. Use the vectorizer's own `build_analyzer()`.",
    cut=[str.split, lambda sentence: sentence.lower().split()],
)(_unknown_share)


@unknown_share.mistake(
    "No word is ever unknown here, because the vocabulary has seen `test`. Learn it from `train` "
    "alone."
)
def _knows_the_test_set(train: pd.Series, test: pd.Series) -> pd.Series:
    return _unknown_share(test, test)


def _sentence_with_a_hinge(rng: np.random.Generator) -> Case:
    a, b, c = _pick(rng, THINGS, 3)
    x, y, z = _pick(rng, OPINIONS, 3)
    templates = [
        f"the {a} was {x} but the {b} seemed not {y} and the {c} looked {z}",
        f"my {a} felt very {x} with very {y} {b} and my very {z} {c}",
        f"we found it {x} and not {y} and never {z} and we left",
        f"our {a} is {x} though our {b} is hardly {y} while {c} is {z} today",
    ]
    return Case(sentence=_pick(rng, templates, 1)[0])


same_pairs = Exercise(
    id="text.same_pairs",
    name="same_pairs",
    starter="""
        def same_pairs(sentence):
            # Your code here.
            ...
    """,
    inputs=_sentence_with_a_hinge,
    cases=8,
    points=3,
    hints=[
        "Rebuild the sentence from its pairs, like a chain of dominoes. At which words do you "
        "have a choice of what comes next?",
        "Find three positions of the repeated word. The stretch from the first to just before "
        "the second, and the one from the second to just before the third, both start with that "
        "word and are followed by it.",
    ],
)


@same_pairs.reference
def _swap_the_loops(sentence: str) -> str:
    words = sentence.split()
    hinge = max(words, key=words.count)
    first, second, third = [place for place, word in enumerate(words) if word == hinge][:3]
    return " ".join(words[:first] + words[second:third] + words[first:second] + words[third:])


@same_pairs.judge
def _has_the_same_bag(result: Any, case: Case) -> None:
    found, given = as_text(result).split(), case["sentence"].split()
    if found == given:
        raise Wrong("This is the sentence that came in. The words must be in another order.")
    if Counter(found) != Counter(given):
        raise Wrong("The result should use exactly the same words, each as often as before.")
    if lost := Counter(pairwise(given)) - Counter(pairwise(found)):
        raise Wrong(f"The pair {' '.join(next(iter(lost)))!r} is lost in {' '.join(found)!r}.")


@same_pairs.mistake(
    'Reversing keeps each word beside its neighbours, but a pair has a direction: "not good" and '
    '"good not" are different columns.'
)
def _reverses(sentence: str) -> str:
    return " ".join(sentence.split()[::-1])


@same_pairs.mistake(
    "Any reordering fools a bag of single words. To keep the pairs too, move whole stretches, "
    "and cut only where the same word follows."
)
def _sorts(sentence: str) -> str:
    return " ".join(sorted(sentence.split()))
