"""Which paragraphs answer a question."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import islice, pairwise

from . import wording
from .document import Document, Paragraph
from .library import Library
from .question import Question
from .wording import content_terms

Scores = dict[Paragraph, float]
"""Best first; the best scores 1."""

NEEDS_OTHER_WORDS = 0.25
"""The trust in feedback above which the question's own words are taken to have missed."""

_SHORT_THAI_PAIR = re.compile("[ก-๎]{4,7}")
_SHORTLIST = 150
_NEAR_TERMS = 25
_PHRASE_TERMS = 5
_LEADING_TERMS = 7
_AROUND_TERMS = 8
_FEEDBACK_PARAGRAPHS = 12
_FEEDBACK_PHRASES = 12


def ranked(scores: Mapping[Paragraph, float]) -> Scores:
    best = max(scores.values(), default=0)
    return {p: score / best for p, score in sorted(scores.items(), key=lambda item: -item[1]) if score > 0}


class Ranking:
    """The paragraphs of a library, scored for some of a question's terms."""

    def __init__(self, library: Library, question: Question, terms: Sequence[str]) -> None:
        self.library, self.question = library, question
        self.weights = {term: library.weight((term,)) for term in terms}
        self._short = {short: run for short, run in library.short_forms(question.text).items() if {*run} <= {*terms}}
        self._pairs = {
            pair: min(library.weight(pair), library.weight(pair[::-1]))
            for pair in pairwise(terms)
            if library.holding(pair) or library.holding(pair[::-1])
        }
        # Thai builds words from short ones: ตกงาน is not ตก in one place and งาน in another.
        self._compounds = {
            pair: (library.weight(pair) - min(map(self.weights.__getitem__, pair)))
            / (1 if library.holding(pair) else 2)
            for pair in pairwise(terms)
            if _SHORT_THAI_PAIR.fullmatch("".join(pair)) and "".join(pair) in question.text
        }
        self._total = sum((*self.weights.values(), *self._compounds.values())) or 1
        self._implied = cache(self._implied_terms)
        self._products = [name for name in question.names if len(library.about(name)) > 3]
        self._setting = cache(self._setting_terms)
        self._asked_for = cache(self._is_asked_for)
        self._titled = cache(self._title_match)
        self._bm25 = self._bm25_scores({(term,): 1 for term in self.weights} | {(s,): 2 for s in self._short})
        # The first lines of a page need not repeat its title.
        leads = (p for d in library.documents if self._titled(d.name) > 0.4 for p in d.paragraphs[:6] if not p.position)
        self._bm25 = dict.fromkeys(leads, 0.5) | self._bm25
        shortlist = sorted(self._bm25, key=lambda p: -self._promise(p))[:_SHORTLIST]
        self.matches = ranked({paragraph: self._match(paragraph) for paragraph in shortlist})

    @cached_property
    def best_coverage(self) -> float:
        sound = (paragraph for paragraph in self.matches if substance(paragraph, self.question) > 0.5)
        return max(map(self.coverage, islice(sound, 5)), default=0)

    @cached_property
    def scores(self) -> Scores:
        scores = self._widened()
        if self.trust < NEEDS_OTHER_WORDS:
            least = 0.68 * self.best_coverage
            scores = ranked({p: score * (1 if self.coverage(p) >= least else 0.4) for p, score in scores.items()})
        return _levelled(scores) if self.question.is_broad else scores

    def share(self, terms: Iterable[str], within: Paragraph | None = None) -> float:
        """The part of the question's weight that `terms` hold. A compound must stand together `within` a paragraph."""
        held = set(terms)
        held = held.union(*(run for short, run in self._short.items() if short in held))
        weight = sum(weight for term, weight in self.weights.items() if term in held)
        for pair, more in self._compounds.items():
            weight += more * (held.issuperset(pair) and (not within or within.holds(pair) or self._heads(within, pair)))
        return weight / self._total

    def _heads(self, paragraph: Paragraph, pair: tuple[str, str]) -> bool:
        return (heading_terms(paragraph.headings) | paragraph.document.title_terms).issuperset(pair)

    def coverage(self, paragraph: Paragraph) -> float:
        """The part of the question that a paragraph speaks of, with its headings and its source's subject."""
        context = heading_terms(paragraph.headings) | self._implied(paragraph.document)
        return max(self.share(view | context, paragraph) for view in paragraph.views)

    def merit(self, paragraph: Paragraph) -> float:
        """How well a paragraph serves this question, apart from its words."""
        document = paragraph.document
        standing = self.library.standing[document]
        if self.question.wants_latest and document.is_report:
            standing = 1.8 if paragraph.effective else 1
        return max(standing, self._asked_for(document)) * self._fit[document] * substance(paragraph, self.question)

    def _is_asked_for(self, document: Document) -> bool:
        """Special law leads when the question names its subject."""
        if not document.statute:
            return False
        special = [term for term in self.weights if self.library.is_speciality(term, document)]
        return self.share(special) > 0.2 or self.share(document.title_terms) > 0.45

    def _implied_terms(self, document: Document) -> frozenset[str]:
        names = (name for name in self.question.names if document in self.library.about(name))
        return document.title_terms.union(*map(content_terms, names))

    def _setting_terms(self, document: Document) -> frozenset[str]:
        """Terms that only choose the manual or Act: within it, a paragraph is no better for repeating them."""
        products = [name for name in self._products if document in self.library.about(name)]
        setting = frozenset(content_terms(" ".join(products))) | (document.title_terms if document.statute else set())
        return setting if self.share(setting) < 0.8 else frozenset()

    def _bm25_scores(self, phrases: Mapping[tuple[str, ...], float]) -> Scores:
        scores: Scores = {}
        for phrase, boost in phrases.items():
            weight = boost * self.library.weight(phrase)
            for paragraph in self.library.holding(phrase):
                count = paragraph.counts[phrase[0]] if len(phrase) == 1 else 1
                length = 0.6 + 0.4 * len(paragraph.terms) / self.library.mean_length
                said = 0.2 if phrase[0] in self._setting(paragraph.document) else 1
                scores[paragraph] = scores.get(paragraph, 0) + said * weight * count / (count + 1.2 * length)
        return ranked(scores)

    def _promise(self, paragraph: Paragraph) -> float:
        """A quick guess at the match, to choose the paragraphs worth a closer look."""
        held = self._implied(paragraph.document).union(self.weights.keys() & paragraph.counts.keys())
        return self._bm25[paragraph] + self.share(held) + self._placed(paragraph)

    def _match(self, paragraph: Paragraph) -> float:
        implied = self._implied(paragraph.document)
        near = 0.6 * self._within(paragraph, _NEAR_TERMS) + 0.4 * self._within(paragraph, _PHRASE_TERMS)
        spelled_out = (run for short, run in self._short.items() if short in paragraph.counts)
        taken_as_said = self._setting(paragraph.document).union(*spelled_out)
        pairs = sum(
            weight
            for pair, weight in self._pairs.items()
            if paragraph.holds(pair) or paragraph.holds(pair[::-1]) or {*pair} <= taken_as_said
        )
        together = pairs / max(sum(self._pairs.values()), self._total / 2)
        if paragraph.prose and paragraph.lines:  # A list may name everything and explain nothing.
            near = (near + self.share(implied.union(content_terms(paragraph.prose)), paragraph)) / 2
        words = 0.7 * self._bm25[paragraph] + self.coverage(paragraph) + near + 0.5 * together
        defining = self._titled(paragraph.defines) ** 2 * (0.3 if self.question.wants_amount else 0.8)
        # What a rule or a section is about, it names in its first words.
        leading = self.share(paragraph.terms[:_LEADING_TERMS], paragraph) ** 2
        structured = paragraph.provision or paragraph.document.has_sections
        return words + self._placed(paragraph) + defining + (0.6 * leading if structured else 0)

    def _within(self, paragraph: Paragraph, span: int) -> float:
        """The most of the question that any `span` terms in a row hold."""
        terms, implied = paragraph.terms, self._implied(paragraph.document)
        starts = (at for at, term in enumerate(terms) if term in self.weights or term in self._short)
        return max(self.share(implied.union(terms[at : at + span]), paragraph) for at in (0, *starts))

    def _placed(self, paragraph: Paragraph) -> float:
        """Writers put the main point first, under a heading that names it."""
        if paragraph.entry or not paragraph.is_narrative:
            return 0
        section = max(map(self._titled, paragraph.headings[-2:]), default=0)
        document = paragraph.document
        if document.is_statute:
            # Asked about an Act as a whole, the rules that open its chapters and that others build on tell most.
            is_whole = self.share(document.title_terms) >= 0.8 and not paragraph.previous
            central = 0.4 * paragraph.opens_section + 0.15 * min(paragraph.citations, 4) if is_whole else 0
            return section * (0.5 + 0.3 * paragraph.opens_section) + central
        page = self._titled(document.name) / (2 if document.is_report else 1)
        if not paragraph.position and self.share(paragraph.terms[:3]) > 0.99:
            page = 1
        return max(section * (0.5 + 0.3 * paragraph.opens_section), page * (0.2 + 1.5 / (1 + paragraph.position / 3)))

    def _title_match(self, title: str) -> float:
        """1 if the title says all that the question says, leaving aside its names, and nothing else."""
        terms = heading_terms((wording.REQUEST.sub("", title),))
        asked = len(terms & {*self.weights, *self._short}) / max(len(terms), 1)
        products = self.share(content_terms(" ".join(self._products)))
        said = self.share(terms.union(*map(content_terms, self._products)))
        return (((said - products) / (1 - products)) if products < 1 else self.share(terms)) ** 1.5 * math.sqrt(asked)

    @cached_property
    def _fit(self) -> dict[Document, float]:
        """A source with many matching paragraphs treats the subject; one with a single match may only touch on it."""
        mass: Counter[Document] = Counter()
        for paragraph, match in self.matches.items():
            mass[paragraph.document] += match**4  # pyright: ignore[reportArgumentType]
        most = math.log1p(max(mass.values(), default=1))
        return {d: (0.65 + 0.35 * math.log1p(mass[d]) / most) * self._on_subject(d) for d in self.library.documents}

    def _on_subject(self, document: Document) -> float:
        """More for a source titled like the question, and next to nothing for the manual of another product."""
        if self._products and not any(document in self.library.about(name) for name in self._products):
            return 0.6 if any(term in document.holding for term in content_terms(" ".join(self._products))) else 0.15
        if document.statute:
            named = len(document.title_terms & self.weights.keys()) / max(len(document.title_terms), 1)
            return 1 + 2 * named * self.share(document.title_terms)
        return 1 + (0 if document.is_report else 0.5 * self._titled(document.name))

    @cached_property
    def feedback(self) -> dict[tuple[str, ...], float]:
        """The sources' own wording for the question: what stands near its words (Xu and Croft, 1996)."""
        support: dict[tuple[str, ...], list[float]] = {}
        for paragraph, match in islice(self.matches.items(), _FEEDBACK_PARAGRAPHS):
            for phrase, nearness in self._neighbours(paragraph).items():
                support.setdefault(phrase, []).append(match * nearness)
        value = {
            phrase: sum(scores) * self.library.weight(phrase)
            for phrase, scores in support.items()
            if len(scores) > 1 and self._is_shared(phrase)
        }
        best = sorted(value, key=lambda phrase: -value[phrase])[:_FEEDBACK_PHRASES]
        return {phrase: value[phrase] / value[best[0]] for phrase in best}

    def _is_shared(self, phrase: tuple[str, ...]) -> bool:
        """Wording that belongs to one source would only find more of that source."""
        spread = Counter(paragraph.document for paragraph in self.library.holding(phrase))
        return len(spread) > 2 and max(spread.values()) < 0.65 * spread.total()

    def _neighbours(self, paragraph: Paragraph) -> dict[tuple[str, ...], float]:
        """The words and pairs of words around the question's terms; those around its rare terms count most."""
        near: dict[tuple[str, ...], float] = {}
        for at, term in enumerate(paragraph.terms):
            if term in self.weights and term not in self._setting(paragraph.document):
                around = paragraph.terms[max(at - _AROUND_TERMS, 0) : at + _AROUND_TERMS]
                for phrase in (*zip(around), *pairwise(around)):
                    if not {*phrase} <= self.weights.keys() and not any(word[0].isdigit() for word in phrase):
                        near[phrase] = max(near.get(phrase, 0), self.weights[term] ** 2)
        return near

    @cached_property
    def trust(self) -> float:
        """The less of the question the leading sources hold word for word, the more their own wording counts."""
        documents = (paragraph.document for paragraph in islice(self.matches, 5))
        leading = (max(self.library.standing[d], self._asked_for(d), not d.statute) for d in documents)
        return 0.1 + 0.5 * (1 - self.best_coverage * max(leading, default=1))

    def _widened(self) -> Scores:
        echo = dict(list(self._bm25_scores(self.feedback).items())[:_SHORTLIST])
        trust = self.trust
        return _varied(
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
        value *= 1.4 if question.wants_amount or question.wants_latest else 1.25 if question.parts else 1.05
    if question.unit and any(question.unit in amount for amount in paragraph.amounts):
        value *= 1.5
    is_unasked = question.wants_amount or set(content_terms(paragraph.defines)).isdisjoint(question.terms)
    if paragraph.defines and paragraph.provision and (is_unasked or paragraph.full_name):
        value *= 0.5 if paragraph.full_name else 0.75
    elif paragraph.defines or (paragraph.opens_section and paragraph.headings):
        value *= 1.2
    if paragraph.entry:
        is_asked = paragraph.entry.lower() in question.text.lower().replace("?", " ").split()
        value *= (1.4 if is_asked else 0.7) * (1 if paragraph.prose.startswith(paragraph.entry) else 0.7)
    if any(map(wording.SIDE_HEADING.search, paragraph.headings)):
        value *= 0.3
    if not paragraph.prose or not paragraph.is_narrative:
        value *= 0.8
    if paragraph.leans_on_context:
        value *= 0.65
    if paragraph.document.is_report:
        value *= 0.7 if wording.LEANS_BACK.match(paragraph.prose) else 1.2 if paragraph.position < 2 else 1
    return value * _as_provision(paragraph, question) if paragraph.provision else value


def _as_provision(paragraph: Paragraph, question: Question) -> float:
    value = 0.85 ** len(wording.PROVISION_REFERENCE.findall(wording.SUBJECT_TO.sub("", paragraph.prose)))
    if question.wants_penalty and (wording.PENALTY.search(paragraph.text) or paragraph.prose.startswith("ห้าม")):
        value *= 1.5
    if any(map(wording.PENALTY_HEADING.search, paragraph.headings)) and not question.wants_penalty:
        value *= 0.3
    if not wording.ASKING_OFFICE.search(question.text):
        value *= 0.3 if wording.HOUSEKEEPING.search(paragraph.prose) else 1
        value *= 0.65 if wording.OFFICIAL_BODY.match(paragraph.prose) else 1
    if wording.REFERS_WITHIN_PROVISION.search(paragraph.prose):
        return value * 0.65
    if paragraph.previous and not paragraph.defines:
        return value * 0.85
    return value * (1 + 0.05 * min(paragraph.citations, 4))


def _varied(scores: Scores) -> Scores:
    """Each further paragraph from one section of a page adds less than the one before."""
    taken: Counter[tuple[object, ...]] = Counter()
    varied = {}
    for paragraph, score in ranked(scores).items():
        section = paragraph.document, paragraph.headings
        varied[paragraph] = score * (1 if paragraph.provision else 0.93 ** taken[section] * 0.98 ** taken[section[:1]])
        taken.update((section, section[:1]))
    return ranked(varied)


def _levelled(scores: Scores) -> Scores:
    """Measured against the fourth best, so that one fine introduction does not make all else look beside the point."""
    bar = max(min(islice(scores.values(), 4), default=1), 0.4)
    return {paragraph: min(score / bar, 1) for paragraph, score in scores.items()}
