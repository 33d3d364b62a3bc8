"""The best windows for a question: BM25 finds candidates, and a closer look puts them in order."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tantivy import Query

from .closeness import Spotter, cover, neighbours
from .index import Found, Snapshot, any_of, lined_up
from .literal import Literal, fold
from .question import Question

Scopes = Mapping[Snapshot, list[Query]]
"""The snapshots to search, each with the conditions that narrow it."""

_CANDIDATES = 20
_LITERAL_BONUS = 10
"""More than all else can add up to, so a window that holds the query as typed comes first."""
_NAME_BONUS = 1.5
_WIDE_CHARS = 300
_CLOSE_CHARS = 120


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
    limit = max(_CANDIDATES, 2 * count)
    candidates = {
        (found.file, found.start_byte, snapshot): (found, 0.0)
        for snapshot, scope in scopes.items()
        for found in snapshot.find(words, scope, limit)
        if found.bm25
    }
    for name, share in sorted(question.names(list(scopes)).items(), key=lambda item: item[1])[-2:]:
        for snapshot, scope in scopes.items():
            for found in snapshot.find(words, [*scope, any_of("names", {name: 1})], count):
                candidates[found.file, found.start_byte, snapshot] = found, share
    best_bm25 = max((found.bm25 for found, _ in candidates.values()), default=0) or 1
    spotter = Spotter(question.terms)
    shares = [term.share for term in question.terms]
    lengths = [len(term.spelling) for term in question.terms]
    pairs = question.pairs()
    matches = []
    for found, named in candidates.values():
        if not found.source:
            continue
        text = found.text()
        folded = fold(text)
        score = found.bm25 / best_bm25 + _NAME_BONUS * named**2
        if span := question.literal.find(folded):
            matches.append(Match(found, text, score + 2 + _LITERAL_BONUS, *span))
            continue
        spots = spotter.spots(folded)
        wide, start, end = cover(spots, shares, _WIDE_CHARS)
        anywhere = sum(shares[index] for index in {index for _, index in spots})
        close = cover(spots, shares, _CLOSE_CHARS)[0]
        paired = sum(pairs.get(pair, 0) for pair in neighbours(spots, lengths))
        matches.append(Match(found, text, score + (anywhere + wide + close + paired) / 2, start, end))
    if not any(match.score > _LITERAL_BONUS for match in matches):
        matches += _literal_matches(question, scopes, words, count)
    return sorted(matches, key=lambda match: (-match.score, match.found.source, match.found.start_byte))


def _literal_matches(question: Question, scopes: Scopes, words: Query, count: int) -> list[Match]:
    """Windows where the query occurs although its words did not lead there."""
    rarest = question.terms[0].spelling if question.terms else ""
    reach = 2 * len(question.query) + 200
    matches: list[Match] = []
    for snapshot, scope in scopes.items():
        for found in _lined_up_windows(snapshot, scope, words, question.literal, rarest):
            before, text = found.before(reach), found.text()
            if span := question.literal.find(fold(before + text + found.after(reach))):
                matches.append(Match(found, text, _LITERAL_BONUS + 2, span[0] - len(before), span[1] - len(before)))
            if len(matches) >= 2 * count or (matches and not span):
                return matches
    return matches


def _lined_up_windows(
    snapshot: Snapshot, scope: list[Query], words: Query, literal: Literal, rarest: str
) -> Iterator[Found]:
    """A quick lookup first. Only if that leaves many windows to read is the exact, slower one made."""
    page = snapshot.find(words, [*scope, lined_up(literal.alignments(rarest, exact=False))], _CANDIDATES)
    yield from (found for found in page if found.source)
    offset, limit = 0, _CANDIDATES
    while len(page) == limit:
        limit *= 8
        page = snapshot.find(words, [*scope, lined_up(literal.alignments(rarest, exact=True))], limit, offset)
        yield from (found for found in page if found.source)
        offset += limit
