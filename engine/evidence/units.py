"""The units and bounds that stand beside a figure."""

import re
from fractions import Fraction

from .spelling import any_of, table

_AFTER = table("""
percent: %, percent, per cent, percentage points, เปอร์เซ็นต์, เปอร์เซนต์
times: times, fold, เท่า, ครั้ง
millisecond: ms, millisecond, milliseconds, มิลลิวินาที
second: second, seconds, sec, วินาที
minute: minute, minutes, min, นาที
hour: hour, hours, hrs, ชั่วโมง, ชม.
day: day, days, working days, business days, calendar days, consecutive days, วัน, วันทำการ, วันทำงาน
week: week, weeks, สัปดาห์, อาทิตย์
month: month, months, เดือน
year: year, years, ปี, ขวบ
decade: decade, decades, ทศวรรษ
century: century, centuries, ศตวรรษ
baht: baht, thb, บาท
satang: satang, สตางค์
dollar: dollar, dollars, us dollars, usd, ดอลลาร์, ดอลล่าร์, เหรียญสหรัฐ
euro: euro, euros, eur, ยูโร
pound: pound, pounds, gbp, lb, lbs, ปอนด์
yen: yen, เยน
yuan: yuan, หยวน
person: people, person, persons, คน, ราย
millimetre: mm, millimetre, millimetres, millimeter, millimeters, มิลลิเมตร, มม.
centimetre: cm, centimetre, centimetres, centimeter, centimeters, เซนติเมตร, ซม.
metre: m, metre, metres, meter, meters, เมตร
kilometre: km, kilometre, kilometres, kilometer, kilometers, กิโลเมตร, กม.
inch: inch, inches, in), นิ้ว
foot: ft, foot, feet, ฟุต
yard: yard, yards, หลา
mile: mi, mile, miles, mph, ไมล์
square metre: m2, square metres, square meters, ตารางเมตร
square kilometre: km2, sq km, square kilometres, square kilometers, ตารางกิโลเมตร, ตร.กม.
square mile: sq mi, square mile, square miles, ตารางไมล์
acre: acre, acres, เอเคอร์
hectare: hectare, hectares, ha, เฮกตาร์
rai: rai, ไร่
milligram: mg, milligram, milligrams, มิลลิกรัม
gram: gram, grams, กรัม
kilogram: kg, kilogram, kilograms, กิโลกรัม, กก.
ton: ton, tons, tonne, tonnes, ตัน
gigaton: gigatons, gigatonnes, กิกะตัน
litre: litre, litres, liter, liters, ลิตร
celsius: °c, ° c, degrees celsius, องศาเซลเซียส
fahrenheit: °f, ° f, degrees fahrenheit, องศาฟาเรนไฮต์
bit: bit, bits, บิต
byte: byte, bytes, ไบต์
kilobyte: kb, kib, kilobyte, kilobytes, kibibytes, กิโลไบต์
megabyte: mb, mib, megabyte, megabytes, mebibytes, เมกะไบต์
gigabyte: gb, gib, gigabyte, gigabytes, gibibytes, กิกะไบต์
terabyte: tb, tib, terabyte, terabytes, เทราไบต์
page: page, pages
kilowatt: kw, kilowatt, kilowatts, กิโลวัตต์
megawatt: mw, megawatt, megawatts, เมกะวัตต์
""")
_BEFORE = table("""
percent: ร้อยละ
dollar: $, us$, usd
euro: €, eur
pound: £, gbp
baht: ฿, thb
century: ศตวรรษที่, คริสต์ศตวรรษที่
section: section, sections, §, article, articles, มาตรา
paragraph: paragraph, วรรค
""")
_PERIODS = table("""
second: per second, a second, ต่อวินาที, วินาทีละ
minute: per minute, a minute, ต่อนาที, นาทีละ
hour: per hour, an hour, each hour, hourly, ต่อชั่วโมง, ชั่วโมงละ
day: per day, a day, each day, daily, /day, ต่อวัน, /วัน, วันละ, วันหนึ่ง
week: per week, a week, each week, weekly, ต่อสัปดาห์, สัปดาห์ละ, สัปดาห์หนึ่ง
month: per month, a month, each month, monthly, /month, ต่อเดือน, /เดือน, เดือนละ, เดือนหนึ่ง
year: per year, a year, each year, per annum, annually, /year, ต่อปี, /ปี, ปีละ, ปีหนึ่ง
""")
_BOUNDS_BEFORE = table("""
at least: at least, no less than, not less than, no fewer than, not fewer than, minimum of, minimum, minimum is, >=, ≥,
  ไม่น้อยกว่า, อย่างน้อย, ไม่ต่ำกว่า, ขั้นต่ำ, อย่างต่ำ, ต่ำสุด, อย่างน้อยที่สุด
more than: more than, over, above, greater than, larger than, longer than, higher than, older than, exceed, exceeds,
  exceeding, exceeded, in excess of, upwards of, beyond, >, มากกว่า, เกิน, เกินกว่า, กว่า, สูงกว่า
at most: at most, up to, no more than, not more than, not exceed, not exceeding, no longer than, no larger than,
  no higher than, not higher than, not greater than,
  no greater than, maximum of, maximum, maximum is, limited to, capped at, limit of, <=, ≤, ไม่เกิน, ไม่เกินกว่า, มิเกิน,
  ไม่มากกว่า, อย่างมาก, สูงสุด, ไม่สูงกว่า, ไม่ให้เกิน, มิให้เกิน
less than: less than, fewer than, under, below, smaller than, shorter than, lower than, younger than, <, น้อยกว่า,
  ต่ำกว่า, ไม่ถึง, ไม่ครบ
within: within, no later than, not later than, as many as, as much as, as long as, as high as,
  ภายใน, ไม่ช้ากว่า, สูงถึง, มากถึง, นานถึง, ได้ถึง
from: ตั้งแต่, ครบ, พ้น, พ้นกำหนด
nearly: nearly, almost, เกือบ
about: about, around, approximately, roughly, some, estimated, ~, ประมาณ, ราว, ราวๆ
""")
_BOUNDS_AFTER = table("""
at least: or more, or above, or over, or older, or higher, or longer, or greater, or later, and above, and over,
  and later, or newer, and newer, onward, onwards,
  ขึ้นไป, หรือมากกว่า, เป็นอย่างน้อย, เป็นอย่างต่ำ
at most: or less, or fewer, or below, or under, or younger, or lower, or earlier, and earlier, and below, and under,
  at most, ลงมา, หรือน้อยกว่า, เป็นอย่างมาก
""")
_MEASURES = {
    "second": ("second", Fraction(1)),
    "millisecond": ("second", Fraction(1, 1000)),
    "minute": ("second", Fraction(60)),
    "hour": ("second", Fraction(3600)),
    "week": ("day", Fraction(7)),
    "year": ("month", Fraction(12)),
    "decade": ("month", Fraction(120)),
    "kilometre": ("metre", Fraction(1000)),
    "kilogram": ("gram", Fraction(1000)),
    "percent": ("", Fraction(1, 100)),
}


