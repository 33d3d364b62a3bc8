"""Which passages and claims matter most to a question, so that a prompt can stay short."""

from collections.abc import Sequence
from functools import lru_cache

from rank_bm25 import BM25Plus

from ....corpus.words import keywords, terms
from ...evidence.chain import Claim, Passage
from ...evidence.passages import passages

_QUERY_WEIGHT = 0.25


class Ranking:
    def __init__(self, texts: Sequence[str]) -> None:
        # Plain BM25 gives no weight to a word in half of a short list. With delta=0 only the weights differ.
        self._index = BM25Plus([terms(text) or [""] for text in texts], delta=0) if texts else None

    def scores(self, question: str) -> list[float]:
        return self._index.get_scores(list(dict.fromkeys(keywords(question)))).tolist() if self._index else []


def best_passages(text: str, focus: str, query: str, chars: int) -> list[Passage]:
    """All of a short page; of a long one the best passages, wherever they are. Best first, and at least one."""
    found, ranking = passages(text), _passage_ranking(text)
    scores = [
        own + _QUERY_WEIGHT * wide for own, wide in zip(ranking.scores(focus), ranking.scores(query), strict=True)
    ]
    chosen: list[Passage] = []
    for number in sorted(range(len(found)), key=lambda number: -scores[number]):
        if not chosen or len(found[number].text) <= chars:
            chosen.append(found[number])
            chars -= len(found[number].text) + 20
    return chosen


def claim_ranking(claims: Sequence[Claim]) -> Ranking:
    return Ranking([" ".join((claim.text, claim.passage.heading, *claim.entities)) for claim in claims])


def best_claims(claims: Sequence[Claim], question: str, count: int) -> tuple[Claim, ...]:
    """Every source's leading claims get a turn, since a question's own words miss claims in another language."""
    scores, seen, places = claim_ranking(claims).scores(question), {}, []
    for claim in claims:
        seen[claim.source.url] = seen.get(claim.source.url, 0) + 1
        places.append(seen[claim.source.url])
    top = max(scores, default=0) or 1
    worth = {
        claim: score / top + 0.5 / place + 0.2 * (claim.source.tier != "other")
        for claim, score, place in zip(claims, scores, places, strict=True)
    }
    return tuple(sorted(claims, key=lambda claim: -worth[claim])[:count])


@lru_cache(maxsize=64)
def _passage_ranking(text: str) -> Ranking:
    return Ranking([f"{passage.heading} {passage.text}" for passage in passages(text)])
