"""What a query asks for: one thing, several things, a comparison, or the latest state of something."""

import re
from dataclasses import dataclass, replace

from ....corpus.words import terms, words
from . import wording
from .wording import content_terms

_LIST_SEPARATOR = re.compile(r"\s*(?:[,;:、]|\band\b|และ)\s*|(?<=[ก-๎])\s+(?=[ก-๎])")
_BETWEEN_QUESTIONS = re.compile(r",? and (?=wh|how|is |are |does |can )|\? |\s+(?:และ|แล้ว)|(?<=[ก-๎]) (?=[ก-๎])")
_VERSUS = re.compile(r"\s+(?:vs\.?|versus)\s+", re.I)
_PAIRING = re.compile(r"\b(?:and|from|with|to|than)\b|กับ|และ|จาก", re.I)
_IN_BOTH = re.compile(r"\bin [A-Z][\w+#]* and [A-Z][\w+#]*\W*$")
_BOTH_DO = re.compile(
    r"\bdo ([A-Z][\w+#]*) and ([A-Z][\w+#]*) (?:each )?(?:handle|offer|support|provide|implement|treat)\b"
)
_PHRASE_EDGE = re.compile(
    r"\b(?:between|in|of|for|on|do|does|is|are|what|how|when|the|an?)\b|[?,:|]|ระหว่าง|ของ|อย่างไร|ยังไง|ตรงไหน", re.I
)
_NAME = re.compile(r"\b(?!(?:I|My|Our|Is|Are|Does|Do|Can|Should) )[A-Z][\w+#]*(?: [A-Z][\w+#]*)*")
_LONGEST_LISTED_PHRASE = 5


@dataclass(frozen=True)
class Question:
    text: str
    topic: str
    """The query without the words that only say what kind of answer is wanted."""
    parts: tuple[str, ...] = ()
    """The things asked about, where there are several."""
    subjects: tuple[str, ...] = ()
    """The things compared. `topic` is then what they are compared on, and may be empty."""
    names: tuple[str, ...] = ()
    unit: str = ""
    """What an amount is asked in, such as "day"."""
    wants_latest: bool = False
    wants_amount: bool = False
    wants_penalty: bool = False
    wants_method: bool = False
    wants_money: bool = False
    wants_remedy: bool = False
    wants_history: bool = False
    """How something changed over the years."""

    @property
    def is_pointed(self) -> bool:
        return self.wants_amount or self.wants_penalty or self.wants_money or self.wants_remedy

    @property
    def is_broad(self) -> bool:
        """Whether it asks about a subject rather than for one fact."""
        is_wide = len(self.terms) <= _LONGEST_LISTED_PHRASE or bool(self.parts)
        return bool(self.subjects) or (is_wide and not self.is_pointed)

    @property
    def wants_overview(self) -> bool:
        """Whether it asks what its subject is, or only names it."""
        is_open = wording.ASKING_OVERVIEW.search(self.text) or not wording.ASKING.search(self.text)
        return bool(is_open) and self.is_broad and not (self.wants_method or self.wants_latest or self.subjects)

    def about(self, part: str) -> "Question":
        """Of two whole questions, each wants its own kind of answer."""
        return replace(understand(part), names=self.names, parts=self.parts) if wording.ASKING.search(part) else self

    def terms_of(self, part: str) -> tuple[str, ...]:
        """A second question may leave its subject to the first: "…and how did it spread?"."""
        own = content_terms(part)
        if part == self.parts[0] or not wording.ASKING.search(part):
            return own
        if wording.PRONOUN.search(part) or ((len(own) < 3 or self.wants_method) and not _NAME.search(part)):
            subject = " ".join(name for name in self.names if name in self.parts[0]) or self.parts[0]
            return tuple(dict.fromkeys((*content_terms(subject), *own)))
        return own

    @property
    def keywords(self) -> str:
        """The topic as one would type it into a search box."""
        return " ".join(word.strip("?,") for word in self.topic.split() if content_terms(word))

    @property
    def terms(self) -> tuple[str, ...]:
        asked = " ".join((self.topic, *self.subjects))
        return content_terms(asked) or tuple(terms(self.text))


def understand(query: str) -> Question:
    query = " ".join(query.split())
    topic = query
    for aside in (wording.FILLER, wording.OVER_TIME, wording.REQUEST, wording.LATEST):
        topic = aside.sub(" ", topic).strip()
    subjects = _compared(topic)
    topic = _BOTH_DO.sub(r"\1 \2", topic)
    for word in subjects:
        topic = wording.COMPARING.sub(" ", _VERSUS.sub(" ", topic)).replace(word, " ", 1)
    # "What do I do" is no part of the topic, but it makes its clause a question of its own.
    clauses = wording.FILLER.sub(" ", query) if wording.ASKING_METHOD.search(query) and not query.isascii() else topic
    return Question(
        query,
        " ".join(topic.replace("between", " ").replace("ระหว่าง", " ").split() if subjects else topic.split()),
        parts=() if subjects else _parts(clauses, asking=bool(wording.ASKING.search(query))),
        subjects=subjects,
        names=tuple(name for name in _NAME.findall(query) if content_terms(name) and not _opens(name, query)),
        unit="".join(words(unit[1] or unit[2])[:1]) if (unit := wording.ASKING_UNIT.search(query)) else "",
        wants_latest=bool(wording.LATEST.search(query)),
        wants_amount=bool(wording.ASKING_AMOUNT.search(query)),
        wants_penalty=bool(wording.ASKING_PENALTY.search(query)),
        wants_method=bool(wording.ASKING_METHOD.search(query)),
        wants_money=bool(wording.ASKING_MONEY.search(query)),
        wants_remedy=bool(wording.ASKING_REMEDY.search(query)),
        wants_history=bool(wording.OVER_TIME.search(query)),
    )


def _opens(name: str, query: str) -> bool:
    """A capital that only starts the sentence marks no name."""
    return query.startswith(name) and name.istitle() and " " not in name


def _parts(topic: str, asking: bool) -> tuple[str, ...]:
    """A list of short phrases, or two whole questions."""
    if asking:
        parts = _BETWEEN_QUESTIONS.split(topic.strip())
        whole = all(wording.ASKING.search(part) and content_terms(part) for part in parts)
    else:
        parts = [part for part in _LIST_SEPARATOR.split(topic) if content_terms(part)]
        whole = all(len(content_terms(part)) <= _LONGEST_LISTED_PHRASE for part in parts)
    return tuple(part.strip() for part in parts) if whole and len(parts) > 1 else ()


def _compared(topic: str) -> tuple[str, ...]:
    if both := _BOTH_DO.search(topic):
        return both[1], both[2]
    plain = wording.COMPARING.sub("|", topic)
    is_comparing = plain != topic or _IN_BOTH.search(topic)
    joints = list(_VERSUS.finditer(plain)) or list(_PAIRING.finditer(plain) if is_comparing else ())
    if not joints:
        return ()
    before = [phrase.strip() for phrase in _PHRASE_EDGE.split(plain[: joints[-1].start()]) if content_terms(phrase)]
    after = [phrase.strip() for phrase in _PHRASE_EDGE.split(plain[joints[-1].end() :]) if content_terms(phrase)]
    if not before or not after:
        return ()
    left, right = before[-1], after[0]
    left_names, right_name = _NAME.findall(left), _NAME.match(right)
    if left_names and right_name:
        left, right = left_names[-1], right_name[0]
    short = all(len(content_terms(subject)) <= _LONGEST_LISTED_PHRASE for subject in (left, right))
    return (left, right) if short and content_terms(left) != content_terms(right) else ()
