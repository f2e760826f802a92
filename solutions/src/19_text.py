# %% [markdown]
# # 19. Text: solutions
#
# Five exercises for [the chapter on text](../notebooks/19_text.ipynb). You build the two standard tables by hand, and then look for three things that they cannot see.

# %%
import re
from collections import Counter

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

import fekit

# %% [markdown]
# ## 1. Warm-up: fill the bag
#
# `sentences` is a Series of text and `vocabulary` is a list of lower-case words. Write `count_words(sentences, vocabulary)`. Return a frame with the index of `sentences` and a column named for each word of `vocabulary`, saying how often that word occurs in each sentence.
#
# A word is an unbroken run of letters, and case does not matter. So "Good...but nothing GOOD lasts" has "good" twice, and no "not".


# %% tags=["answer"]
def count_words(sentences, vocabulary):
    tokens = sentences.str.lower().str.findall("[a-z]+")
    counts = [[words.count(word) for word in vocabulary] for words in tokens]
    return pd.DataFrame(counts, index=sentences.index, columns=vocabulary)


# %%
fekit.check("text.count_words", count_words)

# %% [markdown] tags=["reasoning"]
# **Why it works.** We cut first and count second. Counting in the raw string would find "not" in "nothing", and cutting at spaces would leave "good," with its comma. The columns come from `vocabulary` and never from the sentences, so any batch gives a table of the same shape. That is the job of a vectorizer's `transform`.

# %% [markdown]
# ## 2. tf-idf by hand
#
# `train` and `test` are frames of word counts with the same columns, one row for each sentence. Write `tfidf_rows(train, test)`, which returns the tf-idf table for `test`:
#
# 1. multiply each count by its word's idf, $1 + \ln\frac{1 + n}{1 + d}$, where $n$ is the number of training sentences and $d$ is the number of those that contain the word;
# 2. scale each row to unit length (its squares add up to 1). A row of zeros stays a row of zeros.


# %% tags=["answer"]
def tfidf_rows(train, test):
    idf = 1 + np.log((1 + len(train)) / (1 + (train > 0).sum()))
    weighted = test * idf
    lengths = np.sqrt((weighted**2).sum(axis=1))
    return weighted.div(lengths.replace(0, 1), axis=0)


# %%
fekit.check("text.tfidf_rows", tfidf_rows)

# %% [markdown] tags=["reasoning"]
# **Why it works.** tf-idf is two scalings. The first works down the columns and is learned from `train`. The second works along the rows and learns nothing. The ones inside the fraction prevent a division by zero, and the one in front means that a word found in every sentence is turned down but never deleted. `TfidfTransformer().fit(train).transform(test)` gives the same table.

# %% [markdown]
# ## 3. Repair: one star or five?
#
# `review_vectorizer()` should return an **unfitted** scikit-learn transformer for a Series of reviews. The check fits it on some sentences and compares the rows that it gives them.
#
# - Sentences get **different** rows if they differ in an ordinary word, in one of "not", "no" and "never", or in a digit ("1 stars" and "5 stars").
# - Sentences get the **same** row if they differ only in case, punctuation or the other words of `ENGLISH_STOP_WORDS`.
#
# The code below loses two things that it should keep. Repair it.


# %% tags=["answer"]
def review_vectorizer():
    stop_words = sorted(ENGLISH_STOP_WORDS - {"not", "no", "never"})
    return CountVectorizer(stop_words=stop_words, token_pattern=r"\b\w+\b")


# %%
review_vectorizer().build_analyzer()("Not a good phone, 1 star")

# %%
fekit.check("text.review_vectorizer", review_vectorizer)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** The stop list took the negations, and the default pattern took the digits, since it wants at least two characters. Neither leaves a trace in the table, which is why it pays to print the tokens. Are we safe now? Try a reviewer who spells the number out.

# %% tags=["reasoning"]
review_vectorizer().build_analyzer()("One star. Nothing works, and I cannot get it back.")

# %% [markdown] tags=["reasoning"]
# "One", "nothing" and "cannot" are on the list too, and what is left reads like praise. For opinions, the safest stop list is usually none.

# %% [markdown]
# ## 4. Real data: how much can the model not read?
#
# A vectorizer drops unknown words in silence, so it is worth keeping count. `train` and `test` are Series of real review sentences. Write `unknown_share(train, test)`, which returns, for each sentence of `test`, the share of its tokens that occur nowhere in `train`.
#
# Use the tokens of a default `CountVectorizer`. A token that occurs twice counts twice. A sentence with no tokens at all gets 1.


# %% tags=["answer"]
def unknown_share(train, test):
    vectorizer = CountVectorizer().fit(train)
    tokens = vectorizer.build_analyzer()

    def share(sentence):
        unknown = [token not in vectorizer.vocabulary_ for token in tokens(sentence)]
        return np.mean(unknown) if unknown else 1.0

    return test.map(share)


# %%
fekit.check("text.unknown_share", unknown_share)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Borrowing the vectorizer's own analyser guarantees that we count the tokens the model would see. The measure needs no labels, so it can warn you as soon as the text changes. Here we learn the words of half the Amazon phone reviews, and then read the other half, some film reviews (IMDb) and some restaurant reviews (Yelp).

# %% tags=["reasoning"]
reviews = fekit.load("sentences").drop_duplicates("text")
phones = reviews[reviews["source"] == "amazon"].iloc[::2]
others = reviews.drop(phones.index)
unread = unknown_share(phones["text"], others["text"]).groupby(others["source"]).mean()
assert unread.idxmin() == "amazon"
unread.round(2)

# %% [markdown]
# ## 5. Challenge: fool the pairs
#
# Bigrams are said to capture word order. Do they capture all of it?
#
# `sentence` is a string of lower-case words separated by single spaces, in which some word occurs three times. Write `same_pairs(sentence)`, which returns a string with the same words in a **different order**, such that every pair of neighbouring words occurs exactly as often as before. `CountVectorizer(ngram_range=(1, 2))` then gives both the same row. The result need not be good English, and the sentences that you are given always have a solution.
#
# Try it on paper first, with "the soup was hot but my tea was cold and our bill was huge".


# %% tags=["answer"]
def same_pairs(sentence):
    words = sentence.split()
    hinge = max(words, key=words.count)
    first, second, third = [place for place, word in enumerate(words) if word == hinge][:3]
    return " ".join(words[:first] + words[second:third] + words[first:second] + words[third:])


# %%
fekit.check("text.same_pairs", same_pairs)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Think of the sentence as a walk from word to word, in which each pair is one step. A word that is visited three times has two loops that leave it and come back. Walk the loops in the other order and you have taken the same steps. The meaning need not survive:

# %% tags=["reasoning"]
review = "the food was great though the wait was awful and my wine was fine"
twin = same_pairs(review)
rows = CountVectorizer(ngram_range=(1, 2)).fit_transform([review, twin]).toarray()
assert (rows[0] == rows[1]).all()
print(review, twin, sep="\n")

# %% [markdown] tags=["reasoning"]
# The food has gone from great to awful, and no model built on words and pairs can tell. An n-gram remembers only the last few words, so it cannot say *what* was great.
