"""What the topic page says first."""

from itertools import islice, takewhile

from .concepts import Concept
from .document import Document, Paragraph
from .excerpts import EXCERPT_CHARS, Excerpt, Quoted, excerpt, in_full
from .links import penalties
from .matching import Scores, ranked
from .ranking import Ranking
from .survey import Survey
from .wording import ASKING, INTRODUCES, LACKS_SUBJECT, PRONOUN, content_terms

_CLOSEST_CHARS = 470
_BARE_CHARS = 150
_STEPS_CHARS = 1_900


def answer(survey: Survey, on_page: Quoted) -> list[Excerpt]:
    """The best paragraph for each facet; for a single question, also those nearly as good as the best."""
    if len(survey.answers) > 1:
        return [quote for name in survey.answers for quote in _on_facet(name, survey, on_page)]
    scores = survey.answers[""]
    if introduction := _introduction(survey.whole, scores, on_page):
        return introduction
    first = _best(_section_opening_first(scores, survey), survey, on_page, EXCERPT_CHARS)
    if not first:
        return []
    lead = first[-1].paragraph
    is_guide = survey.question.wants_method and lead.document.has_sections and not lead.provision
    if is_guide:
        first += _next_steps(lead, on_page)
        if not any(quote.lines for quote in first):
            first += on_page.take(_examples(lead, survey), 1, survey.whole.share)
    if lead.defines and lead.provision:
        first += on_page.take(_rates_of(lead), 1, survey.whole.share)
    beside = {p: score for p, score in scores.items() if may_follow(p, lead)}
    if survey.question.wants_penalty and lead.provision:
        return _with_penalties(first + on_page.take(beside, 2, survey.whole.share, floor=0.7), survey, on_page)
    quotes = list(first)
    for other in on_page.take(beside, 2, survey.whole.share, floor=0.7) if len(first) < 3 else ():
        # Another way to do it is of no use without its command.
        quotes += [other, *(_next_steps(other.paragraph, on_page, 1) if is_guide and not other.lines else ())]
    if survey.question.wants_method and not survey.question.wants_remedy and all(q.paragraph.provision for q in quotes):
        quotes.sort(key=lambda quote: quote.paragraph.position)
    return quotes


def _on_facet(name: str, survey: Survey, on_page: Quoted) -> list[Excerpt]:
    scores, interest = _main_rule_first(survey.answers[name], survey.asked(name)), survey.interest(name)
    if not ASKING.search(name):
        return on_page.take(scores, 2 if survey.products else 1, interest)
    if introduction := _introduction(survey.facets[name], scores, on_page):
        return introduction
    lead = next(iter(scores), None)
    if lead and lead in on_page and survey.facets[name].question.wants_method:
        scores = _examples(lead, survey) or scores
    if lead and lead.provision:  # The second question's own words count for more than the subject that it borrows.
        own = set(content_terms(name)).difference(*map(content_terms, survey.question.parts[:1]))
        scores = ranked({p: score * (0.3 + len(own & p.counts.keys())) ** 2 for p, score in scores.items()})
        lead = next(iter(scores))
    if not lead or (lead in on_page and lead.provision):  # One provision may answer both questions.
        return []
    return on_page.take(
        {p: s for p, s in scores.items() if may_follow(p, lead)}, 2 if lead.provision else 1, interest, 0.7
    )


def closest(survey: Survey) -> list[Excerpt]:
    """What to show when nothing answers; nothing at all if no source shares a word with the question."""
    return _best(survey.whole.scores, survey, Quoted(), _CLOSEST_CHARS)


def _best(scores: Scores, survey: Survey, on_page: Quoted, chars: int) -> list[Excerpt]:
    interest = survey.whole.share
    quotes = (excerpt(p, interest, chars, to_the_point=not p.document.is_report) for p in scores)
    return next(filter(None, (on_page.with_basis(quote, interest) for quote in quotes)), [])


def _introduction(ranking: Ranking, scores: Scores, on_page: Quoted) -> list[Excerpt]:
    """Asked what something is, the way that the page devoted to it begins."""
    best = next(iter(scores), None)
    if not (best and ranking.question.wants_overview) or best.provision:
        return []
    for page in dict.fromkeys(paragraph.document for paragraph in islice(scores, 5)):
        is_titled = ranking.share({*page.title_terms, *ranking.product_terms}) > 0.95
        is_devoted = (is_titled and page.has_sections and not page.is_statute) or page in ranking.articles
        # With no interest in any one statement, an excerpt starts at the first.
        if is_devoted and (taken := on_page.take(dict.fromkeys(_beginnings(page, ranking), 1), 1, lambda _: 0)):
            return taken + _rest_of_introduction(taken[0], on_page)
    return []


