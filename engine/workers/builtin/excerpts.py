"""The part of a paragraph to quote: whole statements that make sense without their neighbours."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...evidence.sentences import leads_in, sentences
from . import wording
from .document import Paragraph
from .matching import Scores
from .wording import content_terms, dangles

Interest = Callable[[Iterable[str]], float]
"""How much some terms matter to the reader, from 0 to 1."""

WEAKEST = 0.3
"""The least score, against the best paragraph's 1, that is still worth quoting."""
EXCERPT_CHARS = 580
_LONGEST_UNCUT = 1_200
_LONGEST_CODE = 160
_MOST_CODE_LINES = 6
# A space between two Thai words ends a statement, unless a joining word stands on either side of it.
_THAI_PAUSE = re.compile(
    r"(?<=[ก-๎)])(?<!และ)(?<!ว่า)(?<!คือ)(?<!เช่น)(?<!หรือ)(?<!ของ)(?<!โดย)(?<!ได้แก่)(?<!เป็น)(?<!กับ)(?<!ที่)(?<!ใน)(?<!จาก) "
    r"(?!และ|หรือ|ซึ่ง|ที่|โดย|เพื่อ|แต่|ของ|กับ|จึง|ก็|ว่า|คือ|เช่น|ได้|เป็น|รวม|ให้|จะ|มี|ๆ|ตาม|พร้อม|ถึง|จน|เนื่องจาก|เพราะ)(?=[ก-ไ])"
)


@dataclass(frozen=True)
class Excerpt:
    paragraph: Paragraph
    statements: tuple[str, ...]
    lines: tuple[str, ...] = ()
    """Items, rows, or a few lines of code."""

    @property
    def text(self) -> str:
        return "\n".join((" ".join(self.statements), *self.lines)).strip()


def excerpt(
    paragraph: Paragraph, interest: Interest, chars: int = EXCERPT_CHARS, *, to_the_point: bool = False
) -> Excerpt | None:
    """About `chars` characters around the statement of most interest. A provision is quoted whole."""
    if not paragraph.prose or (paragraph.provision and len(paragraph.prose) <= 3 * chars):
        whole = Excerpt(paragraph, (paragraph.prose,) if paragraph.prose else (), _lines(paragraph))
        return whole if whole.text else None
    if not (whole := in_full(paragraph)):
        return None
    said, lines = list(whole.statements), whole.lines
    while said and (paragraph.leans_on_context or not paragraph.prose.startswith(said[0])) and dangles(said[0]):
        said.pop(0)
    if not said:
        return None
    if paragraph.document.is_report and paragraph.amounts:  # Any sentence may say to whom a figure applies.
        chars = max(chars, _LONGEST_UNCUT)
    values = _values(said, interest)
    if lines:
        values[-1] = max(values[-1], 0.9 * interest(content_terms(" ".join(lines))))
    start, end = _window(said, values, chars)
    chosen = said[start:end]
    if len(chosen[0]) > (chars if to_the_point else _LONGEST_UNCUT) and not lines:
        if paragraph.document.is_report:  # Half of a speech may say the opposite of the whole.
            return None
        chosen[0] = _from_the_point(chosen[0], interest, chars)
    return Excerpt(paragraph, tuple(chosen), lines if end == len(said) else ())


def in_full(paragraph: Paragraph) -> Excerpt | None:
    """All of it but what points elsewhere. It may need the paragraph before it."""
    parts, lines = sentences(paragraph.prose), _lines(paragraph)
    if parts and not lines and leads_in(parts[-1]):
        parts = parts[:-1]
    said = [statement for statement in _statements(parts) if not wording.POINTS_ELSEWHERE.search(statement)]
    return Excerpt(paragraph, tuple(said), lines if paragraph.prose.endswith(said[-1]) else ()) if said else None


def _statements(parts: Sequence[str]) -> list[str]:
    """Sentences, with "This…" joined to the one that it speaks of."""
    said: list[str] = []
    for sentence in (part for part in parts if re.search(r"\w", part)):
        aside = said and any(map(wording.POINTS_ELSEWHERE.search, (said[-1], sentence)))
        if said and not aside and wording.LEANS_BACK.match(sentence) and len(said[-1]) + len(sentence) < 480:
            said[-1] += f" {sentence}"
        else:
            said.append(sentence)
    return said


