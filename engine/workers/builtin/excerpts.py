"""The part of a paragraph to quote: whole statements that make sense without their neighbours."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ...evidence.sentences import sentences
from . import wording
from .document import Paragraph
from .wording import content_terms

Interest = Callable[[Iterable[str]], float]
"""How much some terms matter to the reader, from 0 to 1."""

_WHOLE_LIST_CHARS = 2_500
_LONGEST_CODE = 160
_LEAD_IN = re.compile(r"(?::|ดังต่อไปนี้|ดังนี้|ได้แก่)$")
# A space between two Thai words ends a statement, unless a joining word stands on either side of it.
_THAI_PAUSE = re.compile(
    r"(?<=[ก-๎)\d])(?<!และ)(?<!ว่า)(?<!คือ)(?<!เช่น)(?<!หรือ)(?<!ของ)(?<!โดย)(?<!ได้แก่)(?<!เป็น)(?<!กับ)(?<!ที่)(?<!ใน)(?<!จาก) "
    r"(?!และ|หรือ|ซึ่ง|ที่|โดย|เพื่อ|แต่|ของ|กับ|จึง|ก็|ว่า|คือ|เช่น|ได้|เป็น|รวม|ให้|จะ|มี|ๆ|ตาม|พร้อม|ถึง|จน|เนื่องจาก|เพราะ)(?=[ก-ไ])"
)


@dataclass(frozen=True)
class Excerpt:
    paragraph: Paragraph
    statements: tuple[str, ...]
    lines: tuple[str, ...] = ()
    """Items, rows, or one line of code."""

    @property
    def text(self) -> str:
        return "\n".join((" ".join(self.statements), *self.lines)).strip()


def excerpt(paragraph: Paragraph, interest: Interest, chars: int = 560) -> Excerpt | None:
    """About `chars` characters around the statement of most interest. A provision is quoted whole."""
    lines = _lines(paragraph, interest)
    if paragraph.provision and len(paragraph.prose) <= 3 * chars:
        return Excerpt(paragraph, (paragraph.prose,) if paragraph.prose else (), lines)
    said = _statements(paragraph.prose)
    values = [interest(content_terms(statement)) for statement in said]
    if lines and said:
        values[-1] = max(values[-1], 0.9 * interest(content_terms(" ".join(lines))))
    usable = [_stands_alone(statement, paragraph) for statement in said]
    if said and not lines and _LEAD_IN.search(said[-1]):
        usable[-1] = False
    if not any(usable):
        return Excerpt(paragraph, (), lines) if lines and not said else None
    start, end = _window(said, values, usable, chars)
    chosen = said[start:end]
    if len(chosen[0]) > chars and not lines:
        chosen[0] = _from_the_point(chosen[0], interest, chars)
    return Excerpt(paragraph, tuple(chosen), lines if end == len(said) else ())


def _statements(prose: str) -> list[str]:
    """Sentences, with "This…" joined to the one that it speaks of."""
    said: list[str] = []
    for sentence in sentences(prose):
        if said and wording.LEANS_BACK.match(sentence) and len(said[-1]) + len(sentence) < 480:
            said[-1] += f" {sentence}"
        else:
            said.append(sentence)
    return said


def _stands_alone(statement: str, paragraph: Paragraph) -> bool:
    if wording.POINTS_ELSEWHERE.search(statement):
        return False
    # What a section's first sentence points back to is the heading, which the page may not show.
    return not (paragraph.headings and paragraph.prose.startswith(statement) and _dangles(statement))


def _dangles(statement: str) -> bool:
    return statement[0].isascii() and bool(wording.LEANS_BACK.match(statement))


def _window(said: Sequence[str], values: Sequence[float], usable: Sequence[bool], chars: int) -> tuple[int, int]:
    best = max((index for index in range(len(said)) if usable[index]), key=lambda index: values[index] - index / 200)
    start, end = best, best + 1
    while start and usable[start - 1] and _dangles(said[start]):
        start -= 1
    while True:
        room = chars - sum(len(statement) + 1 for statement in said[start:end])
        after = values[end] + 0.1 if end < len(said) and usable[end] and len(said[end]) <= room else 0
        fits = start and usable[start - 1] and len(said[start - 1]) <= room and not _dangles(said[start - 1])
        before = values[start - 1] if fits and values[start - 1] > values[best] / 4 else 0
        if not (before or after):
            return start, end
        start, end = (start - 1, end) if before > after else (start, end + 1)


def _from_the_point(statement: str, interest: Interest, chars: int) -> str:
    """Thai runs on without full stops. Skip to the last pause before what matters, and mark the cut."""
    pauses = [0, *(pause.end() for pause in _THAI_PAUSE.finditer(statement))]
    values = [sum(interest(content_terms(statement[at : at + span])) for span in (150, 300)) for at in pauses]
    point = pauses[values.index(max(values))]
    if point + 300 <= chars:
        return statement
    earlier = [at for at in pauses if at <= point - 100] or [0]
    start = earlier[-1] if point - earlier[-1] < 280 else point
    return f"… {statement[start:]}" if start else statement


def _lines(paragraph: Paragraph, interest: Interest) -> tuple[str, ...]:
    lines = [line for line in paragraph.lines if re.search(r"\w", line) and "(ยกเลิก)" not in line[:20]]
    if any(line.startswith("```") for line in paragraph.lines):
        code = [line for line in lines if not line.startswith("```")]
        short = paragraph.lines[0].startswith("```") and len(code) <= 2 and len(" ".join(code)) <= _LONGEST_CODE
        return tuple(f"```{line.strip()}" for line in code if "`" not in line) if short else ()
    if sum(map(len, lines)) <= _WHOLE_LIST_CHARS * (2 if paragraph.provision else 1):
        return tuple(lines)
    head = lines[:1] if lines[0].startswith("|") else []
    kept = sorted(lines[len(head) :], key=lambda line: -interest(content_terms(line)))[:5]
    return (*head, *(line for line in lines[len(head) :] if line in kept and len(line) < 900))


class Quoted:
    """What a page, or a set of notes, already says."""

    def __init__(self) -> None:
        self._paragraphs: set[Paragraph] = set()
        self._wordings: list[set[tuple[str, str]]] = []

    def __contains__(self, paragraph: Paragraph) -> bool:
        return paragraph in self._paragraphs

    def add(self, quote: Excerpt) -> bool:
        """Take the excerpt, unless it or nearly the same words are here."""
        whole, *statements = map(_pairs, (quote.text, *quote.statements))
        # Provisions share their formulas and differ in a word or a figure, so only a near copy is a repeat.
        limit = 0.85 if quote.paragraph.provision else 0.6
        pieces = [whole, *(piece for piece in statements if len(piece) > 8 and not quote.lines)]
        if quote.paragraph in self or any(_overlap(new, old) > limit for new in pieces for old in self._wordings):
            return False
        self._paragraphs.add(quote.paragraph)
        self._wordings.append(whole)
        return True


def _pairs(text: str) -> set[tuple[str, str]]:
    terms = content_terms(text)
    return set(zip(terms, terms[1:], strict=False))


def _overlap(new: set[tuple[str, str]], old: set[tuple[str, str]]) -> float:
    return len(new & old) / len(new) if new else 1
