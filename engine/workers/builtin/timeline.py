"""Dated reports in order: the news on a question, or the steps by which a rate changed."""

import re
from datetime import date

from .document import Document, Paragraph
from .excerpts import Excerpt, Quoted, excerpt
from .survey import Survey
from .wording import MONEY, NOT_YET

_MOST_NEWS = 5
_MOST_CHANGES = 8
_WEAKEST_NEWS = 0.4


def news(survey: Survey, on_page: Quoted) -> list[Excerpt]:
    """One paragraph of each of the best reports, newest first."""
    told = _told(survey)
    best = {story[0]: max(survey.reported[p] for p in story) for story in told.values() if story[0] not in on_page}
    return sorted(on_page.take(best, _MOST_NEWS, survey.whole.share, _WEAKEST_NEWS), key=_day, reverse=True)


def changes(survey: Survey, on_page: Quoted) -> list[Excerpt]:
    """Oldest first, the report that first gives each rate as settled. Nothing unless there are several."""
    firsts = (next(filter(_rates, story), None) for story in _told(survey).values())
    quotes = (excerpt(paragraph, survey.whole.share) for paragraph in firsts if paragraph)
    steps: list[Excerpt] = []
    known: set[str] = set()
    for quote in sorted(filter(None, quotes), key=_day):
        rates = _rates(quote.paragraph)
        if len(rates - known) > len(rates) / 2:
            steps.append(quote)
            known |= rates
    return list(filter(on_page.add, steps[-_MOST_CHANGES:])) if len(steps) > 1 else []


def _told(survey: Survey) -> dict[Document, list[Paragraph]]:
    """Each report's paragraphs on the question in its own order: it says at the start to whom its news applies."""
    stories: dict[Document, list[Paragraph]] = {paragraph.document: [] for paragraph in survey.reported}
    for paragraph in sorted(survey.reported, key=lambda paragraph: paragraph.position):
        stories[paragraph.document] += [] if paragraph.lines else [paragraph]
    return {document: story for document, story in stories.items() if story}


def _rates(paragraph: Paragraph) -> set[str]:
    if not paragraph.effective and NOT_YET.search(paragraph.prose):
        return set()
    return {number for rate in filter(MONEY.search, paragraph.amounts) for number in re.findall(r"\d[\d,.]*", rate)}


def _day(quote: Excerpt) -> date:
    return quote.paragraph.document.source.published or date.min