def _values(said: Sequence[str], interest: Interest) -> list[float]:
    """A word that runs through the whole paragraph does not tell its statements apart."""
    terms = list(map(content_terms, said))
    spread = Counter(term for own in terms for term in set(own))
    return [(interest(own) + interest([term for term in own if spread[term] == 1])) / 2 for own in terms]


def _window(said: Sequence[str], values: Sequence[float], chars: int) -> tuple[int, int]:
    best = max(range(len(said)), key=lambda index: values[index] - index / 100)
    start, end = best, best + 1
    while start and dangles(said[start]) and (start == best or sum(map(len, said[start:end])) < chars):
        start -= 1
    while True:
        room = chars - sum(len(statement) + 1 for statement in said[start:end])
        after = values[end] + 0.1 if end < len(said) and len(said[end]) <= room else 0
        fits = start and len(said[start - 1]) <= room and (start == 1 or not dangles(said[start - 1]))
        before = values[start - 1] + 0.05 if fits else 0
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


def _lines(paragraph: Paragraph) -> tuple[str, ...]:
    lines = [line for line in paragraph.lines if re.search(r"\w", line) and "(ยกเลิก)" not in line[:20]]
    if not any(line.startswith("```") for line in paragraph.lines):
        return tuple(lines)
    code = [line for line in lines if not line.startswith("```")]
    short = len(code) <= _MOST_CODE_LINES and all(len(line) <= _LONGEST_CODE and "`" not in line for line in code)
    # A list of lines keeps neither indentation nor lines that are only brackets.
    flat = len(code) == len(paragraph.lines) - 2 and not any(line[0].isspace() for line in code[1:])
    is_quotable = paragraph.lines[0].startswith("```") and short and (flat or len(code) == 1)
    return tuple(f"```{line.strip()}" for line in code) if is_quotable else ()


class Quoted:
    """What a page, or a set of notes, already says."""

    def __init__(self) -> None:
        self._wordings: dict[Paragraph, set[tuple[str, str]]] = {}

    def __contains__(self, paragraph: Paragraph) -> bool:
        return paragraph in self._wordings

    def __len__(self) -> int:
        return len(self._wordings)

    def take(self, scores: Scores, count: int, interest: Interest, floor: float = WEAKEST) -> list[Excerpt]:
        """Up to `count` excerpts of the best paragraphs that are not here yet."""
        taken: list[Excerpt] = []
        for paragraph in (p for p, score in scores.items() if score >= floor and p not in self):
            taken += self.with_basis(excerpt(paragraph, interest), interest)
            if len(taken) >= count:
                break
        return taken

    def with_basis(self, quote: Excerpt | None, interest: Interest) -> list[Excerpt]:
        """The excerpt with the paragraphs that it depends on and that narrow it, or nothing if it is a repeat."""
        if not (quote and self.add(quote)):
            return []
        basis, proviso = (p and excerpt(p, interest) for p in (quote.paragraph.basis, quote.paragraph.proviso))
        return [part for part in (basis, quote, proviso) if part and (part is quote or self.add(part))]

    def add(self, quote: Excerpt) -> bool:
        """Take the excerpt, unless it or nearly the same words are here."""
        new = quote.paragraph
        whole, *statements = map(_pairs, (quote.text, *quote.statements))
        pieces = [whole, *(piece for piece in statements if len(piece) > 8 and not quote.lines)]
        for old, said in self._wordings.items():
            # Provisions share their formulas, and two of one Act may differ only in a word or a figure.
            limit = 0.6 if not new.provision else 0.99 if old.document is new.document else 0.8
            if old is new or any(_overlap(piece, said) > limit for piece in pieces):
                return False
        self._wordings[new] = whole
        return True


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(content_terms(text)))


def _overlap(new: set[tuple[str, str]], old: set[tuple[str, str]]) -> float:
    return len(new & old) / len(new) if new else 1
