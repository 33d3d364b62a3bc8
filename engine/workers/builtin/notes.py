"""Which concepts get a note, and what each note quotes."""

from collections.abc import Sequence

from ...kms.changes import NoteInfo
from ...kms.names import name_key
from .concepts import Concept
from .document import Document, Paragraph
from .excerpts import WEAKEST, Excerpt, Quoted
from .matching import Scores
from .survey import Survey

_MOST_NOTES = 10
_NOTE_PARAGRAPHS = 8
_NOTE_SOURCES = 4


def notes(survey: Survey) -> dict[Concept, list[Excerpt]]:
    """Each paragraph goes to the one note that it suits best, and a concept left with too little gets none."""
    wanted = _wanted(survey)
    # The least worthy go first, so that a concept which gets no note keeps no paragraph from one that does.
    for concept in wanted[::-1]:
        if not _is_enough(_own(concept, wanted, survey), concept):
            wanted.remove(concept)
    wanted = wanted[:_MOST_NOTES]
    in_notes = Quoted()
    chosen = {concept: _quotes(concept, _own(concept, wanted, survey), survey, in_notes) for concept in wanted}
    return {concept: quotes for concept, quotes in chosen.items() if len(quotes) >= 2}


def names(concept: Concept, quotes: Sequence[Excerpt], survey: Survey, known: Sequence[NoteInfo]) -> list[str]:
    """The title and then the aliases. An existing note on the same idea gives the title."""
    page, *others = pages = list(dict.fromkeys(quote.paragraph.document for quote in quotes))
    found = [concept.title, *concept.aliases]
    # A short heading, such as "Performance", means little away from its page.
    is_bare = len(concept.key) == 1 or (len(concept.key) == 2 and page.is_statute)
    is_local = not others if is_bare else len(concept.key) == 2 and not survey.library.holding(concept.key)
    subject = page.statute["subject"] if page.statute else page.name.rpartition(": ")[2]
    if is_local and concept.origin == "heading" and len(subject) < 40 and page.title_terms.isdisjoint(concept.key):
        found[0] = f"{subject}: {concept.title}"
    product, *rivals = {survey.products.get(document, "") for document in pages}
    if product not in found[0] and not rivals:
        found.insert(0, f"{product} {found[0]}")
    keys = set(map(name_key, found))
    same = (note for note in known if note.kind != "moc" and keys & set(map(name_key, (note.title, *note.aliases))))
    return [next((note.title for note in same), found[0]), *found[1:]]


def _wanted(survey: Survey) -> list[Concept]:
    """What was asked for, then the worthiest, with a few to spare."""
    worth = {concept: value for concept, value in survey.subtopics.items() if survey.bears_on_question(concept)}
    least = max(0.55, 0.2 * max(worth.values(), default=0))
    asked = set(survey.question.terms)
    worthy = {c for c in worth if worth[c] >= (0.4 if asked.issuperset(c.key) else least)}
    wanted = [c for c in worth if c in worthy or c.origin == "asked" or survey.is_part_of_the_answer(c)]
    # A one-word heading would be named after its page, beside the note on that page.
    pages = {p for c in wanted if c.origin == "title" for p in c.section}
    wanted = [c for c in wanted if not (c.origin == "heading" and len(c.key) == 1 and pages.issuperset(c.section))]
    closest = sorted(wanted, key=lambda c: -survey.whole.share(c.key))
    wanted = [c for c in wanted if not any(_are_twins(c, other) for other in closest[: closest.index(c)])]
    return sorted(wanted, key=lambda concept: concept.origin != "asked")[: _MOST_NOTES + 4]


def _own(concept: Concept, rivals: Sequence[Concept], survey: Survey) -> Scores:
    return {
        paragraph: score
        for paragraph, score in survey.paragraphs_on(concept).items()
        if score * max(concept.introduced_by(paragraph), 1) >= WEAKEST and _suits(paragraph, concept, rivals)
    }


def _is_enough(paragraphs: Scores, concept: Concept) -> bool:
    has_rate = any(paragraph.provision and paragraph.amounts for paragraph in paragraphs)
    return len(paragraphs) >= (2 if concept.origin in ("asked", "theme") or has_rate else 3)


def _are_twins(one: Concept, other: Concept) -> bool:
    """Two titles for one idea, such as "Progress Reporting" and "Backup Progress Reporting"."""
    shared = len({*one.key} & {*other.key})
    are_titles = {one.origin, other.origin} <= {"heading", "title"}
    shorter = min(len(one.key), len(other.key))
    # Thai headings of one Act share long formulas, so there the one must hold all of the other.
    return are_titles and shared >= (max(2, 0.65 * shorter) if one.title.isascii() else max(4, shorter))


def _suits(paragraph: Paragraph, concept: Concept, rivals: Sequence[Concept]) -> bool:
    if concept.origin == "asked" and paragraph in concept.section and not paragraph.provision:
        return True
    edge = 0.72 if concept.origin == "asked" else 0.85
    strongest = max(rival.about.get(paragraph, 0) for rival in rivals)
    return paragraph in concept.openers or concept.about[paragraph] >= edge * strongest


def _quotes(concept: Concept, scores: Scores, survey: Survey, in_notes: Quoted) -> list[Excerpt]:
    """Its definition or main rule first, then the best of the rest from a few sources."""
    interest = survey.interest(concept.title)
    scores = {paragraph: score for paragraph, score in scores.items() if paragraph not in in_notes}
    abstract = sorted(scores, key=lambda paragraph: -scores[paragraph] * concept.introduced_by(paragraph))
    quotes = in_notes.take(dict.fromkeys(abstract, 1), 1, interest)
    if survey.is_small:
        return quotes + in_notes.take(scores, len(scores), interest)
    origins = list(dict.fromkeys(map(_origin, scores)))[:_NOTE_SOURCES]
    rest = {paragraph: score for paragraph, score in scores.items() if _origin(paragraph) in origins}
    return quotes + in_notes.take(rest, _NOTE_PARAGRAPHS - 1, interest)


def _origin(paragraph: Paragraph) -> Document | None:
    """All the news shares one section."""
    return None if paragraph.document.is_report else paragraph.document