class _Phrases:
    """Finds the phrases of a table right after, or right before, a place in a text."""

    def __init__(self, meanings: dict[str, str], gap_before: str = r"\s?", gap_after: str = r"[\s-]?") -> None:
        self._meanings = {self._key(phrase): meaning for phrase, meaning in meanings.items()}
        self._after = re.compile(rf"{gap_after}({any_of(meanings)})", re.IGNORECASE)
        self._before = re.compile(rf"({any_of(meanings)}){gap_before}\Z", re.IGNORECASE)

    def after(self, text: str, at: int) -> tuple[str, int]:
        """The meaning and where the phrase ends, or `"", at`."""
        match = self._after.match(text, at)
        return (self._meanings.get(self._key(match[1]), ""), match.end()) if match else ("", at)

    def before(self, text: str, at: int, floor: int = 0) -> tuple[str, int]:
        """The meaning and where the phrase starts, or `"", at`."""
        match = self._before.search(text, max(floor, at - 36), at)
        return (self._meanings.get(self._key(match[1]), ""), match.start()) if match else ("", at)

    @staticmethod
    def _key(phrase: str) -> str:
        return re.sub(r"[\s-]", "", phrase.lower())


UNITS_AFTER = _Phrases(_AFTER, gap_after=r"[\s-]?(?!วันที่\s?\d|เท่านั้น|เท่ากับ|รายการ|รายชื่อ|หลาย|เมตริก)")
UNITS_BEFORE = _Phrases(_BEFORE)
PERIODS = _Phrases(_PERIODS, gap_before=r"\s?(?:ต้อง|ได้)?\s?")
_MEASURED = (
    "the age of |age |about |approximately |ค่าจ้างอัตราสุดท้าย|อายุ|อัตรา|ระยะเวลา|กำหนดเวลา|กำหนด|เวลา|จำนวน|ที่|ถึง|คือ|อยู่ที่"
)
BOUNDS_BEFORE = _Phrases(_BOUNDS_BEFORE, gap_before=rf"\s?(?:{_MEASURED}|[ก-๙]{{2,7}}ละ)?\s?")
BOUNDS_AFTER = _Phrases(_BOUNDS_AFTER, gap_after=r"\s?(?:บริบูรณ์|of age |old |[a-z]+s )?")


def in_base_unit(value: Fraction, unit: str) -> tuple[Fraction, str]:
    """Two weeks and fourteen days come out the same. A month is not thirty days."""
    base, factor = _MEASURES.get(unit, (unit, 1))
    return value * factor, base


_ANY_UNIT = re.compile(any_of(_AFTER | _BEFORE), re.IGNORECASE)


def units_in(text: str) -> set[str]:
    """The units that a text mentions, with or without a figure."""
    return {(_AFTER | _BEFORE).get(unit.lower(), "") for unit in _ANY_UNIT.findall(text)}
