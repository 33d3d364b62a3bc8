"""What the topic page says first."""

from .concepts import Concept
from .document import Paragraph
from .excerpts import EXCERPT_CHARS, Excerpt, Quoted, excerpt
from .matching import Scores
from .survey import Survey

_CLOSEST_CHARS = 470


def answer(survey: Survey, on_page: Quoted) -> list[Excerpt]:
    """The best paragraph for each facet; for a single question, also those nearly as good as the best."""
    if len(survey.answers) > 1:
        count = 2 if survey.products else 1
        leads = {name: _main_rule_first(scores, survey.asked(name)) for name, scores in survey.answers.items()}
        return [quote for name in leads for quote in on_page.take(leads[name], count, survey.interest(name))]
    scores = survey.answers[""]
    first = _best(_section_opening_first(scores), survey, on_page, EXCERPT_CHARS)
    beside = {p: score for p, score in scores.items() if first and _may_follow(p, first[-1].paragraph)}
    return first + on_page.take(beside, 2, survey.whole.share, floor=0.7)


def closest(survey: Survey) -> list[Excerpt]:
    """What to show when nothing answers; nothing at all if no source shares a word with the question."""
    return _best(survey.whole.scores, survey, Quoted(), _CLOSEST_CHARS)


def _best(scores: Scores, survey: Survey, on_page: Quoted, chars: int) -> list[Excerpt]:
    interest = survey.whole.share
    quotes = (excerpt(p, interest, chars, to_the_point=not p.document.is_report) for p in scores)
    return next(filter(None, (on_page.with_basis(quote, interest) for quote in quotes)), [])


def _may_follow(paragraph: Paragraph, lead: Paragraph) -> bool:
    """A provision of another Act would read as part of the same rule, and a second report tells more than one twice."""
    is_same_source = paragraph.document is lead.document
    return is_same_source if paragraph.provision else not (is_same_source and lead.document.is_report)


def _section_opening_first(scores: Scores) -> Scores:
    """A chapter states its main rule first and the special cases after it."""
    best = next(iter(scores), None)
    if not (best and best.provision):
        return scores
    chapter = (p for p in scores if (p.document, p.headings) == (best.document, best.headings))
    return {p: 1 for p in chapter if p.opens_section and not p.defines and scores[p] >= 0.45} | scores


def _main_rule_first(scores: Scores, concept: Concept | None) -> Scores:
    """A scale of rates, or the rule that others build on. A term that runs through an Act has only a definition."""
    best = next(iter(scores), None)
    if not (best and concept):
        return scores
    if not best.provision:
        scales = [p for p in scores if p.lines and len(p.amounts) > 1 and scores[p] >= 0.3]
        return {scales[0] if scales else max(scores, key=lambda p: scores[p] * concept.introduced_by(p)): 1} | scores
    near = [p for p in scores if p.document is best.document]
    rules = [p for p in near if p.provision and p.amounts and scores[p] >= 0.55 and not p.previous]
    if rules and len(near) < len(best.document.paragraphs) / 15:
        lead = max(rules, key=lambda p: (p.opens_section, p.citations > 0, -p.position))
    else:
        lead = max(near, key=lambda p: scores[p] * concept.introduced_by(p))
    return {lead: 1} | scores
