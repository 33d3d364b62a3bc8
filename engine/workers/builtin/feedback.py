"""The sources' own wording for a question: what stands near its words (Xu and Croft, 1996)."""

from collections import Counter
from itertools import islice, pairwise

from .document import Paragraph
from .library import Library
from .matching import Matching

Phrase = tuple[str, ...]

_AROUND_TERMS = 8
_PARAGRAPHS = 12
_PHRASES = 12


def feedback(matching: Matching) -> dict[Phrase, float]:
    """Phrases that several of the best matches share, the most telling first with a weight of 1."""
    support: dict[Phrase, list[float]] = {}
    for paragraph, match in islice(matching.matches.items(), _PARAGRAPHS):
        for phrase, nearness in _neighbours(paragraph, matching).items():
            support.setdefault(phrase, []).append(match * nearness)
    value = {
        phrase: sum(scores) * matching.library.weight(phrase)
        for phrase, scores in support.items()
        if len(scores) > 1 and _is_shared(phrase, matching.library)
    }
    best = sorted(value, key=lambda phrase: -value[phrase])[:_PHRASES]
    return {phrase: value[phrase] / value[best[0]] for phrase in best}


def _is_shared(phrase: Phrase, library: Library) -> bool:
    """Wording that belongs to one source would only find more of that source."""
    spread = Counter(paragraph.document for paragraph in library.holding(phrase))
    return len(spread) > 2 and max(spread.values()) < 0.65 * spread.total()


def _neighbours(paragraph: Paragraph, matching: Matching) -> dict[Phrase, float]:
    """The words and pairs of words around the question's terms; those around its rare terms count most."""
    near: dict[Phrase, float] = {}
    for at, term in enumerate(paragraph.terms):
        if term in matching.weights and term not in matching.setting(paragraph.document):
            around = paragraph.terms[max(at - _AROUND_TERMS, 0) : at + _AROUND_TERMS]
            for phrase in (*zip(around), *pairwise(around)):
                if not {*phrase} <= matching.weights.keys() and not any(word[0].isdigit() for word in phrase):
                    near[phrase] = max(near.get(phrase, 0), matching.weights[term] ** 2)
    return near
