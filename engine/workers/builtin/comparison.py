"""Two products side by side: a row for each concept that the sources of both speak of."""

from itertools import islice

from .concepts import Concept
from .excerpts import Excerpt, Quoted, excerpt
from .survey import Survey
from .wording import content_terms

_MOST_ROWS = 5
_CELL_CHARS = 250
_LONGEST_CELL = 420


def side_by_side(survey: Survey, on_page: Quoted) -> dict[str, list[Excerpt]]:
    """Each aspect with a cell for each subject."""
    if not survey.products or len(survey.facets) < 2:
        return {}
    rows: dict[str, list[Excerpt]] = {}
    aspects = list(islice(survey.subtopics, 30))
    # "Checkpoints" covers "Automatic Checkpoint".
    for concept in (c for c in aspects if not any({*other.key} < {*c.key} for other in aspects)):
        cells = [cell for subject in survey.facets if (cell := _cell(concept, subject, survey, on_page))]
        if len(cells) == len(survey.facets) and len(rows) < _MOST_ROWS and all(map(on_page.add, cells)):
            rows[concept.title] = cells
    return rows


def _cell(concept: Concept, subject: str, survey: Survey, on_page: Quoted) -> Excerpt | None:
    """A short statement that begins with the concept, from a paragraph on the question's topic."""
    for paragraph, score in survey.paragraphs_on(concept).items():
        if survey.products.get(paragraph.document) != subject or paragraph.entry or paragraph in on_page:
            continue
        is_about = score >= 0.15 and concept.about[paragraph] > 0.2 * len(concept.key)
        if is_about and survey.facets[subject].coverage(paragraph) >= 0.6:
            quote = excerpt(paragraph, survey.interest(concept.title), _CELL_CHARS)
            fits = quote and not quote.lines and len(quote.text) < _LONGEST_CELL
            if quote and fits and {*concept.key} <= {*content_terms(quote.text)[:10]}:
                return quote
    return None
