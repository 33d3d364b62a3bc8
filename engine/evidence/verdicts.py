"""The verdict on a sentence that does not say which passage it rests on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from heapq import nlargest
from itertools import groupby

from ...corpus.words import keywords, spelled_terms, terms
from .chain import FAILING, Passage, Source, Verdict
from .figures import Figure, figures
from .passages import passages
from .relevance import passage_ranking
from .rules.tokens import read
from .sentences import sentences
from .spelling import regular
from .support import Evidence, check

Place = tuple[Source, Passage]

_CANDIDATES = 4
_RIVAL = 0.95
_FAR_CLOSER = 2
_LEAST_IN_COMMON = 2
_MOST_LACKING = 0.5
_FIGURE_WEIGHT = 4


@dataclass(frozen=True)
class Judged:
    text: str
    verdict: Verdict
    reason: str = ""
    places: tuple[Place, ...] = ()
    note: str = ""
    """Where the sentence stands, as `slug:line`."""

    @property
    def failed(self) -> bool:
        return self.verdict in FAILING


def against(sentence: str, places: Sequence[Place], context: str = "") -> Judged:
    finding = check(sentence, list(dict.fromkeys(Evidence.within(*place) for place in places)), context)
    return Judged(sentence, finding.verdict, finding.reason, tuple(places))


def among(sentence: str, candidates: Sequence[Place], context: str = "") -> Judged:
    """Judge by the passages nearest in wording. A worse match never clears a sentence that the best contradicts."""
    if not candidates:
        return Judged(sentence, "not_found", "no passage has its words")
    asked = set(keywords(f"{context} {sentence}"))
    held = [asked & _words_of(place) for place in candidates]
    fit = [_fit(sentence, asked, place) for place in candidates]
    best, *others = sorted(range(len(candidates)), key=lambda n: -fit[n])
    rivals = [n for n in others if fit[n] >= _RIVAL * fit[best]]
    # A sentence may join two passages, but the second must bring words that the first lacks.
    partners = [n for n in others if len(held[n] - held[best]) >= max(_LEAST_IN_COMMON, len(asked) / 5)]
    tries = [[best], *([n] for n in rivals), *([best, n] for n in partners)]
    judged = (_if_distinctive(against(sentence, [candidates[n] for n in numbers], context)) for numbers in tries)
    first = next(judged)
    if first.verdict == "traced":
        return first
    if first.verdict == "translated" and len(held[best]) < _LEAST_IN_COMMON:
        return Judged(sentence, "not_found", "is in another language, and shares too few names and figures to place it")
    if first.verdict == "mismatch" and len(held[best]) < len(asked) / 2:
        first = replace(first, verdict="not_found", reason="no passage has half of its words")
    return next((each for each in judged if each.verdict == "traced"), first)


def closest(sentence: str, candidates: Sequence[Place]) -> Place | None:
    return max(candidates, key=partial(_fit, sentence, set(keywords(sentence))), default=None)


def is_far_closer(sentence: str, places: Sequence[Place], than: Sequence[Place]) -> bool:
    fit = partial(_fit, sentence, set(keywords(sentence)))
    return max(map(fit, places), default=0) >= _FAR_CLOSER * max(map(fit, than), default=0)


def _fit(sentence: str, asked: set[str], place: Place) -> int:
    """Neighbouring provisions use the same words, and only their order tells them apart."""
    said, stated = _figures(sentence), _figures(place[1].text)
    # One figure may be the wrong one, and must not choose its own passage. Several that agree are no accident.
    agreeing = sum(any(other.unit == figure.unit and other.has_value_of(figure) for other in stated) for figure in said)
    wording = len(asked & _words_of(place)) + len(_phrases(sentence) & _phrases(place[1].text))
    return wording + _FIGURE_WEIGHT * max(agreeing - 1, 0)


@lru_cache(maxsize=1024)
def _figures(text: str) -> list[Figure]:
    return [figure for figure in figures(text) if figure.unit]


def _words_of(place: Place) -> frozenset[str]:
    source, passage = place
    return _terms(f"{source.title}\n{passage.heading}\n{passage.text}")


def _if_distinctive(judged: Judged) -> Judged:
    """The best of a whole collection always shares the common words. Without a figure to hold on to, the rare count."""
    if judged.verdict != "traced" or _figures(judged.text):
        return judged
    ranking = passage_ranking(judged.places[0][0].text)
    content = " ".join(token.text for token in read(judged.text).tokens if token.kind == "word")
    spellings = {term: spelling for spelling, term in spelled_terms(content)}
    rarity = {term: ranking.rarity(term) ** 2 for term in spellings}
    lacking = sorted(rarity.keys() - frozenset().union(*map(_words_of, judged.places)), key=lambda t: (-rarity[t], t))
    if sum(map(rarity.__getitem__, lacking)) <= _MOST_LACKING * sum(rarity.values()):
        return judged
    reason = f"the nearest passage does not speak of {', '.join(spellings[term] for term in lacking[:3])}"
    return replace(judged, verdict="not_found", reason=reason)


def nearest_in(source: Source, sentence: str) -> list[Place]:
    scored = zip(passage_ranking(source.text).scores(sentence), passages(source.text), strict=True)
    return [(source, passage) for _, passage in nlargest(_CANDIDATES, scored, key=lambda pair: pair[0])]


def address(source: Source, passage: Passage) -> str:
    place = f"{source.url.partition('/')[2]}:{passage.line}" if source.private else source.url
    return f"{place} ({passage.heading})" if passage.heading else place


def gist(passage: str, sentence: str, chars: int) -> str:
    """Of a long passage, its opening and the parts nearest to the sentence."""
    if len(passage) <= chars:
        return passage
    parts, asked, kept = sentences(passage), _terms(sentence), set()
    nearest = sorted(range(len(parts)), key=lambda n: -len(asked & _terms(parts[n])))
    for n in dict.fromkeys((nearest[0], 0, *nearest)):
        if not kept or len(parts[n]) <= chars:
            kept.add(n)
            chars -= len(parts[n])
    shown = (parts[n] if n in kept else "…" for n in range(len(parts)))
    return " ".join(part for part, _ in groupby(shown))


@lru_cache(maxsize=1024)
def _terms(text: str) -> frozenset[str]:
    return frozenset(terms(text))


@lru_cache(maxsize=1024)
def _phrases(text: str) -> frozenset[tuple[str, ...]]:
    """Runs of two and three words, but none with a figure: a wrong figure must not choose its own passage."""
    text = regular(text)
    edges = [0, *(edge for figure in figures(text) for edge in (figure.start, figure.end)), len(text)]
    found = terms(" 0 ".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)))
    runs = (tuple(found[at : at + size]) for size in (2, 3) for at in range(len(found) - size + 1))
    return frozenset(run for run in runs if not any(word[0].isdigit() for word in run))
