"""From a survey to a topic page and its notes."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import islice

from ...kms.changes import NoteInfo
from ...kms.names import name_key, slugify
from ..interface import Plan, PlannedNote, Section
from .concepts import Concept
from .document import Document, Paragraph
from .excerpts import EXCERPT_CHARS, Excerpt, Interest, Quoted, excerpt
from .layout import Layout
from .ranking import Scores
from .survey import Survey
from .wording import content_terms, labels

_MOST_NOTES = 10
_MOST_SECTIONS = 7
_NOTE_PARAGRAPHS = 8
_NOTE_SOURCES = 4
_CLOSEST_CHARS = 470
_WEAKEST = 0.3
"""The least score, against the best paragraph's 1, that is still worth quoting."""


class Planner:
    def __init__(self, survey: Survey, lang: str) -> None:
        self._survey, self._lang = survey, lang
        self._question = survey.question
        self._on_page = Quoted()
        self.markdown: dict[tuple[str, ...], str] = {}
        """The text of each planned part, under its `part_key`."""

    def plan(self, known: Sequence[NoteInfo], max_children: int) -> Plan:
        title = self._question.text
        if not self._survey.answered:
            closest = self._closest(
                self._survey.whole.matches or dict.fromkeys(self._survey.library.paragraphs, 0), _CLOSEST_CHARS
            )
            return Plan(slugify(title), title, self._opening(closest), answered=False)
        opening = self._opening(self._answer())
        chosen = self._concepts_with_notes()
        timeline = self._timeline()  # It has the first pick of the news, though it comes last.
        sections = [self._side_by_side(), *self._facets(), *self._themes(list(chosen)), self._rest(), timeline]
        notes = [self._note(concept, quotes, known) for concept, quotes in islice(chosen.items(), max_children)]
        return Plan(slugify(title), title, opening, tuple(s for s in sections if s.claims), tuple(notes))

    def _answer(self) -> list[Excerpt]:
        """The best paragraph for each facet; for a single question, those nearly as good as the best."""
        answers = self._survey.answers
        if len(answers) > 1:
            count = 2 if self._survey.products else 1
            leads = {name: _main_rule_first(scores, self._survey.asked(name)) for name, scores in answers.items()}
            return [q for name in leads for q in self._take(leads[name], self._on_page, count, self._interest(name))]
        first = self._closest(_section_opening_first(answers[""]), EXCERPT_CHARS)
        lead = first[-1].paragraph if first else None
        beside = {p: score for p, score in answers[""].items() if lead and _may_follow(p, lead)}
        return first + self._take(beside, self._on_page, 2, floor=0.7)

    def _closest(self, scores: Scores, chars: int) -> list[Excerpt]:
        for paragraph in scores:
            quote = excerpt(paragraph, self._survey.whole.share, chars, to_the_point=not paragraph.document.is_report)
            if quote and self._on_page.add(quote):
                return self._with_basis(quote, self._on_page)
        return []

    def _opening(self, quotes: Sequence[Excerpt]) -> Section:
        layout = self._layout()
        if self._survey.products:
            layout.grouped(quotes, 3, self._question.topic)
        else:
            layout.attributed(quotes)
        return self._section("", layout)

    def _concepts_with_notes(self) -> dict[Concept, list[Excerpt]]:
        """Each paragraph goes to the one note that it suits best, and a concept left with too little gets none."""
        survey = self._survey
        worth = {
            c: value for c, value in survey.concepts.items() if self._is_subtopic(c) and survey.bears_on_question(c)
        }
        least = max(0.55, 0.2 * max(worth.values(), default=0))
        wanted = [c for c, value in worth.items() if c.origin == "asked" or value >= least or self._is_named(c, value)]
        wanted = sorted(wanted, key=lambda concept: concept.origin != "asked")[: _MOST_NOTES + 4]
        in_notes = Quoted()
        chosen = {}
        for concept in wanted:
            rivals = [other for other in wanted if other is not concept]
            scores = survey.paragraphs_on(concept)
            edge = 0.6 if concept.origin == "asked" else 0.85
            own = {
                p: s
                for p, s in scores.items()
                if p in concept.openers or all(concept.about[p] >= edge * r.about.get(p, 0) for r in rivals)
            }
            own = {
                p: score
                for p, score in own.items()
                if p not in in_notes and score * _introduces(p, concept) >= _WEAKEST
            }
            has_rate = any(paragraph.provision and paragraph.amounts for paragraph in own)
            if len(own) >= (2 if concept.origin == "asked" or has_rate else 3) and len(chosen) < _MOST_NOTES:
                chosen[concept] = self._note_quotes(concept, own, in_notes)
            else:
                wanted = rivals
        return {concept: quotes for concept, quotes in chosen.items() if len(quotes) >= 2}

    def _is_subtopic(self, concept: Concept) -> bool:
        """Not the page's own subject over again, nor a product that a whole manual is about."""
        whole = [name for name in self._question.names if len(self._survey.library.about(name)) > 3]
        own = (self._question.terms, *map(content_terms, (self._question.topic, *whole)))
        is_fragment = (
            concept.origin == "name" and set(concept.key) < set(self._question.terms) and self._question.subjects
        )
        return concept.origin == "asked" or not (concept.key in own or is_fragment)

    def _is_named(self, concept: Concept, worth: float) -> bool:
        return worth > 0.4 and set(concept.key) <= set(self._question.terms)

    def _note_quotes(self, concept: Concept, scores: Scores, in_notes: Quoted) -> list[Excerpt]:
        """Its definition or main rule first, then the best of the rest from a few sources."""
        interest = self._interest(concept.title)
        abstract = sorted(scores, key=lambda p: -scores[p] * _introduces(p, concept))
        quotes = self._take({p: scores[p] for p in abstract}, in_notes, 1, interest, floor=0)
        origins = list(dict.fromkeys(_origin(paragraph) for paragraph in scores))[:_NOTE_SOURCES]
        rest = {p: score for p, score in scores.items() if _origin(p) in origins}
        return quotes + self._take(rest, in_notes, _NOTE_PARAGRAPHS - 1, interest)

    def _note(self, concept: Concept, quotes: Sequence[Excerpt], known: Sequence[NoteInfo]) -> PlannedNote:
        title = self._title(concept, quotes[0].paragraph)
        keys = set(map(name_key, (title, *concept.aliases)))
        same = (n for n in known if n.kind != "moc" and keys & set(map(name_key, (n.title, *n.aliases))))
        title = next((note.title for note in same), title)
        layout = self._layout()
        layout.attributed(quotes[:1], title)
        layout.grouped(quotes[1:], 2, title)
        kind = "entity" if concept.origin == "name" else "concept"
        note = PlannedNote(slugify(title), title, kind, layout.claims, (concept.title,), concept.aliases)
        self.markdown[part_key(note)] = layout.markdown
        return note

    def _title(self, concept: Concept, first: Paragraph) -> str:
        """A heading that no sentence uses, such as "Advantages", means little away from its page."""
        name = first.document.name
        is_local = (
            concept.origin == "heading" and len(concept.key) <= 2 and not self._survey.library.holding(concept.key)
        )
        if (
            is_local
            and not first.document.is_statute
            and len(name) < 40
            and first.document.title_terms.isdisjoint(concept.key)
        ):
            return f"{name}: {concept.title}"
        return concept.title

    def _facets(self) -> Iterable[Section]:
        for name, scores in self._survey.answers.items():
            if name:
                yield self._grouped(name, self._take(scores, self._on_page, 4, self._interest(name)))

    def _themes(self, concepts: Sequence[Concept]) -> Iterable[Section]:
        """A section for each leading concept, with the paragraphs on it that best answer the question."""
        relevance = self._survey.relevance
        room = _MOST_SECTIONS - len(self._survey.facets)
        for concept in [concept for concept in concepts if concept.origin != "asked"][: max(room, 0)]:
            scores = {p: s for p, s in self._survey.paragraphs_on(concept).items() if concept.about[p] >= 0.35}
            if not self._question.parts:
                scores = {p: score for p, score in scores.items() if p in relevance or p in concept.openers}
            best = sorted(islice(scores, 12), key=lambda p: -scores[p] - relevance.get(p, 0) - (p in concept.openers))
            quotes = self._take({p: scores[p] for p in best}, self._on_page, 2, self._interest(concept.title), 0.4)
            yield self._grouped(concept.title, quotes)

    def _rest(self) -> Section:
        """Good answers that belong to no concept. News waits for the timeline."""
        scores = {p: s for p, s in self._survey.answers.get("", {}).items() if not p.document.is_report}
        return self._grouped(
            labels(self._lang).more,
            self._take(scores, self._on_page, 6, floor=0.25 if self._question.is_broad else 0.4),
        )

    def _timeline(self) -> Section:
        """The best paragraph of each dated report."""
        best: dict[Document, Paragraph] = {}
        for paragraph in self._survey.reported:
            if not paragraph.lines and len(paragraph.prose) < 1000 and paragraph not in self._on_page:
                best.setdefault(paragraph.document, paragraph)
        quotes = self._take({p: self._survey.reported[p] for p in best.values()}, self._on_page, 5, floor=0.35)
        quotes.sort(key=lambda q: q.paragraph.document.source.published or date.min, reverse=True)
        layout = self._layout()
        layout.timeline(quotes)
        names = labels(self._lang)
        return self._section(names.timeline if len(quotes) > 2 else names.reports, layout)

    def _side_by_side(self) -> Section:
        """A row for each concept that the sources of both products speak of."""
        survey, layout = self._survey, self._layout()
        rows: dict[str, list[Excerpt]] = {}
        compared = survey.products and len(survey.facets) > 1
        aspects = list(islice(filter(self._is_subtopic, survey.concepts), 30 if compared else 0))
        # "Checkpoints" covers "Automatic Checkpoint".
        for concept in (c for c in aspects if not any({*other.key} < {*c.key} for other in aspects)):
            cells = [self._cell(concept, subject) for subject in self._question.subjects]
            pair = [cell for cell in cells if cell]
            if len(pair) == len(cells) and len(rows) < 5 and all(map(self._on_page.add, pair)):
                rows[concept.title] = pair
        names = labels(self._lang)
        layout.table((names.aspect, *self._question.subjects), rows)
        return self._section(names.side_by_side, layout)

    def _cell(self, concept: Concept, subject: str) -> Excerpt | None:
        for paragraph, score in self._survey.paragraphs_on(concept).items():
            mine = self._survey.products.get(paragraph.document) == subject and not paragraph.entry
            on_topic = self._survey.facets[subject].coverage(paragraph) >= 0.6
            if (
                mine
                and on_topic
                and score >= 0.15
                and concept.about[paragraph] > 0.2 * len(concept.key)
                and paragraph not in self._on_page
            ):
                quote = excerpt(paragraph, self._interest(concept.title), chars=250)
                if (
                    quote
                    and not quote.lines
                    and len(quote.text) < 420
                    and {*concept.key} <= {*content_terms(quote.text)[:10]}
                ):
                    return quote
        return None

    def _take(
        self, scores: Scores, quoted: Quoted, count: int, interest: Interest | None = None, floor: float = _WEAKEST
    ) -> list[Excerpt]:
        """Up to `count` excerpts that `quoted` lacks, each with the paragraph it depends on."""
        taken: list[Excerpt] = []
        interest = interest or self._survey.whole.share
        for paragraph in (p for p, score in scores.items() if score >= floor and p not in quoted):
            quote = excerpt(paragraph, interest)
            if quote and quoted.add(quote):
                taken += self._with_basis(quote, quoted)
            if len(taken) >= count:
                break
        return taken

    def _with_basis(self, quote: Excerpt, quoted: Quoted) -> list[Excerpt]:
        basis = quote.paragraph.basis and excerpt(quote.paragraph.basis, self._survey.whole.share)
        return [basis, quote] if basis and quoted.add(basis) else [quote]

    def _interest(self, name: str) -> Interest:
        """In `name` first, and in the question second."""
        if name in self._survey.products.values():
            return self._survey.facets[name].share
        key, share = set(content_terms(name)), self._survey.whole.share
        return lambda terms: 0.7 * len(key.intersection(terms)) / len(key) + 0.3 * share(terms)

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


