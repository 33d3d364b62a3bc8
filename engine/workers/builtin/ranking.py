"""Which paragraphs answer a question."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise

from ...evidence.sentences import sentences
from . import wording
from .document import Document, Paragraph
from .library import Library
from .question import Question
from .wording import content_terms

Scores = dict[Paragraph, float]
"""Best first; the best scores 1."""

_SHORTLIST = 150
_NEAR_TERMS = 25
_FEEDBACK_PARAGRAPHS = 8
_FEEDBACK_PHRASES = 12


def ranked(scores: Mapping[Paragraph, float]) -> Scores:
    best = max(scores.values(), default=0)
    return {p: score / best for p, score in sorted(scores.items(), key=lambda item: -item[1]) if score > 0}


class Ranking:
    """The paragraphs of a library, scored for some of a question's terms."""

    def __init__(self, library: Library, question: Question, terms: Sequence[str]) -> None:
        self.library, self.question = library, question
        self.weights = {term: library.weight((term,)) for term in terms}
        self._pairs = {pair: library.weight(pair) for pair in pairwise(terms) if library.holding(pair)}
        self._total = sum(self.weights.values()) or 1
        self._implied = cache(self._implied_terms)
        self._bm25 = self._bm25_scores({(term,): 1 for term in self.weights})
        shortlist = sorted(self._bm25, key=lambda p: -self._bm25[p] - self.coverage(p))[:_SHORTLIST]
        self.matches = ranked({paragraph: self._match(paragraph) for paragraph in shortlist})
        self.best_coverage = max(map(self.coverage, list(self.matches)[:5]), default=0)
        self._fit = self._document_fit()
        self.direct = ranked({p: match**2 * self.merit(p) for p, match in self.matches.items()})
        self.feedback = self._feedback()
        self.scores = self._widened()

    def share(self, terms: Iterable[str]) -> float:
        """The part of the question's weight that `terms` hold."""
        return sum(self.weights[term] for term in self.weights.keys() & terms) / self._total

    def coverage(self, paragraph: Paragraph) -> float:
        """The part of the question that a paragraph speaks of, with its headings and its source's subject."""
        return self.share({*paragraph.counts, *heading_terms(paragraph.headings), *self._implied(paragraph.document)})

    def merit(self, paragraph: Paragraph) -> float:
        """How well a paragraph serves this question, apart from its words."""
        document = paragraph.document
        standing = self.library.standing[document]
        if self.question.wants_latest and document.is_report:
            standing = 1.3 if paragraph.effective else 1
        return standing * self._fit.get(document, 0.3) * substance(paragraph, self.question)

    def _implied_terms(self, document: Document) -> frozenset[str]:
        names = (name for name in self.question.names if document in self.library.about(name))
        return document.title_terms.union(*map(content_terms, names))

    def _bm25_scores(self, phrases: Mapping[tuple[str, ...], float]) -> Scores:
        scores: Scores = {}
        for phrase, boost in phrases.items():
            weight = boost * self.library.weight(phrase)
            for paragraph in self.library.holding(phrase):
                count = paragraph.counts[phrase[0]] if len(phrase) == 1 else 1
                length = 0.6 + 0.4 * len(paragraph.terms) / self.library.mean_length
                scores[paragraph] = scores.get(paragraph, 0) + weight * count / (count + 1.2 * length)
        return ranked(scores)

    def _match(self, paragraph: Paragraph) -> float:
        implied = self._implied(paragraph.document)
        hits = [(index, term) for index, term in enumerate(paragraph.terms) if term in self.weights][:40]
        windows = ({term for index, term in hits if 0 <= index - start < _NEAR_TERMS} for start, _ in hits)
        near = max(self.share(window | implied) for window in windows)
        pairs = sum(weight for pair, weight in self._pairs.items() if paragraph.holds(pair))
        titled = self.share(heading_terms(paragraph.headings[-2:]) | paragraph.document.title_terms)
        together = pairs / max(sum(self._pairs.values()), self._total / 2)
        return 0.7 * self._bm25[paragraph] + self.coverage(paragraph) + 0.7 * near + 0.5 * together + 0.5 * titled

    def _document_fit(self) -> dict[Document, float]:
        """A source with many matching paragraphs treats the subject; one with a single match may only touch on it."""
        mass: Counter[Document] = Counter()
        for paragraph, match in self.matches.items():
            mass[paragraph.document] += match**4  # pyright: ignore[reportArgumentType]
        most = math.log1p(max(mass.values(), default=1))
        return {document: 0.65 + 0.35 * math.log1p(value) / most for document, value in mass.items()}

    def _feedback(self) -> dict[tuple[str, ...], float]:
        """The sources' own wording for the question: phrases that its best paragraphs share (Rocchio, 1971)."""
        support: dict[tuple[str, ...], list[float]] = {}
        for paragraph, score in list(self.direct.items())[:_FEEDBACK_PARAGRAPHS]:
            relevant = [terms for terms in map(content_terms, sentences(paragraph.text)) if self.share(terms)]
            phrases = (phrase for terms in relevant for phrase in (*zip(terms), *pairwise(terms)))
            for phrase in dict.fromkeys(phrases):
                support.setdefault(phrase, []).append(score)
        value = {
            phrase: sum(scores) * self.library.weight(phrase)
            for phrase, scores in support.items()
            if len(scores) > 1
            and not set(phrase) <= self.weights.keys()
            and not any(term[0].isdigit() for term in phrase)
            and len(self.library.holding(phrase)) > len(scores)
        }
        best = sorted(value, key=lambda phrase: -value[phrase])[:_FEEDBACK_PHRASES]
        return {phrase: value[phrase] / value[best[0]] for phrase in best}

    def _widened(self) -> Scores:
        """The less of the question the sources hold word for word, the more their own wording counts."""
        echo = dict(list(self._bm25_scores(self.feedback).items())[:_SHORTLIST])
        trust = 0.15 + 0.25 * (1 - self.best_coverage)
        return ranked(
            {
                p: ((1 - trust) * (self.matches.get(p) or 0.3) + trust * echo.get(p, 0)) ** 2 * self.merit(p)
                for p in {**self.matches, **echo}
            }
        )


