"""Provisions that complete an answer without sharing its words: the pay, the penalty, the way to complain."""

import re
from itertools import islice

from ...evidence.passages import ITEM_MARK
from .document import Paragraph
from .matching import Scores, ranked
from .merit import substance
from .ranking import Ranking
from .wording import PENALTY, PROVISION_REFERENCE, REMEDY, content_terms


def with_linked_rules(ranking: Ranking) -> Scores:
    """An Act grants or forbids a thing in one provision, and sets its pay or penalty in another that cites it."""
    scores, question = ranking.scores, ranking.question
    linked = dict(scores)
    for rule, score in islice(scores.items(), 3 if question.wants_penalty else 1):
        for paragraph in rule.document.paragraphs if rule.provision else ():
            if _completes(paragraph, rule, ranking):
                own = scores.get(paragraph, 0)
                linked[paragraph] = max(own, score * (0.75 + 0.2 * own))
    return ranked(_with_complaints(linked) if question.wants_remedy else linked)


def penalties(rule: Paragraph, ranking: Ranking) -> Scores:
    """The provisions that punish a breach of `rule`."""
    others = rule.document.paragraphs if rule.provision and not PENALTY.search(rule.text) else ()
    return {paragraph: 1 for paragraph in others if _completes(paragraph, rule, ranking)}


def _completes(paragraph: Paragraph, rule: Paragraph, ranking: Ranking) -> bool:
    number = rule.provision.partition(" ")[2]
    cited = PROVISION_REFERENCE.findall(paragraph.text)
    if number not in cited or bool(PENALTY.search(paragraph.text)) != ranking.question.wants_penalty:
        return False
    if not ranking.question.wants_penalty:
        is_rule = paragraph.amounts and substance(paragraph, ranking.question) > 0.5
        return len(cited) == 1 and bool(is_rule) and ranking.coverage(paragraph) >= 0.25
    # Each item in a list of offences may have a penalty of its own.
    items = re.search(rf" {re.escape(number)}((?: (?:หรือ |และ )?\(\d+\))+)", paragraph.text)
    offence = ITEM_MARK.match(max(rule.lines, key=lambda line: ranking.share(content_terms(line)), default=""))
    return not (items and offence) or offence[0].strip() in items[1]


def _with_complaints(scores: Scores) -> Scores:
    """How to complain is told once, in a chapter of its own, for every right that the Act gives."""
    act = next((paragraph.document.paragraphs for paragraph in scores if paragraph.provision), [])
    chapter = [p for p in act if p.provision and not p.previous and any(map(REMEDY.search, p.headings))]
    if not chapter:
        return scores
    others = {p: score * (0.9 if REMEDY.search(p.text) else 0.2) for p, score in scores.items()}
    return others | {paragraph: 0.85**place for place, paragraph in enumerate(chapter[:4])}
