"""The verdict on a sentence that does not say which passage it rests on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from heapq import nlargest
from itertools import groupby

from ...corpus.words import keywords, terms
from .chain import Passage, Source, Verdict
from .figures import figures
from .passages import passages
from .relevance import passage_ranking
from .sentences import sentences
from .spelling import regular
from .support import Evidence, check

Place = tuple[Source, Passage]

_CANDIDATES = 4
_RIVAL = 0.95
_LEAST_IN_COMMON = 2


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
        return self.verdict in ("mismatch", "not_found")


def against(sentence: str, places: Sequence[Place], context: str = "") -> Judged:
    finding = check(sentence, list(dict.fromkeys(Evidence.within(*place) for place in places)), context)
    return Judged(sentence, finding.verdict, finding.reason, tuple(places))


def among(sentence: str, candidates: Sequence[Place], context: str = "") -> Judged:
    """Judge by the passages nearest in wording. A worse match never clears a sentence that the best contradicts."""
    if not candidates:
        return Judged(sentence, "not_found", "no passage has its words")
    asked = set(keywords(f"{context} {sentence}"))
    held = [asked & _terms(f"{source.title}\n{passage.heading}\n{passage.text}") for source, passage in candidates]
    # Neighbouring provisions use the same words, and only their order tells them apart.
    fit = [
        len(words) + len(_phrases(sentence) & _phrases(at.text))
        for words, (_, at) in zip(held, candidates, strict=True)
    ]
    best, *others = sorted(range(len(candidates)), key=lambda n: -fit[n])
    rivals = [n for n in others if fit[n] >= _RIVAL * fit[best]]
    # A sentence may join two passages, but the second must bring words that the first lacks.
    partners = [n for n in others if len(held[n] - held[best]) >= max(_LEAST_IN_COMMON, len(asked) / 5)]
    tries = [[best], *([n] for n in rivals), *([best, n] for n in partners)]
    judged = (against(sentence, [candidates[n] for n in numbers], context) for numbers in tries)
    first = next(judged)
    if first.verdict == "traced":
        return first
    if first.verdict == "translated" and len(held[best]) < _LEAST_IN_COMMON:
        return Judged(sentence, "not_found", "is in another language, and shares too few names and figures to place it")
    if first.verdict == "mismatch" and len(held[best]) < len(asked) / 2:
        first = replace(first, verdict="not_found", reason="no passage has half of its words")
    return next((each for each in judged if each.verdict == "traced"), first)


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
