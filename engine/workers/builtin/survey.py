"""What the sources hold on a question: whether they answer it, with which paragraphs, and through which concepts."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cache, cached_property
from itertools import islice, permutations

from .concepts import Concept, concepts, worth_a_note
from .document import Document, Paragraph
from .excerpts import WEAKEST, Interest
from .library import Library
from .links import with_linked_rules
from .matching import Scores, ranked
from .merit import substance
from .question import Question, understand
from .ranking import Ranking
from .register import in_official_words
from .scope import Scope
from .wording import ASKING, ASKING_ADVICE, content_terms

ANSWERED_COVERAGE = 0.48
"""The part of the question's weight that the best paragraph must hold."""
_AND = re.compile("(?: and | ?และ ?)")
_BRAND = re.compile(r"[A-Z][a-z]+[A-Z]+|[A-Z]{2,}[a-z]{2,}")
_SHORT_QUESTION_CHARS = 21
_RELEVANT = 0.25
_STRONG = 0.55
_MOST_RELEVANT = 40
_FEW_PARAGRAPHS = 80


class Survey:
    def __init__(self, question: Question, documents: Sequence[Document], noted: Sequence[str] = ()) -> None:
        """`noted` are the titles of existing notes. A question that is one of them brings that note up to date."""
        self.library = Library(documents)
        self._noted = [title for title in noted if content_terms(title) == question.terms]
        self.query = question.text
        self.whole = _in_the_sources_words(question, self.library)
        self.question = self.whole.question
        self.is_a_list = bool(question.parts) and not ASKING.search(question.text)
        self.merit = cache(self.whole.merit)
        self.products = self._products()

    @cached_property
    def facets(self) -> dict[str, Ranking]:
        """A ranking for each listed thing or compared subject that the sources speak of."""
        question, topic = self.question, content_terms(self.question.topic)
        # In "Postgres roles and privileges" the product belongs to every part.
        products = self.whole.products if self.is_a_list else ()
        parts = (" ".join(word for word in part.split() if word not in products) for part in question.parts)
        asked = {part: question.terms_of(part) for part in parts if content_terms(part)}
        for subject in question.subjects:
            asked[subject] = topic if topic and subject in self.products.values() else (*content_terms(subject), *topic)
        rankings = {name: Ranking(self.library, question.about(name), terms) for name, terms in asked.items()}
        return {name: ranking for name, ranking in rankings.items() if self._covers(name, ranking)}

    @property
    def answered(self) -> bool:
        if self.question.subjects and len(self.facets) == len(self.question.subjects):
            return True
        if self.is_a_list and len(self.facets) > max(1, len(self.question.parts) / 2):
            return True
        # Half of a three-word question is found almost anywhere, and the more was read the likelier a chance match.
        is_short = sum(map(len, self.question.terms)) <= _SHORT_QUESTION_CHARS
        chance = 0.035 * math.log(max(len(self.library.paragraphs) / 100, 1))
        # Thai words are built from short syllables, which meet by chance more often than English words do.
        bar = ANSWERED_COVERAGE - 0.035 * self.query.isascii() + 0.09 * is_short + chance
        # A manual that tells how to do something says so. Its words scattered over a paragraph tell something else.
        if self.question.wants_method and not any(map(self.whole.is_meant, islice(self.whole.scores, 3))):
            return False
        # A product's name only picks the manual, where every page would match it.
        given = self.whole.share(self.whole.product_terms)
        if given > 0.99:
            return not ASKING_ADVICE.search(self.query)
        return (self.whole.best_coverage - given) / (1 - given) >= min(bar, 0.62)

    @cached_property
    def answers(self) -> dict[str, Scores]:
        """The paragraphs for each facet, or under "" for the question as a whole."""
        return {
            name: {p: score for p, score in scores.items() if self._spares_none or p in self._scopes[name]}
            for name, scores in self._matches.items()
        }

    def is_in_scope(self, paragraph: Paragraph) -> bool:
        return self._spares_none or any(paragraph in scope for scope in self._scopes.values())

    @cached_property
    def _matches(self) -> dict[str, Scores]:
        if len(self.facets) < 2:
            scores = with_linked_rules(self.whole)
            return {"": self._newest_first(scores) if self.question.wants_latest else scores}
        return {name: self._sparing_none(self._answers(name, ranking)) for name, ranking in self.facets.items()}

    @cached_property
    def _scopes(self) -> dict[str, Scope]:
        return {name: Scope(self.facets.get(name, self.whole), scores) for name, scores in self._matches.items()}

    @cached_property
    def relevance(self) -> Scores:
        """The paragraphs that bear on any facet."""
        merged: Scores = {}
        for scores in self.answers.values():
            for paragraph, score in islice(scores.items(), _MOST_RELEVANT):
                if score >= _RELEVANT:
                    merged[paragraph] = max(score, merged.get(paragraph, 0))
        return ranked(merged)

    @cached_property
    def reported(self) -> Scores:
        """The paragraphs of dated reports that speak of the question, ranked among themselves."""
        rankings = self.facets.values() if len(self.facets) > 1 else [self.whole]
        found = ((p, ranking) for ranking in rankings for p in ranking.matches if p.document.is_report)
        # A report on something else may mention the question in passing; its headline does not.
        headlined = ((p, r) for p, r in found if r.share(p.document.title_terms) >= 0.5 and self.is_in_scope(p))
        return ranked({p: r.scores.get(p, 0) for p, r in headlined if p in self.relevance or r.share(p.counts) > 0.8})

    @cached_property
    def concepts(self) -> dict[Concept, float]:
        """With their worth, highest first."""
        return worth_a_note(self._candidates, self.relevance, self.library)

    @cached_property
    def subtopics(self) -> dict[Concept, float]:
        """The concepts that are neither the question's own subject over again nor a product."""
        question = self.question
        own = (question.terms, *map(content_terms, (question.topic, *self.whole.products)))
        return {
            concept: worth
            for concept, worth in self.concepts.items()
            if concept.origin == "asked" or not (concept.key in own or self._is_a_manuals_name(concept.title))
        }

    def interest(self, name: str) -> Interest:
        """In `name` first, and in the question second."""
        if name in self.products.values():
            return self.facets[name].share
        key = set(content_terms(name))
        return lambda terms: 0.7 * len(key.intersection(terms)) / len(key) + 0.3 * self.whole.share(terms)

    def bears_on_question(self, concept: Concept) -> bool:
        """Named in the question, or found mostly among its answers. A narrow question asks for no more than that."""
        if concept.origin in ("asked", "theme") or self.is_part_of_the_answer(concept):
            return True
        if concept.origin in ("heading", "title") and not any(map(self._is_on_subject, concept.section)):
            return False
        is_one_word = len(concept.key) == 1 and concept.title.isascii() and concept.origin == "defined"
        if is_one_word and not concept.section and concept.key[0] in self.question.terms:
            return False
        if self.is_a_list or self.whole.share(concept.key) >= 0.3:
            return True
        is_central = any(self.relevance.get(p, 0) >= _STRONG for p, about in concept.about.items() if about >= 0.3)
        if not (is_central or self.question.subjects):
            return False
        least = _RELEVANT if self.question.is_broad else 0.4
        among = [about for paragraph, about in concept.about.items() if self.relevance.get(paragraph, 0) >= least]
        total = sum(concept.about.values())
        needed = 0.15 * min(total, 8) if self.question.is_broad else 0.45 * min(total, 12)
        return len(among) > 2 and sum(among) >= needed

    def is_part_of_the_answer(self, concept: Concept) -> bool:
        """Whether it names where a method is told, or a section of the page that is devoted to a broad question."""
        lead = next(iter(self.relevance), None)
        if not lead or (self.question.wants_method and lead in concept.section):
            return bool(lead)
        is_devoted = self.question.is_broad and not lead.provision and self.whole.titled(lead.document.name) > 0.2
        return is_devoted and any(
            p.document is lead.document and self.relevance.get(p, 0) > 0.45 for p in concept.openers
        )

    def asked(self, name: str) -> Concept | None:
        return next((c for c in self._candidates if c.origin == "asked" and c.key == content_terms(name)), None)

    def paragraphs_on(self, concept: Concept) -> Scores:
        """Those that also answer the question come first."""
        in_scope = (p for p in concept.about if (p.prose or p.amounts) and self.is_in_scope(p))
        most = sorted(in_scope, key=lambda p: -concept.about[p] * self.library.standing[p.document])[:80]
        scores = ranked({p: concept.about[p] * self.merit(p) * (0.6 + 0.4 * self.relevance.get(p, 0)) for p in most})
        # The paragraphs of a section belong with its opening, even if they need not repeat its name.
        scores |= {p: max(scores[p], WEAKEST) for p in concept.section[:4] if p in scores and not p.provision}
        return self._sparing_none(scores) if concept.origin == "asked" else scores

    @property
    def is_small(self) -> bool:
        """Whether there is so little to quote that nothing on the question need be left out."""
        return len(self.library.paragraphs) <= _FEW_PARAGRAPHS

    @property
    def _spares_none(self) -> bool:
        """A list put to a few documents asks for all that they say of each thing."""
        return self.is_small and self.is_a_list

    def _sparing_none(self, scores: Scores) -> Scores:
        sound = (p for p in scores if self.is_small and substance(p, self.question) > 0.5)
        return ranked(scores | {p: WEAKEST + (1 - WEAKEST) * scores[p] for p in sound})

    @cached_property
    def _candidates(self) -> list[Concept]:
        rankings = list(self.facets.values()) if len(self.facets) > 1 else [self.whole]
        relevant = [paragraph for ranking in rankings for paragraph in islice(ranking.scores, 2 * _MOST_RELEVANT)]
        phrases = [name for name in self.facets if name not in self.products.values()]
        asked = [name for name in phrases if self._is_phrase(name) and not ASKING.search(name)]
        has_headings = any(paragraph.document.has_sections for paragraph in relevant[:5])
        articles = [] if has_headings else [article for ranking in rankings for article in ranking.articles]
        return concepts(self.library, relevant, asked + self._noted, articles)

    def _is_on_subject(self, paragraph: Paragraph) -> bool:
        """Whether it answers the question under a title that speaks of it, or is among the very best answers."""
        rankings = self.facets.values() if len(self.facets) > 1 else [self.whole]
        is_placed = any(ranking.is_placed(paragraph) for ranking in rankings)
        return self.relevance.get(paragraph, 0) >= (_RELEVANT if is_placed else 0.75)

    def _is_a_manuals_name(self, title: str) -> bool:
        library = self.library
        return bool(_BRAND.fullmatch(title)) and len(library.about(title)) > max(3, len(library.documents) / 3)

    def _is_phrase(self, name: str) -> bool:
        return len(self.library.holding(content_terms(name))) > 1

    def _covers(self, name: str, ranking: Ranking) -> bool:
        if name in self.products.values():
            return any(ranking.coverage(p) >= ANSWERED_COVERAGE for p in ranking.scores if self._is_of(p, name))
        return ranking.best_coverage >= ANSWERED_COVERAGE if ASKING.search(name) else self._is_phrase(name)

    def _is_of(self, paragraph: Paragraph, product: str) -> bool:
        return self.products.get(paragraph.document) == product

    def _answers(self, name: str, ranking: Ranking) -> Scores:
        if name in self.products.values():
            return ranked({p: score for p, score in ranking.scores.items() if self._is_of(p, name)})
        concept = self.asked(name)
        is_manual = self.is_a_list and not any(paragraph.provision for paragraph in islice(ranking.scores, 5))
        if not concept or self.question.subjects or is_manual:
            return with_linked_rules(ranking)
        rarity = self.library.weight(concept.key)
        rarer = [c for c in self._candidates if c.origin == "asked" and self.library.weight(c.key) > rarity]
        own = {p: about for p, about in concept.about.items() if all(c.about.get(p, 0) < about / 2 for c in rarer)}
        elsewhere = {p for c in self._candidates if c.origin == "asked" for p in c.section if not p.provision}
        return ranked(
            {
                p: about * self.merit(p) * (1 if self.is_a_list else 1 + self.whole.coverage(p))
                for p, about in own.items()
                if p not in elsewhere or p in concept.section
            }
        )

    def _products(self) -> dict[Document, str]:
        """Which compared subject each document is about, if each has documents of its own."""
        if not self.question.subjects or not set(self.question.subjects) <= set(self.question.names):
            return {}
        left, right = self.question.subjects
        shelves = {left: self.library.about(left, right), right: self.library.about(right, left)}
        return {d: name for name, shelf in shelves.items() for d in shelf} if all(shelves.values()) else {}

    @staticmethod
    def _newest_first(scores: Scores) -> Scores:
        """Each later date among the good paragraphs pushes the earlier ones down."""
        dates = {p: p.effective or p.document.source.published for p in scores if p.document.is_report}
        good = [day for paragraph, day in dates.items() if day and scores[paragraph] >= 0.4]
        if not good:
            return scores
        return ranked({p: score * _freshness(dates.get(p), max(good)) for p, score in scores.items()})


