"""A query, weighed against a corpus."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from .entries import name_key
from .index import Snapshot
from .literal import Literal
from .spelling import near_spellings
from .words import STOP_WORDS, spelled_terms

_MAX_TERMS = 40
_MAX_NAME_TERMS = 12
_MAX_CORRECTIONS = 4
_CORRECTED_WEIGHT = 0.8


@dataclass(frozen=True, slots=True)
class Term:
    text: str
    spelling: str
    share: float
    """Of the query's whole weight."""
    windows: int
    """How many hold it."""


class Question:
    def __init__(self, query: str, snapshots: Sequence[Snapshot]) -> None:
        self.query = query
        self.literal = Literal(query)
        pairs = spelled_terms(query, skip=STOP_WORDS) or spelled_terms(query)
        spellings = {term: spelling for spelling, term in pairs}
        counts = dict(zip(spellings, _frequencies(snapshots, "terms", list(spellings)), strict=True))
        self.windows = sum(snapshot.searcher.num_docs for snapshot in snapshots)
        missing = [term for term in spellings if not counts[term]]
        self.lacking = {spellings[term]: [] for term in missing}
        """Words that no document has, each with the nearest terms that some do."""
        weights = {term: _idf(count, self.windows) for term, count in counts.items() if count}
        for term in missing[:_MAX_CORRECTIONS]:
            near = self.lacking[spellings[term]] = near_spellings(term, snapshots)
            if near and near[0] not in weights and len(term) > 4 and len(spellings) > 2:
                counts[near[0]] = _frequencies(snapshots, "terms", near[:1])[0]
                spellings[near[0]] = near[0]
                weights[near[0]] = _CORRECTED_WEIGHT * _idf(counts[near[0]], self.windows)
        kept = sorted(weights, key=weights.__getitem__, reverse=True)[:_MAX_TERMS]
        total = sum(weights[term] for term in kept)
        self.terms = [Term(term, spellings[term], weights[term] / total, counts[term]) for term in kept]
        """Heaviest first."""
        self.order = [term for _, term in pairs]

    def pairs(self) -> dict[tuple[int, int], float]:
        """Terms that follow each other in the query, by their place in `terms`, with their mean share."""
        places = {term.text: place for place, term in enumerate(self.terms)}
        order = [places[term] for term in self.order if term in places]
        return {(one, next_): (self.terms[one].share + self.terms[next_].share) / 2 for one, next_ in pairwise(order)}

    def names(self, snapshots: Sequence[Snapshot]) -> dict[str, float]:
        """Runs of the query that are a heading or a defined term somewhere, with their share of its weight."""
        if len(self.order) > _MAX_NAME_TERMS:
            return {}
        shares = {term.text: term.share for term in self.terms}
        runs = (self.order[start:end] for end in range(len(self.order) + 1) for start in range(end))
        names = {name_key(run): share for run in runs if (share := sum(shares.get(term, 0) for term in set(run))) > 0.5}
        counts = _frequencies(snapshots, "names", list(names))
        return {name: share for (name, share), count in zip(names.items(), counts, strict=True) if count}


def _frequencies(snapshots: Sequence[Snapshot], field: str, terms: list[str]) -> list[int]:
    return [sum(counts) for counts in zip(*(snapshot.frequencies(field, terms) for snapshot in snapshots), strict=True)]


def _idf(count: int, windows: int) -> float:
    """Robertson and Zaragoza (2009), in the form that is never negative."""
    return math.log(1 + (max(windows - count, 0) + 0.5) / (count + 0.5))
