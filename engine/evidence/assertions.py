"""What a person's draft asserts, one statement at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...corpus.words import keywords
from .draft import cells
from .figures import figures
from .markup import plain
from .passages import ITEM_MARK, passages
from .sentences import leads_in, sentences

_FEWEST_WORDS = 4
_LONGEST_FRAME = 120
_LETTER_FRAME = re.compile(
    r"(?:เรื่อง|เรียน|วันที่|ที่|ส่วนราชการ|อ้างถึง|ลงชื่อ) |บันทึกข้อความ|จึงเรียนมา|ขอแสดงความนับถือ|\(?(?:นาย(?!จ้าง|ทะเบียน|ก)|นาง)\S+ "
    r"|(?:To|From|Date|Subject|Re|Cc):|Dear |(?:Yours|Kind|Best) \w+,?$"
)
_TABLE_RULE = re.compile(r"[-|: ]+")
_SHORTEST_THAI_CLAUSE = 25
_THAI_PAUSE = re.compile(r"(?<=[ก-๎)]) (?=[ก-ไ])(?!และ|หรือ|แต่|ซึ่ง|โดย|ให้|เว้นแต่|ต้อง|จะ|มี|ได้|ไม่|เมื่อ|ตาม|เพื่อ|ภายใน|พ\.ศ)")
_THAI_PREDICATE = re.compile("ต้อง|ได้|มีสิทธิ|ให้|ห้าม|จะ|ถือ|เป็น|คือ|อาจ")


@dataclass(frozen=True)
class Asserted:
    text: str
    context: str = ""
    """The head of a row's table, or the lead-in of an item."""
    is_frame: bool = False
    """A title, date, greeting or signature."""


def assertions(draft: str) -> Iterator[Asserted]:
    """Passages know wrapped lines from lines that stand alone, as a memo's often do."""
    for passage in passages(draft):
        context = ""
        lines = passage.text.split("\n")
        for line, following in zip(lines, [*lines[1:], ""], strict=True):
            if line.startswith("|"):
                if _TABLE_RULE.fullmatch(following):
                    context = plain(cells(line).text)
                elif not _TABLE_RULE.fullmatch(line):
                    yield Asserted(plain(cells(line).text), context)
                continue
            item = ITEM_MARK.match(line)
            text = plain(line[item.end() if item else 0 :].lstrip("> "))
            for sentence in filter(re.compile(r"\w").search, sentences(text)):
                yield Asserted(sentence, context if item else "", _is_frame(sentence, in_a_list=bool(item and context)))
            if not item:
                context = sentences(text)[-1] if leads_in(text) else ""


def clauses(sentence: str) -> list[str]:
    """Thai marks no sentence end. These may each be a statement; a condition stays with what it is a condition of."""
    found = [""]
    for piece in _THAI_PAUSE.split(sentence):
        complete = min(len(found[-1]), len(piece)) >= _SHORTEST_THAI_CLAUSE and _THAI_PREDICATE.search(found[-1])
        opens = piece in ("ทั้งนี้", "นอกจากนี้", "อย่างไรก็ตาม") and found[-1]
        found[-1:] = [found[-1], piece] if complete or opens else [f"{found[-1]} {piece}".strip()]
    return found


def _is_frame(text: str, *, in_a_list: bool) -> bool:
    if in_a_list or len(text) > _LONGEST_FRAME:
        return False
    if any(figure.unit for figure in figures(text)) and not text.startswith(("วันที่", "Date:")):
        return False
    is_a_label = len(keywords(text)) < _FEWEST_WORDS and not (text.endswith(".") or _THAI_PREDICATE.search(text))
    return is_a_label or bool(_LETTER_FRAME.match(text))