def _in_the_sources_words(question: Question, library: Library) -> Ranking:
    """The question in official wording, unless the sources answer it better as it was put."""

    def ranking(worded: Question) -> Ranking:
        return Ranking(library, _with_named_parts(worded, library), library.reworded(worded.terms))

    for name in question.names:
        if (full := library.in_full(name)) != name:
            question = understand(re.sub(rf"\b{name}\b", full, question.text))
    as_put, official_text = ranking(question), in_official_words(question.text)
    if official_text == question.text:
        return as_put
    official = ranking(understand(official_text))
    # News repeats the everyday words, but the rule itself is the better answer.
    finds_law = any(paragraph.provision for paragraph in islice(official.scores, 3))
    return official if official.best_coverage + 0.15 * finds_law >= as_put.best_coverage else as_put


def _with_named_parts(question: Question, library: Library) -> Question:
    """A question on "rent and deposit" asks two things, if the sources have a section or a definition for each."""
    asked = question.text.casefold()
    if question.parts or question.subjects or not _AND.search(asked):
        return question
    named = (name for paragraph in library.paragraphs for name in (*paragraph.headings[-1:], paragraph.defines))
    names = sorted(
        {name for name in named if content_terms(name) and name.casefold() in asked}, key=lambda n: (-len(n), n)
    )
    titles = " ".join(document.name for document in library.documents).casefold()
    for first, second in permutations(names[:20], 2):
        both = re.compile(_AND.pattern.join(re.escape(name.casefold()) for name in (first, second)))
        if both.search(asked) and not both.search(titles):
            return replace(question, parts=(first, second))
    return question


def _freshness(day: date | None, newest: date) -> float:
    return 0.2 + 0.8 * 0.5 ** (max((newest - day).days, 0) / 300) if day else 0.4
