"""What to search for next, in the words that the sources have taught."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from ....corpus.words import words
from . import wording
from .question import understand
from .ranking import NEEDS_OTHER_WORDS
from .register import in_official_words
from .survey import Survey

_MOST_SEARCHES = 3


def next_searches(survey: Survey, done: Sequence[str]) -> list[str]:
    # A whole question and its keywords are different searches: a simple engine counts "how" and "do" as well.
    tried = {frozenset(wording.content_terms(s)) for s in done if not (s.isascii() and wording.ASKING.search(s))}
    fresh: dict[frozenset[str], str] = {}
    for search in _candidates(survey):
        fresh.setdefault(frozenset(wording.content_terms(search)), search)
    untried = (search for terms, search in fresh.items() if terms and terms not in tried and search not in done)
    return list(islice(untried, _MOST_SEARCHES))


def _candidates(survey: Survey) -> Iterator[str]:
    question = survey.question
    if (official := in_official_words(survey.query)) != survey.query:
        yield understand(official).keywords
    yield from (f"{subject} {question.keywords}".strip() for subject in question.subjects)
    if not survey.answered:
        # Concepts of the wrong pages would lead further astray. Try the words that no page has had yet.
        yield from (_rare_words(survey), question.keywords)
        return
    if not question.parts and not question.subjects:
        yield question.keywords
    yield from islice(_unread_statutes(survey), 1)
    if not question.parts and not question.subjects:
        # A page devoted to the question's rarest word may have lost to long pages that hold all its common ones.
        yield _rare_words(survey) or _rarest_word(survey)
    whole_parts = (part for part in question.parts if question.terms_of(part) == wording.content_terms(part))
    yield from whole_parts
    setting = "" if question.parts else question.keywords
    for short, run in survey.library.short_forms(question.text).items():
        rest = [word for word in question.keywords.split() if not {*wording.content_terms(word)} <= {*run}]
        yield from (" ".join((subject, short, *rest)).strip() for subject in question.subjects or [""])
    if survey.whole.trust >= NEEDS_OTHER_WORDS and not question.parts:
        yield " ".join(
            ("" if phrase[0] > "\u0e00" else " ").join(phrase) for phrase in islice(survey.whole.feedback, 5)
        )
    for concept in [concept for concept, worth in survey.concepts.items() if worth > 0.3][:8]:
        yield concept.title if setting.lower() in concept.title.lower() else f"{concept.title} {setting}"


def _rare_words(survey: Survey) -> str:
    rare = " ".join(word for word in words(survey.question.topic) if _is_rare(word, survey))
    return re.sub("(?<=[ก-๎]) (?=[ก-๎])", "", rare)


def _rarest_word(survey: Survey) -> str:
    known = {word: terms for word in words(survey.question.topic) if (terms := wording.content_terms(word))}
    rarest = max(known, key=lambda word: survey.library.weight(known[word]), default="")
    return " ".join(dict.fromkeys((rarest, *map(str.lower, survey.question.names))))


def _is_rare(word: str, survey: Survey) -> bool:
    terms = wording.content_terms(word)
    return bool(terms) and len(survey.library.holding(terms)) <= 1 + len(survey.library.paragraphs) // 50


def _unread_statutes(survey: Survey) -> Iterator[str]:
    """News reports a law; the law itself is the better source."""
    reports = dict.fromkeys(p.document for p in survey.relevance if not p.document.is_statute)
    named = Counter(found["subject"] for d in reports for found in wording.STATUTE_NAME.finditer(d.source.text))
    read = " ".join(document.name for document in survey.library.documents if document.is_statute)
    return (f"พระราชบัญญัติ{name} {survey.question.keywords}" for name, _ in named.most_common() if name not in read)
