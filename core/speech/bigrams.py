"""A bigram language model: each word depends on the one before it alone.

P(w_1 … w_n) = Π P(w_i | w_i−1), and each factor is counted in a text.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

START = "(start)"  # stands before a sentence's first word
EXTRA = 0.1  # added to every count, so that a pair that the text lacks is unlikely but not impossible


class Bigram(NamedTuple):
    previous: str
    word: str
    together: int  # how often the word follows the previous one
    followed: int  # how often any word does
    vocabulary: int

    @property
    def probability(self) -> float:
        return (self.together + EXTRA) / (self.followed + EXTRA * self.vocabulary)


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+(?:'\w+)*", text.lower().replace("’", "'"))


def sentences_of(text: str) -> list[list[str]]:
    return [[START, *words_of(sentence)] for sentence in re.split(r"[.!?\n]", text)]


def bigrams(text: str, before: str, phrases: Sequence[str]) -> list[list[Bigram]]:
    """The factors of each phrase's probability, when it comes after the words `before`.

    >>> [[factor.together for factor in phrase] for phrase in bigrams("I eat. I eat. I run.", "", ["I eat", "eat"])]
    [[3, 2], [0]]
    """
    pairs = Counter(pair for sentence in sentences_of(text) for pair in pairwise(sentence))
    followed = Counter(previous for previous, _ in pairs.elements())
    vocabulary = len(set(words_of(" ".join([text, *phrases]))))
    last = sentences_of(before)[-1][-1]
    return [
        [Bigram(a, b, pairs[a, b], followed[a], vocabulary) for a, b in pairwise([last, *words_of(phrase)])]
        for phrase in phrases
    ]
