"""How closely a paragraph's words, and its place in its source, match a question."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import pairwise

from . import wording
from .document import Document, Paragraph
from .library import Library
from .question import Question
from .wording import content_terms

Scores = dict[Paragraph, float]
"""Best first; the best scores 1."""

SHORTLIST = 150
_SHORT_THAI_PAIR = re.compile("[ก-๎]{4,7}")
_HEAVIEST_COMPOUND = 3
_NEAR_TERMS = 25
_PHRASE_TERMS = 5
_LEADING_TERMS = 7


def ranked(scores: Mapping[Paragraph, float]) -> Scores:
    best = max(scores.values(), default=0)
    return {p: score / best for p, score in sorted(scores.items(), key=lambda item: -item[1]) if score > 0}


class Matching:
    def __init__(self, library: Library, question: Question, terms: Sequence[str]) -> None:
        self.library, self.question = library, question
        self.weights = {term: library.weight((term,)) for term in terms}
        self.products = [name for name in question.names if library.is_product(name)]
        self.product_terms = content_terms(" ".join(self.products))
        self.setting = cache(self._setting_terms)
        self.titled = cache(self._title_match)
        self._implied = cache(self._implied_terms)
        self._short = {short: run for short, run in library.short_forms(question.text).items() if {*run} <= {*terms}}
        self._pairs = {
            pair: min(library.weight(pair), library.weight(pair[::-1]))
            for pair in pairwise(terms)
            if library.holding(pair) or library.holding(pair[::-1])
        }
        # Thai builds words from short ones: ตกงาน is not ตก in one place and งาน in another.
        self._compounds = {
            pair: min(library.weight(pair) - min(self.weights[term] for term in pair), _HEAVIEST_COMPOUND)
            for pair in pairwise(terms)
            if _SHORT_THAI_PAIR.fullmatch("".join(pair)) and "".join(pair) in question.text
        }
        self._total = sum((*self.weights.values(), *self._compounds.values())) or 1

    @cached_property
    def matches(self) -> Scores:
        shortlist = sorted(self._bm25, key=lambda paragraph: -self._promise(paragraph))[:SHORTLIST]
        return ranked({paragraph: self._match(paragraph) for paragraph in shortlist})

    @cached_property
    def _bm25(self) -> Scores:
        scores = self.bm25_scores({(term,): 1 for term in self.weights} | {(short,): 2 for short in self._short})
        # The first lines of a page need not repeat its title.
        titled = (document for document in self.library.documents if self._page_match(document) > 0.4)
        openers = {p: 0.5 for document in titled for p in document.paragraphs[:6] if not p.position}
        return {p: 0.3 for article in self.articles for p in article.paragraphs} | openers | scores

    @cached_property
    def articles(self) -> list[Document]:
        """Texts without headings that keep coming back to the whole question, so that all they say bears on it."""

        def is_devoted(document: Document) -> bool:
            often = (
                term for term in self.weights if len(document.holding.get(term, ())) > len(document.paragraphs) / 3
            )
            # A person is named in full once, and by surname after that.
            least = 0.3 if self.share(document.paragraphs[0].terms[:4]) > 0.99 else 0.9
            return len(document.paragraphs) > 3 and self.share(often) > least

        plain = (d for d in self.library.documents if not (d.has_sections or d.is_statute or d.is_report))
        return list(filter(is_devoted, plain)) if self.question.is_broad else []

    def share(self, terms: Iterable[str], within: Paragraph | None = None) -> float:
        """The part of the question's weight that `terms` hold. A compound must stand together `within` a paragraph."""
        held = set(terms)
        held = held.union(*(run for short, run in self._short.items() if short in held))
        weight = sum(weight for term, weight in self.weights.items() if term in held)
        for pair, more in self._compounds.items():
            weight += more * (held.issuperset(pair) and (not within or within.holds(pair) or self._heads(within, pair)))
        return weight / self._total

    def names_subject(self, terms: Iterable[str]) -> bool:
        """Whether `terms` hold a good part of the question, apart from its products."""
        if (given := self.share(self.product_terms)) > 0.9:
            return self.share(terms) >= 0.5
        return self.share({*terms, *self.product_terms}) - given >= 0.35 * (1 - given)

    def coverage(self, paragraph: Paragraph) -> float:
        """The part of the question that a paragraph speaks of, with its headings and its source's subject."""
        context = self.context(paragraph)
        return max(self.share(view | context, paragraph) for view in paragraph.views)

    def is_placed(self, paragraph: Paragraph) -> bool:
        """Whether its page title or headings speak of the question."""
        return self.names_subject(_heading_terms((paragraph.document.name, *paragraph.headings)))

    def is_meant(self, paragraph: Paragraph) -> bool:
        """Whether it has the question's words by more than chance: in its headings, or in a row as they were asked."""
        if not paragraph.headings or paragraph.provision or self.is_placed(paragraph):
            return True
        asked = [term for term in self.weights if term not in self.product_terms]
        pairs = [pair for pair in pairwise(asked) if paragraph.holds(pair)]
        return 2 * len(pairs) >= len(asked) - 1

    def context(self, paragraph: Paragraph) -> frozenset[str]:
        return _heading_terms(paragraph.headings) | self._implied(paragraph.document)

    def is_in_manual(self, document: Document) -> bool:
        """Whether it is about a product that the question names, if that names any."""
        return not self.products or any(document in self.library.about(name) for name in self.products)

    def _heads(self, paragraph: Paragraph, pair: tuple[str, str]) -> bool:
        return (_heading_terms(paragraph.headings) | paragraph.document.title_terms).issuperset(pair)

    def _implied_terms(self, document: Document) -> frozenset[str]:
        names = (name for name in self.question.names if document in self.library.about(name))
        subject = self.weights if document in self.articles else ()
        return document.title_terms.union(subject, *map(content_terms, names))

    def _setting_terms(self, document: Document) -> frozenset[str]:
        """Terms that only choose the source: within it, a paragraph is no better for repeating them."""
        names = self.question.names if self.question.parts else self.products
        names = [name for name in names if document in self.library.about(name)]
        setting = frozenset(content_terms(" ".join(names))) | (document.title_terms if document.statute else set())
        return setting if self.share(setting) < 0.8 else frozenset()

    def bm25_scores(self, phrases: Mapping[tuple[str, ...], float]) -> Scores:
        scores: Scores = {}
        for phrase, boost in phrases.items():
            weight = boost * self.library.weight(phrase)
            for paragraph in self.library.holding(phrase):
                count = paragraph.counts[phrase[0]] if len(phrase) == 1 else 1
                length = 0.6 + 0.4 * len(paragraph.terms) / self.library.mean_length
                said = 0.2 if phrase[0] in self.setting(paragraph.document) else 1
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
        taken_as_said = self.setting(paragraph.document).union(*spelled_out)
        pairs = sum(
            weight
            for pair, weight in self._pairs.items()
            if paragraph.holds(pair) or paragraph.holds(pair[::-1]) or {*pair} <= taken_as_said
        )
        together = pairs / max(sum(self._pairs.values()), self._total / 2)
        if paragraph.prose and paragraph.lines:  # A list may name everything and explain nothing.
            near = (near + self.share(implied.union(content_terms(paragraph.prose)), paragraph)) / 2
        words = 0.7 * self._bm25[paragraph] + self.coverage(paragraph) + near + 0.5 * together
        defining = self.titled(paragraph.defines) ** 2 * (0.3 if self.question.wants_amount else 0.8)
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
        section = max(map(self.titled, paragraph.headings[-2:]), default=0)
        document = paragraph.document
        if document.is_statute:
            # Asked about an Act as a whole, the rules that open its chapters and that others build on tell most.
            is_whole = self.share(document.title_terms) >= 0.8 and not paragraph.previous
            central = 0.4 * paragraph.opens_section + 0.15 * min(paragraph.citations, 4) if is_whole else 0
            return section * (0.5 + 0.3 * paragraph.opens_section) + central
        page = self._page_match(document)
        # An introduction begins with its subject, wherever in an article it stands.
        introduces = not paragraph.position or (document in self.articles and wording.INTRODUCES.match(paragraph.prose))
        if introduces and self.share(paragraph.terms[:3]) > 0.99:
            return 1.7
        return max(section * (0.5 + 0.3 * paragraph.opens_section), page * (0.2 + 1.5 / (1 + paragraph.position / 3)))

    def _page_match(self, document: Document) -> float:
        is_guide = self.question.wants_method and wording.GUIDE_HEADING.search(document.name)
        if is_guide and self.share(document.title_terms) > 0.6:
            return 1
        return max(self.titled(document.name) / (2 if document.is_report else 1), 0.8 * (document in self.articles))

    def _title_match(self, title: str) -> float:
        """1 if the title says all that the question says, leaving aside its names, and nothing else."""
        terms = _heading_terms((wording.REQUEST.sub("", title),))
        asked = len(terms & {*self.weights, *self._short}) / max(len(terms), 1)
        products = self.share(self.product_terms)
        said = self.share(terms.union(self.product_terms))
        return (((said - products) / (1 - products)) if products < 1 else self.share(terms)) ** 1.5 * math.sqrt(asked)


@cache
def _heading_terms(headings: tuple[str, ...]) -> frozenset[str]:
    return frozenset(content_terms(" ".join(headings)))