@cache
def heading_terms(headings: tuple[str, ...]) -> frozenset[str]:
    return frozenset(content_terms(" ".join(headings)))


def substance(paragraph: Paragraph, question: Question) -> float:
    """Definitions, main rules and figures say most. Cross-references and asides say little when quoted alone."""
    value = 1.0
    if paragraph.amounts:
        value *= 1.3 if question.wants_amount or question.wants_latest or paragraph.provision else 1.05
    if paragraph.defines or (paragraph.opens_section and paragraph.headings):
        value *= 1.2
    if any(map(wording.SIDE_HEADING.search, paragraph.headings)):
        value *= 0.3
    if not paragraph.prose or (paragraph.lines and paragraph.lines[0].startswith(("|", "```"))):
        value *= 0.75
    if paragraph.headings and wording.LEANS_BACK.match(paragraph.prose):
        value *= 0.8
    return value * _as_provision(paragraph, question) if paragraph.provision else value


def _as_provision(paragraph: Paragraph, question: Question) -> float:
    value = 0.85 ** len(wording.PROVISION_REFERENCE.findall(paragraph.prose))
    if any(map(wording.PENALTY_HEADING.search, paragraph.headings)) and not question.wants_penalty:
        value *= 0.3
    if wording.REFERS_WITHIN_PROVISION.search(paragraph.prose):
        return value * 0.65
    if paragraph.previous and not paragraph.defines:
        return value * 0.85
    return value * (1 + 0.08 * min(paragraph.document.citations[paragraph.provision.split()[-1]], 4))
