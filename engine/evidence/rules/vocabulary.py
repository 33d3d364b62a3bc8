"""The lexicon, arranged for looking words up."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from itertools import permutations
from typing import Literal

from ....corpus.words import terms
from ..spelling import listed
from . import lexicon

_NEGATIVE_PREFIX = re.compile(r"(?:un(?!der|i[tofvq])|non|dis|in|im|ir|il)(?=[a-z]{4})")


@lru_cache(maxsize=50_000)
def key_of(word: str) -> str:
    """The same for the forms of one word."""
    return "_".join(terms(word)) or word


def _keys(words: str) -> frozenset[str]:
    return frozenset(map(key_of, listed(words)))


class Vocabulary:
    def __init__(self) -> None:
        lists = [value for name, value in vars(lexicon).items() if name.isupper()]
        self.phrases = frozenset(entry for words in lists for entry in listed(words.replace(";", " ")))
        self.clause_openers = frozenset(listed(lexicon.CLAUSE_OPENERS))
        self.prepositions = frozenset(listed(lexicon.PREPOSITIONS))
        self.receiving_words = frozenset(listed(lexicon.RECEIVING_WORDS))
        self.pronouns = frozenset(listed(lexicon.PRONOUNS))
        self.titles = frozenset(listed(lexicon.TITLES))
        self.places = _keys(lexicon.PLACES)
        self.offices = _keys(lexicon.OFFICES)
        self.parties = _keys(lexicon.PARTIES) | self.offices
        self.refusals = _keys(lexicon.REFUSALS)
        self.modals = _keys(lexicon.MODALS)
        self._function = frozenset(listed(lexicon.FUNCTION_WORDS))
        self._light = _keys(lexicon.LIGHT_WORDS)
        self._negators = _keys(lexicon.NEGATORS)
        self._implied_negators = _keys(lexicon.IMPLIED_NEGATORS)
        self.synonyms: dict[str, set[str]] = defaultdict(set)
        self.opposites: dict[str, set[str]] = defaultdict(set)
        senses = [*lexicon.SYNONYMS.split(";"), *lexicon.PARTIES.split("/"), *lexicon.OFFICES.split("/")]
        for group in lexicon.OPPOSITES.split(";"):
            sides = group.split("/")
            senses += sides
            for side, contrary in permutations(map(_keys, sides), 2):
                for key in side:
                    self.opposites[key] |= contrary
        for sense in map(_keys, senses):
            for key in sense:
                self.synonyms[key] |= sense - {key}

    def kind(self, word: str) -> Literal["function", "light", "word", "negator"]:
        if word.lower() in self._function and not (word.isupper() and len(word) > 1):
            return "function"
        if key_of(word) in self._negators:
            return "negator"
        return "light" if key_of(word) in self._light else "word"

    def implies_negation(self, word: str) -> bool:
        return key_of(word) in self._implied_negators or bool(
            re.fullmatch(r"un(?!der|i[tofvq])\w{4,}|\w{3,}less", word.lower())
        )


def without_negative_prefix(word: str) -> str:
    """The key of "equal" for "unequal", and `""` for a word with no such prefix."""
    prefix = _NEGATIVE_PREFIX.match(word.lower())
    return key_of(word[prefix.end() :]) if prefix else ""


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary()
