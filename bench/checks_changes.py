"""Mechanical changes to a sentence. They use their own patterns, so that they do not share the checks' blind spots.

Each takes the sentence, its passage, a random generator and other sentences of the same data set, and returns the
changed sentence, or None if the change does not apply.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from icu4py.messageformat import MessageFormat

NUMBER = re.compile(r"(?<![\w.,/(\[:–-])(?<!\d )\d+(?:,\d{3})*(?:\.\d+)?(?![\d/)\]:A-Za-z–-]|[., ]\d)")
THAI_NUMBER = re.compile(
    r"(?:(?:หนึ่ง|สอง|สาม|สี่|ห้า|หก|เจ็ด|แปด|เก้า|ยี่)?(?:สิบ|ร้อย|พัน|หมื่น|แสน|ล้าน))*(?:เอ็ด|หนึ่ง|สอง|สาม|สี่|ห้า|หก|เจ็ด|แปด|เก้า)?"
    r"(?<=[ก-๛])(?=วัน|ปี|เดือน|บาท|ชั่วโมง)"
)
UNITS = [
    ["days", "weeks", "months", "years", "hours", "minutes"],
    ["miles", "kilometres", "feet", "metres"],
    ["million", "billion"],
    ["วัน", "เดือน", "ปี", "ชั่วโมง", "สัปดาห์"],
    ["ไมล์", "กิโลเมตร", "ฟุต"],
    ["บาท", "ดอลลาร์"],
]
MONTHS = [
    ["January", "February", "April", "June", "July", "September", "October", "November", "December"],
    ["มกราคม", "มีนาคม", "เมษายน", "มิถุนายน", "สิงหาคม", "กันยายน", "ตุลาคม", "ธันวาคม"],
]
THAI_NAMES = [
    ["ฝรั่งเศส", "อังกฤษ", "เยอรมนี", "ญี่ปุ่น", "รัสเซีย", "อิตาลี", "สเปน", "โปแลนด์", "เคนยา", "ออสเตรเลีย", "แคนาดา", "มอลตา"],
    ["เทสลา", "ลูเทอร์", "เจงกีส", "นิวตัน", "เอดิสัน", "ไอน์สไตน์", "วอชิงตัน", "แมนนิง", "ชโรดิงเงอร์", "คาร์เตอร์"],
    ["ลอนดอน", "วอร์ซอ", "ชิคาโก", "ปารีส", "นิวคาสเซิล", "เมลเบิร์น", "บอสตัน", "มาดริด"],
    ["อธิบดี", "ปลัดกระทรวง", "นายทะเบียน", "เลขาธิการ", "ผู้ว่าราชการจังหวัด"],
    ["กระทรวงแรงงาน", "กระทรวงการคลัง", "กระทรวงมหาดไทย", "กระทรวงคมนาคม"],
]
_TO_THAI = str.maketrans("0123456789", "๐๑๒๓๔๕๖๗๘๙")
_TO_ARABIC = str.maketrans("๐๑๒๓๔๕๖๗๘๙", "0123456789")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})*\b")


@dataclass(frozen=True)
class Case:
    sentence: str
    passage: str
    lang: str
    others: Sequence[str]
    """Sentences of other documents."""
    random: Random

    def replaced(self, pattern: str | re.Pattern[str], new: Callable[[str], str | None]) -> str | None:
        """The sentence with one random match rewritten."""
        found = [match for match in re.finditer(pattern, self.sentence) if match[0]]
        match = self.random.choice(found) if found else None
        if match is None or (text := new(match[0])) is None:
            return None
        return self.sentence[: match.start()] + text + self.sentence[match.end() :]

    def pick(self, choices: Sequence[str]) -> str | None:
        return self.random.choice(choices) if choices else None

    def swapped_within(self, groups: Sequence[Sequence[str]], before: str = "") -> str | None:
        def other(old: str) -> str | None:
            group = next(group for group in groups if old in group)
            return self.pick([word for word in group if word not in self.passage])

        return self.replaced(before + f"(?:{'|'.join(word for group in groups for word in group)})", other)


def _spelled(number: int, lang: str) -> str:
    return MessageFormat("{0, spellout}", lang).format({"0": number}).replace("\u200b", "")


def _value(digits: str) -> float:
    return float(digits.replace(",", ""))


def unchanged(case: Case) -> str | None:
    return case.sentence


def respelled(case: Case) -> str | None:
    def respell(old: str) -> str | None:
        if old.isdigit() and 1 < int(old) < 1000 and case.random.random() < 0.5:
            return _spelled(int(old), case.lang)
        if case.lang == "en":
            return old.replace(",", "") if "," in old else None
        if re.search(rf"(?<!ศ\. )(?<!ศ\.)ปี {old}", case.sentence) and re.fullmatch(r"1\d{3}|20\d\d", old):
            return f"พ.ศ. {int(old) + 543}"
        return old.translate(_TO_THAI if old.isascii() else _TO_ARABIC)

    return case.replaced(NUMBER, respell)


def new_figure(case: Case) -> str | None:
    taken = {_value(number) for number in re.findall(r"\d+", case.passage)}

    def other(old: str) -> str | None:
        if not old[0].isdigit():
            return case.pick([word for n in (17, 23, 41, 75) if (word := _spelled(n, "th")) not in case.passage])
        return case.pick([str(n) for step in (1, 2, 3, 7, 11) if (n := int(_value(old)) + step) not in taken])

    return case.replaced(f"{NUMBER.pattern}|{THAI_NUMBER.pattern}", other)


def new_month(case: Case) -> str | None:
    return case.swapped_within(MONTHS)


def new_unit(case: Case) -> str | None:
    return case.swapped_within(UNITS, before=r"(?:(?<=\d )|(?<=สิบ)|(?<=ห้า)|(?<=สาม)|(?<=หมื่น)|(?<=แสน))")


def passage_figure(case: Case) -> str | None:
    def other(old: str) -> str | None:
        found = (NUMBER if old[0].isdigit() else THAI_NUMBER).findall(case.passage)
        return case.pick([number for number in found if number and number != old])

    return case.replaced(f"{NUMBER.pattern}|{THAI_NUMBER.pattern}", other)


def negation_added(case: Case) -> str | None:
    if case.lang == "en":
        return case.replaced(
            r"\b(?:is|was|are|were|can|will|could|would)\b(?! not| no | never|')", lambda old: f"{old} not"
        )
    return case.replaced(r"(?<!ไม่)(?<!มิ)(?:สามารถ|ต้อง(?!การ|ห้าม|ไม่)|ได้รับ|มีสิทธิ|มีอำนาจ)", lambda old: f"ไม่{old}")


def negation_removed(case: Case) -> str | None:
    pattern = r" not\b(?! only)| never\b" if case.lang == "en" else r"(?<!หรือ)ไม่(?!ว่า|เพียง)|ห้ามมิ(?=ให้)"
    return case.replaced(pattern, lambda _: "")


def english_name(case: Case) -> str | None:
    names = [name for other in case.random.sample(case.others, 20) for name in _NAME.findall(other)]
    fresh = [name for name in names if name.split()[-1].lower() not in case.passage.lower()]
    return case.replaced(_NAME, lambda _: case.pick(fresh)) if case.lang == "en" else None


def english_name_of_the_passage(case: Case) -> str | None:
    def other(old: str) -> str | None:
        return case.pick([name for name in _NAME.findall(case.passage) if not set(name.split()) & set(old.split())])

    return case.replaced(_NAME, other) if case.lang == "en" else None


def thai_name(case: Case) -> str | None:
    return case.swapped_within(THAI_NAMES)


def parties_exchanged(case: Case) -> str | None:
    if case.lang == "th":
        one, other = "นายจ้าง", "ลูกจ้าง"
    else:
        names = list(dict.fromkeys(_NAME.findall(case.sentence)))
        if len(names) != 2 or names[0] in names[1] or names[1] in names[0]:
            return None
        one, other = names
    side_by_side = re.search(
        rf"(?:{one}|{other}),? ?(?:and|or|of|และ|หรือ|กับ)? ?(?:the )?(?:{one}|{other})", case.sentence
    )
    if side_by_side or one not in case.sentence or other not in case.sentence:
        return None
    return re.sub(f"{one}|{other}", lambda match: other if match[0] == one else one, case.sentence)


def clause_appended(case: Case) -> str | None:
    """A clause of another document, with no figure or name to give it away."""
    pattern = (
        r"(?<=, )(?:and|which|but|while) [a-z ]{25,70}(?=[,.])"
        if case.lang == "en"
        else r"(?<= )(?:และ|โดย|ซึ่ง)[ก-ฮะ-์]{25,60}(?= |$)"
    )
    clauses = [clause for other in case.random.sample(case.others, 80) for clause in re.findall(pattern, other)]
    clause = case.pick([clause for clause in clauses if clause not in case.passage])
    if clause is None:
        return None
    return f"{case.sentence.rstrip('.')}, {clause}." if case.lang == "en" else f"{case.sentence} {clause}"
