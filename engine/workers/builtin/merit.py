"""How much a paragraph tells a reader when it is quoted alone, whatever its subject."""

from . import wording
from .document import Paragraph
from .question import Question
from .wording import content_terms


def substance(paragraph: Paragraph, question: Question) -> float:
    """Definitions, main rules and figures say most. Cross-references and asides say little when quoted alone."""
    value, place = 1.0, (paragraph.document.name, *paragraph.headings)
    if paragraph.amounts:
        value *= 1.4 if question.wants_amount or question.wants_latest else 1.25 if question.parts else 1.05
    if (question.wants_money or question.wants_latest) and _states_a_rate(paragraph):
        value *= 1.6
    if question.wants_latest and not paragraph.effective and wording.NOT_YET.search(paragraph.prose):
        value *= 0.6
    if question.wants_remedy and wording.REMEDY.search(paragraph.text):
        value *= 4 if paragraph.provision else 1.5
    if wording.ASKING_MEANING.search(question.text) and {*question.terms} <= {*content_terms(paragraph.defines)}:
        value *= 2
    if wording.ASKING_LIST.search(question.text) and not question.wants_money:
        value *= 1.4 if paragraph.prose and len(paragraph.lines) > 2 else 1
    elif len(paragraph.lines) > 12 and paragraph.lines[0].startswith("|") and not paragraph.amounts:
        value *= 0.4
    if question.wants_method and not paragraph.provision:
        # A method begins where its section does. What comes later is a detail or a warning.
        value *= 1.4 if paragraph.opens_section else 0.8
        value *= 1.5 if any(map(wording.GUIDE_HEADING.search, place)) else 1
        value *= 0.6 if any(map(wording.CAVEAT_HEADING.search, paragraph.headings[-2:])) else 1
    if question.unit and paragraph.amounts:
        value *= 1.5 if any(question.unit in amount for amount in paragraph.amounts) else 0.6
    is_unasked = question.wants_amount or set(content_terms(paragraph.defines)).isdisjoint(question.terms)
    if paragraph.defines and paragraph.provision and (is_unasked or paragraph.full_name):
        value *= 0.5 if paragraph.full_name else 0.75
    elif paragraph.defines or (paragraph.opens_section and paragraph.headings):
        value *= 1.2
    if paragraph.provision and content_terms(paragraph.defines) == question.terms and not question.wants_amount:
        value *= 3
    if paragraph.entry:
        is_asked = paragraph.entry.lower() in question.text.lower().replace("?", " ").split()
        value *= (1.4 if is_asked else 0.7) * (1 if paragraph.prose.startswith(paragraph.entry) else 0.7)
    if any(map(wording.SIDE_HEADING.search, place)):
        value *= 0.3
    if not paragraph.prose or not paragraph.is_narrative:
        value *= 0.8
    if paragraph.leans_on_context:
        value *= 0.65
    elif not paragraph.position and wording.dangles(paragraph.prose):
        value *= 0.8
    if paragraph.document.is_report:
        value *= 0.7 if wording.LEANS_BACK.match(paragraph.prose) else 1.2 if paragraph.position < 2 else 1
        value *= 0.4 if _is_told_more_fully(paragraph) else 1
    return value * _as_provision(paragraph, question) if paragraph.provision else value


def _is_told_more_fully(paragraph: Paragraph) -> bool:
    """A report says once to whom a rate applies, and after that repeats the bare figure."""
    rates = set(filter(wording.MONEY.search, paragraph.amounts))
    earlier = (other for other in paragraph.document.paragraphs if other.position < paragraph.position)
    return bool(rates) and any(rates <= {*other.amounts} and len(other.text) > len(paragraph.text) for other in earlier)


def _states_a_rate(paragraph: Paragraph) -> bool:
    text = paragraph.text
    return bool(paragraph.amounts and wording.MONEY.search(text) and not wording.PENALTY.search(text))


def _as_provision(paragraph: Paragraph, question: Question) -> float:
    references = len(wording.PROVISION_REFERENCE.findall(wording.SUBJECT_TO.sub("", paragraph.prose)))
    value = 0.85 ** (min(references, 1) if _states_a_rate(paragraph) else references)
    excluded = content_terms(" ".join(wording.EXCLUDED.findall(paragraph.prose)))
    is_about_a_breach = wording.DEFAULT.match(paragraph.prose) and not (question.wants_penalty or question.wants_remedy)
    if "ไม่" not in question.text and (is_about_a_breach or set(excluded) & set(question.terms)):
        value *= 0.5
    if question.wants_penalty:
        value *= 1.5 if wording.PENALTY.search(paragraph.text) or paragraph.prose.startswith("ห้าม") else 0.65
    if any(map(wording.PENALTY_HEADING.search, paragraph.headings)) and not question.wants_penalty:
        value *= 0.3
    if not wording.ASKING_OFFICE.search(question.text):
        value *= 0.3 if wording.HOUSEKEEPING.search(paragraph.prose) else 1
        value *= 0.65 if wording.OFFICIAL_BODY.match(paragraph.prose) else 1
    if wording.REFERS_WITHIN_PROVISION.search(paragraph.prose):
        # Only the first paragraph of the provision is quoted along with it.
        return value * (0.35 if wording.REFERS_TO_LATER_PARAGRAPH.search(paragraph.prose) else 0.65)
    if paragraph.previous and not paragraph.defines:
        return value * 0.85
    return value * (1 + 0.05 * min(paragraph.citations, 4))