def _beginnings(page: Document, ranking: Ranking) -> list[Paragraph]:
    """The definition of the subject, else the first lines that name it, if only as "He"."""

    def is_named(paragraph: Paragraph, within: int) -> bool:
        return ranking.share({*paragraph.terms[:within], *ranking.product_terms}) > 0.95

    told = [p for p in page.paragraphs if p.is_narrative and not p.entry and not p.leans_on_context]
    early = told[:6] if page.has_sections else told
    defining = [p for p in early if ranking.titled(p.defines) > 0.9]
    defining += [p for p in early if INTRODUCES.match(p.prose) and is_named(p, len(ranking.weights))]
    return defining + [p for p in told[:3] if is_named(p, 12) or (not p.position and PRONOUN.match(p.prose.lower()))]


def _rest_of_introduction(first: Excerpt, on_page: Quoted) -> list[Excerpt]:
    """The prose that follows in its section, up to the first example. One bare line goes on into the next section."""
    lead = first.paragraph
    paragraphs = lead.document.paragraphs if lead.document.has_sections else [lead]
    following = paragraphs[paragraphs.index(lead) + 1 :][:2]
    is_bare = len(first.text) < _BARE_CHARS and all(p.headings != lead.headings for p in following)
    same = takewhile(lambda p: p.headings == lead.headings and not p.lines and not p.prose.endswith(":"), following)
    return [quote for quote in map(in_full, following if is_bare else same) if quote and on_page.add(quote)]


def _with_penalties(quotes: list[Excerpt], survey: Survey, on_page: Quoted) -> list[Excerpt]:
    """Each prohibition with its own penalty: the hirer's is not the worker's."""
    for quote in list(quotes):
        punishing = penalties(quote.paragraph, survey.whole)
        if not any(paragraph in on_page for paragraph in punishing):
            quotes += on_page.take(punishing, 1, survey.whole.share)
    return quotes


def _next_steps(lead: Paragraph, on_page: Quoted, most: int | None = None) -> list[Excerpt]:
    """A method runs on through its section."""
    paragraphs = lead.document.paragraphs
    steps: list[Excerpt] = []
    for paragraph in takewhile(lambda p: p.headings == lead.headings, paragraphs[paragraphs.index(lead) + 1 :][:most]):
        step = None if LACKS_SUBJECT.match(paragraph.prose) else in_full(paragraph)
        if step and sum(len(quote.text) for quote in (*steps, step)) > _STEPS_CHARS:
            break
        steps += [step] if step and on_page.add(step) else []
    return steps


def _examples(lead: Paragraph, survey: Survey) -> Scores:
    """An introduction tells no one what to type. The commands further down its page do."""
    least = 0.9 * survey.whole.coverage(lead)
    commands = (p for p in lead.document.paragraphs if 0 < p.position - lead.position < 10 and p.lines and p.prose)
    on_subject = (p for p in commands if p.lines[0].startswith("```") and survey.whole.coverage(p) >= least)
    return {p: 1 for p in on_subject if (quote := excerpt(p, survey.whole.share)) and quote.lines}


def _rates_of(definition: Paragraph) -> Scores:
    """The provision that opens the chapter on a defined term with its figures."""
    chapter = (p for p in definition.document.paragraphs if definition.defines in p.headings)
    return {p: 1 for p in chapter if p.opens_section and p.amounts}


def may_follow(paragraph: Paragraph, lead: Paragraph) -> bool:
    """A provision of another chapter would read as part of the same rule, unless one of the two cites the other."""
    is_same_source = paragraph.document is lead.document
    if not paragraph.provision:  # A second report tells more than one twice.
        return not (is_same_source and lead.document.is_report)
    is_linked = paragraph.headings == lead.headings or paragraph.cites(lead) or lead.cites(paragraph)
    return is_same_source and (is_linked or bool(lead.defines))


def _section_opening_first(scores: Scores, survey: Survey) -> Scores:
    """A chapter states its main rule first and the special cases after it, and a report its main news."""
    best = next(iter(scores), None)
    if best and best.document.is_report and survey.question.wants_latest:
        story = (p for p in scores if p.document is best.document and p.amounts and scores[p] >= 0.6)
        return {min(story, key=lambda p: p.position, default=best): 1} | scores
    if not (best and best.provision) or survey.question.wants_amount or survey.question.wants_remedy:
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
