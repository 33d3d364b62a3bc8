"""The best windows for a question: BM25 finds candidates, and a closer look puts them in order."""

from collections.abc import Mapping
from dataclasses import dataclass

from tantivy import Query

from .closeness import Closeness
from .index import Found, Snapshot, any_of
from .literal import fold
from .question import Question

Scopes = Mapping[Snapshot, list[Query]]
"""The snapshots to search, each with the conditions that narrow it."""

_CANDIDATES = 20
_LITERAL_BONUS = 10
"""More than all else can add up to, so a window that holds the query as typed comes first."""
_NAME_BONUS = 1.5


@dataclass(slots=True)
class Match:
    found: Found
    text: str
    score: float
    start: int
    end: int
    """The span that an excerpt must hold, counted from the window's start. It may reach outside the window."""


def rank(question: Question, scopes: Scopes, count: int) -> list[Match]:
    """Best first; more than `count` if there are more, since excerpts that repeat each other are dropped later."""
    words = any_of("terms", {term.text: 1 for term in question.terms})
    closeness = Closeness(question)
    matches = []
    literal_matches = 0
    for score, found in _candidates(question, scopes, words, count):
        text = found.text()
        folded = fold(text)
        if span := question.literal.find(folded):
            matches.append(Match(found, text, score + _LITERAL_BONUS, *span))
            literal_matches += 1
            if literal_matches > count + 1:
                break  # No later candidate can pass these.
        else:
            together, start, end = closeness.measure(folded)
            matches.append(Match(found, text, score + together, start, end))
    if not literal_matches:
        matches += _literal_matches(question, scopes, words, count)
    return sorted(matches, key=lambda match: (-match.score, match.found.source, match.found.start_byte))


def _candidates(question: Question, scopes: Scopes, words: Query, count: int) -> list[tuple[float, Found]]:
    """Best first: BM25 as a share of the best, plus a bonus for defining or heading what the query names."""
    names = sorted(question.names(list(scopes)).items(), key=lambda item: item[1])[-2:]
    named: dict[tuple[Snapshot, int, int], tuple[Found, float]] = {}
    for snapshot, scope in scopes.items():
        for found in snapshot.find(words, scope, max(_CANDIDATES, 2 * count)):
            if found.bm25:
                named[snapshot, found.file, found.start_byte] = found, 0
        for name, share in names:
            for found in snapshot.find(words, [*scope, any_of("names", {name: 1})], count):
                named[snapshot, found.file, found.start_byte] = found, share
    best = max((found.bm25 for found, _ in named.values()), default=0) or 1
    scored = [(found.bm25 / best + _NAME_BONUS * share**2, found) for found, share in named.values() if found.source]
    return sorted(scored, key=lambda item: (-item[0], item[1].source, item[1].start_byte))


def _literal_matches(question: Question, scopes: Scopes, words: Query, count: int) -> list[Match]:
    """Windows where the query occurs although its words did not lead there."""
    reach = 2 * len(question.query) + 200
    matches: list[Match] = []
    for snapshot, scope in scopes.items():
        for found in snapshot.holding(question.literal.symbols, words, scope):
            text = found.text()
            if span := question.literal.find(fold(text + found.after(reach))):
                matches.append(Match(found, text, _LITERAL_BONUS, *span))
            if len(matches) >= 2 * count or (matches and not span):
                return matches
    return matches
