"""From a survey to a topic page and its notes."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ...kms.changes import NoteInfo
from ...kms.names import slugify
from ..interface import Plan, PlannedNote, Section
from . import notes, opening, timeline
from .comparison import side_by_side
from .concepts import Concept
from .document import Paragraph
from .excerpts import Excerpt, Quoted
from .layout import Layout
from .matching import Scores
from .merit import substance
from .survey import Survey
from .wording import ASKING, labels

_MOST_SECTIONS = 7
_FEWEST_QUOTES = 8
_FAINT = 0.2
_STRONG = 0.45
"""The least score for a passage that no heading vouches for."""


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
        changes = timeline.changes(self._survey, self._on_page) if self._question.wants_history else []
        answer = self._dated("", changes) if changes else self._opening(opening.answer(self._survey, self._on_page))
        chosen = notes.notes(self._survey)
        news = [] if changes else [self._timeline()]  # It has the first pick of the news, though it comes last.
        sections = [self._comparison(), *self._facets(), *self._themes(list(chosen)), self._rest(), *news]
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
            if name and not ASKING.search(name):
                heading = name[0].upper() + name[1:] if name.split()[0].isalpha() else name
                yield self._grouped(heading, self._on_page.take(scores, count, self._survey.interest(name)))

    def _themes(self, concepts: Sequence[Concept]) -> Iterator[Section]:
        """A section for each leading concept, with the paragraphs on it that best answer the question."""
        survey, relevance = self._survey, self._survey.relevance
        room = max(_MOST_SECTIONS - len(survey.facets), 0)
        for concept in [concept for concept in concepts if concept.origin != "asked"][:room]:
            scores = {p: score for p, score in survey.paragraphs_on(concept).items() if concept.about[p] >= 0.35}
            if not survey.is_a_list:
                scores = {p: score for p, score in scores.items() if p in relevance or p in concept.openers}
            best = sorted(islice(scores, 12), key=lambda p: -scores[p] - relevance.get(p, 0) - (p in concept.openers))
            quotes = self._on_page.take({p: scores[p] for p in best}, 2, survey.interest(concept.title), floor=0.4)
            yield self._grouped(concept.title, quotes)

    def _rest(self) -> Section:
        """Good answers that belong to no concept. News goes in the timeline."""
        whole = self._survey.whole
        asked = [scores for name, scores in self._survey.answers.items() if not name or ASKING.search(name)]
        # All of an article bears on a question about its subject.
        articles = whole.articles if self._question.wants_overview else []
        best = (item for scores in asked for item in _beside_the_best(scores).items())
        strong = {p: score for p, score in best if _stands_alone(p) and (score >= _STRONG or p.document in articles)}
        quotes = self._on_page.take(strong, 8 if articles else 5, whole.share, 0)
        if asked and (room := _FEWEST_QUOTES - len(self._on_page)) > 0:
            quotes += self._on_page.take(self._from_leading_source(asked[0]), room, whole.share, _FAINT)
        return self._grouped(self._labels.more, quotes)

    def _from_leading_source(self, scores: Scores) -> Scores:
        """What fills a thin page. Of an Act, the rules addressed to the same party come first."""
        lead = next(iter(scores), None)
        if not (lead and (lead.provision or lead.document.has_sections)) or self._question.is_pointed:
            return {}
        own = (p for p in scores if p.document is lead.document and substance(p, self._question) > 0.5)
        more = {p: scores[p] * (6 if p.provision and p.terms[:1] == lead.terms[:1] else 1) for p in own}
        return {p: more[p] for p in sorted(more, key=lambda p: -more[p]) if _stands_alone(p)}

    def _timeline(self) -> Section:
        """News is beside the point where a provision answers a pointed question."""
        question, lead = self._question, next(iter(self._survey.relevance), None)
        is_settled = lead and lead.provision and not (question.wants_overview or question.wants_latest)
        quotes = [] if is_settled else timeline.news(self._survey, self._on_page)
        return self._dated(self._labels.timeline if len(quotes) > 2 else self._labels.reports, quotes)

    def _dated(self, heading: str, quotes: Sequence[Excerpt]) -> Section:
        layout = self._layout()
        layout.timeline(quotes)
        return self._section(heading, layout)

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


def _stands_alone(p: Paragraph) -> bool:
    return bool(p.prose) and not (p.leans_on_context or (p.defines and p.provision) or p.document.is_report)


def _beside_the_best(scores: Scores) -> Scores:
    best = next(iter(scores), None)
    return {p: score for p, score in scores.items() if not (best and best.provision) or opening.may_follow(p, best)}


def part_key(part: Section | PlannedNote) -> tuple[str, ...]:
    """Stays the same when the pipeline renames a note."""
    return (type(part).__name__, *(claim.id for claim in part.claims))