def _may_follow(paragraph: Paragraph, lead: Paragraph) -> bool:
    """A provision of another Act would read as part of the same rule, and a second report tells more than one twice."""
    is_same_source = paragraph.document is lead.document
    return is_same_source if paragraph.provision else not (is_same_source and lead.document.is_report)


def _section_opening_first(scores: Scores) -> Scores:
    """A chapter states its main rule first and the special cases after it."""
    best = next(iter(scores), None)
    for paragraph, score in scores.items() if best and best.provision else ():
        if best and score >= 0.45 and paragraph.opens_section and not paragraph.defines:
            if (paragraph.document, paragraph.headings) == (best.document, best.headings):
                return {paragraph: 1} | scores
    return scores


def _main_rule_first(scores: Scores, concept: Concept | None) -> Scores:
    """The rule that other provisions build on. A term that runs through a whole Act has none, only a definition."""
    best = next(iter(scores), None)
    if not (best and concept):
        return scores
    near = [p for p in scores if p.document is best.document]
    rules = [p for p in near if p.provision and p.amounts and scores[p] >= 0.55 and not p.previous]
    if rules and len(near) < len(best.document.paragraphs) / 15:
        lead = max(rules, key=lambda p: (p.opens_section, p.citations > 0, -p.position))
    else:
        lead = max(near, key=lambda p: scores[p] * _introduces(p, concept))
    return {lead: 1} | scores


def _introduces(paragraph: Paragraph, concept: Concept) -> float:
    if paragraph.defines and content_terms(paragraph.defines) == concept.key:
        return 4
    if paragraph.basis or paragraph.document.is_report:
        return 0.8
    return 3 if paragraph in concept.openers else 1


def _origin(paragraph: Paragraph) -> object:
    return None if paragraph.document.is_report else paragraph.document
