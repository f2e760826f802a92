import math
import re
from collections import Counter
from itertools import groupby, pairwise

import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, HashingVectorizer, TfidfTransformer
from sklearn.pipeline import make_pipeline


def count_words(sentences, vocabulary):
    bags = [
        Counter("".join(run) for _, run in groupby(sentence.lower(), str.isalpha))
        for sentence in sentences
    ]
    counts = {word: [bag[word] for bag in bags] for word in sorted(vocabulary, reverse=True)}
    return pd.DataFrame(counts, index=sentences.index, dtype=float)


def tfidf_rows(train, test):
    idf = {w: 1 + math.log((1 + len(train)) / (1 + sum(c > 0 for c in train[w]))) for w in train}
    words = list(test)[::-1]
    rows = []
    for counts in test.to_dict("records"):
        weighted = [counts[word] * idf[word] for word in words]
        rows.append([value / (math.hypot(*weighted) or 1) for value in weighted])
    return pd.DataFrame(rows, test.index, words)


def _review_tokens(review):
    dropped = ENGLISH_STOP_WORDS - {"not", "no", "never"}
    return [token for token in re.findall(r"[a-z0-9]+", review.lower()) if token not in dropped]


def review_vectorizer():
    hasher = HashingVectorizer(analyzer=_review_tokens, n_features=2**14, norm=None)
    return make_pipeline(hasher, TfidfTransformer())


def unknown_share(train, test):
    known = set(re.findall(r"\w\w+", " ".join(train).lower()))
    shares = []
    for sentence in test:
        tokens = re.findall(r"\w\w+", sentence.lower())
        shares.append(sum(token not in known for token in tokens) / len(tokens) if tokens else 1)
    return shares


def same_pairs(sentence):
    words = sentence.split()

    def walks(path, unused):
        if not unused:
            yield path
        for pair in sorted(unused, reverse=True):
            if pair[0] == path[-1]:
                yield from walks([*path, pair[1]], unused - Counter([pair]))

    return " ".join(next(w for w in walks(words[:1], Counter(pairwise(words))) if w != words))
