"""Which paragraphs answer a question: their match, widened by feedback and weighed by their merit."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import islice, pairwise

from .document import Document, Paragraph
from .feedback import Phrase, feedback
from .library import Library
from .matching import SHORTLIST, Matching, Scores, ranked
from .merit import substance
from .question import Question
from .wording import content_terms

NEEDS_OTHER_WORDS = 0.25
"""The trust in feedback above which the question's own words are taken to have missed."""


class Ranking(Matching):
    def __init__(self, library: Library, question: Question, terms: Sequence[str]) -> None:
        super().__init__(library, question, terms)
        self._asked_for = cache(self._is_asked_for)

    @cached_property
    def feedback(self) -> dict[Phrase, float]:
        return feedback(self)

    @cached_property
    def best_coverage(self) -> float:
        sound = (paragraph for paragraph in self.matches if substance(paragraph, self.question) > 0.5)
        return max(map(self.coverage, islice(sound, 5)), default=0)

    @cached_property
    def trust(self) -> float:
        """The less of the question the leading sources hold word for word, the more their own wording counts."""
        documents = (paragraph.document for paragraph in islice(self.matches, 5))
        leading = (max(self.library.standing[d], self._asked_for(d), not d.statute) for d in documents)
        return 0.1 + 0.5 * (1 - self.best_coverage * max(leading, default=1))

    @cached_property
    def scores(self) -> Scores:
        scores = self._widened()
        if self.trust < NEEDS_OTHER_WORDS:
            least = 0.68 * self.best_coverage
            scores = ranked({p: score * (1 if self.coverage(p) >= least else 0.4) for p, score in scores.items()})
        return _levelled(scores) if self.question.is_broad else scores

    def merit(self, paragraph: Paragraph) -> float:
        """How well a paragraph serves this question, apart from its words."""
        document = paragraph.document
        standing = self.library.standing[document]
        if self.question.wants_latest and document.is_report:
            standing = 1.8 if paragraph.effective else 1
        source = max(standing, self._asked_for(document)) * self._fit[document]
        if self.question.wants_method:
            source *= 3 if self.names_means(paragraph) else 1 if self.is_meant(paragraph) else 0.6
        return source * (1.7 if self._is_at_home(paragraph) else 1) * substance(paragraph, self.question)

    def names_means(self, paragraph: Paragraph) -> bool:
        """Whether it opens a page on something by saying that it serves to do what was asked."""
        if not (self.question.wants_method and paragraph.defines == paragraph.document.name and paragraph.position < 2):
            return False
        deed = next(iter(self.weights), "")  # A prefix will do: "backup" is also written "backing up".
        return self.coverage(paragraph) > 0.99 and any(len(t) > 3 and deed.startswith(t) for t in paragraph.terms[:5])

    def _is_at_home(self, paragraph: Paragraph) -> bool:
        """Whether it stands under a heading that the question names in full."""
        setting = self.setting(paragraph.document)
        named = (set(content_terms(heading)) - setting for heading in paragraph.headings)
        return any(terms <= {*self.weights, *self._short} and self.share(terms) > 0.2 for terms in named)

    def _widened(self) -> Scores:
        echo = dict(list(self.bm25_scores(self.feedback).items())[:SHORTLIST])
        trust = self.trust
        return _varied(
            {
                p: ((1 - trust) * (self.matches.get(p) or 0.3) + trust * echo.get(p, 0)) ** 2 * self.merit(p)
                for p in {**self.matches, **echo}
            }
        )

    def _is_asked_for(self, document: Document) -> bool:
        """Special law leads when the question names its subject."""
        if not document.statute:
            return False
        special = [term for term in self.weights if self.library.is_speciality(term, document)]
        return self.share(special) > 0.2 or self.share(document.title_terms) > 0.45 or self._is_named(document)

    def _is_named(self, act: Document) -> bool:
        """Whether two of the question's words stand together in its title, and in that of no other Act."""
        phrases = ("".join(pair) for pair in pairwise(self.weights) if pair not in self._compounds)
        acts = [document for document in self.library.documents if document.statute]
        return any([other for other in acts if phrase in other.name] == [act] for phrase in phrases)

    @cached_property
    def _fit(self) -> dict[Document, float]:
        """A source with many matching paragraphs treats the subject; one with a single match may only touch on it."""
        mass: defaultdict[Document, float] = defaultdict(float)
        for paragraph, match in self.matches.items():
            mass[paragraph.document] += match**4
        most = math.log1p(max(mass.values(), default=1))
        return {d: (0.65 + 0.35 * math.log1p(mass[d]) / most) * self._on_subject(d) for d in self.library.documents}

    def _on_subject(self, document: Document) -> float:
        """More for a source titled like the question, and next to nothing for the manual of another product."""
        if not self.is_in_manual(document):
            return 0.4 if any(term in document.holding for term in self.product_terms) else 0.03
        if document.statute:
            named = len(document.title_terms & self.weights.keys()) / max(len(document.title_terms), 1)
            return 1 + max(2 * named * self.share(document.title_terms), self._is_named(document))
        return 1 + (0 if document.is_report else 0.5 * self.titled(document.name))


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
