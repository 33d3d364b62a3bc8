"""From a survey to a topic page and its notes."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice

from ...kms.changes import NoteInfo
from ...kms.names import slugify
from ..interface import Plan, PlannedNote, Section
from . import notes, opening
from .comparison import side_by_side
from .concepts import Concept
from .document import Document, Paragraph
from .excerpts import Excerpt, Quoted
from .layout import Layout
from .survey import Survey
from .wording import labels

_MOST_SECTIONS = 7


class Planner:
    def __init__(self, survey: Survey, lang: str) -> None:
        self._survey, self._lang = survey, lang
        self._question, self._labels = survey.question, labels(lang)
        self._on_page = Quoted()
        self.markdown: dict[tuple[str, ...], str] = {}
        """The text of each planned part, under its `part_key`."""

    def plan(self, known: Sequence[NoteInfo], max_children: int) -> Plan:
        title = self._survey.query
        if not self._survey.answered:
            return Plan(slugify(title), title, self._opening(opening.closest(self._survey)), answered=False)
        answer = self._opening(opening.answer(self._survey, self._on_page))
        chosen = notes.notes(self._survey)
        timeline = self._timeline()  # It has the first pick of the news, though it comes last.
        sections = [self._comparison(), *self._facets(), *self._themes(list(chosen)), self._rest(), timeline]
        children = [self._note(concept, quotes, known) for concept, quotes in islice(chosen.items(), max_children)]
        return Plan(slugify(title), title, answer, tuple(s for s in sections if s.claims), tuple(children))

    def _opening(self, quotes: Sequence[Excerpt]) -> Section:
        layout = self._layout()
        if self._survey.products:
            layout.grouped(quotes, 3, self._question.topic)
        else:
            layout.attributed(quotes)
        return self._section("", layout)

    def _comparison(self) -> Section:
        layout = self._layout()
        layout.table((self._labels.aspect, *self._survey.facets), side_by_side(self._survey, self._on_page))
        return self._section(self._labels.side_by_side, layout)

    def _facets(self) -> Iterator[Section]:
        count = 6 if self._survey.is_small else 4
        for name, scores in self._survey.answers.items():
            if name:
                heading = name[0].upper() + name[1:] if name.split()[0].isalpha() else name
                yield self._grouped(heading, self._on_page.take(scores, count, self._survey.interest(name)))

    def _themes(self, concepts: Sequence[Concept]) -> Iterator[Section]:
        """A section for each leading concept, with the paragraphs on it that best answer the question."""
        survey, relevance = self._survey, self._survey.relevance
        room = max(_MOST_SECTIONS - len(survey.facets), 0)
        for concept in [concept for concept in concepts if concept.origin != "asked"][:room]:
            scores = {p: score for p, score in survey.paragraphs_on(concept).items() if concept.about[p] >= 0.35}
            if not self._question.parts:
                scores = {p: score for p, score in scores.items() if p in relevance or p in concept.openers}
            best = sorted(islice(scores, 12), key=lambda p: -scores[p] - relevance.get(p, 0) - (p in concept.openers))
            quotes = self._on_page.take({p: scores[p] for p in best}, 2, survey.interest(concept.title), floor=0.4)
            yield self._grouped(concept.title, quotes)

    def _rest(self) -> Section:
        """Good answers that belong to no concept. News goes in the timeline."""
        scores = {p: score for p, score in self._survey.answers.get("", {}).items() if not p.document.is_report}
        floor = 0.25 if self._question.is_broad else 0.4
        return self._grouped(self._labels.more, self._on_page.take(scores, 8, self._survey.whole.share, floor))

    def _timeline(self) -> Section:
        """The best paragraph of each dated report, newest first."""
        reported = self._survey.reported
        best: dict[Document, Paragraph] = {}
        for paragraph in reported:
            if not paragraph.lines and paragraph not in self._on_page:
                best.setdefault(paragraph.document, paragraph)
        quotes = self._on_page.take({p: reported[p] for p in best.values()}, 5, self._survey.whole.share, floor=0.35)
        quotes.sort(key=lambda quote: quote.paragraph.document.source.published or date.min, reverse=True)
        layout = self._layout()
        layout.timeline(quotes)
        return self._section(self._labels.timeline if len(quotes) > 2 else self._labels.reports, layout)

    def _note(self, concept: Concept, quotes: Sequence[Excerpt], known: Sequence[NoteInfo]) -> PlannedNote:
        title, *aliases = notes.names(concept, quotes, self._survey, known)
        layout = self._layout()
        layout.attributed(quotes[:1], title)
        layout.grouped(quotes[1:], 2, title)
        kind = "entity" if concept.origin == "name" else "concept"
        note = PlannedNote(slugify(title), title, kind, layout.claims, (concept.title,), tuple(aliases))
        self.markdown[part_key(note)] = layout.markdown
        return note

    def _grouped(self, heading: str, quotes: Sequence[Excerpt]) -> Section:
        layout = self._layout()
        layout.grouped(quotes, 3, heading)
        return self._section(heading, layout)

    def _layout(self) -> Layout:
        return Layout(self._lang, self._survey.products)

    def _section(self, heading: str, layout: Layout) -> Section:
        section = Section(heading, layout.claims)
        self.markdown[part_key(section)] = layout.markdown
        return section


def part_key(part: Section | PlannedNote) -> tuple[str, ...]:
    """Stays the same when the pipeline renames a note."""
    return (type(part).__name__, *(claim.id for claim in part.claims))
