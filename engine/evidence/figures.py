"""The figures and dates in a text, by value."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction

from .dates import BUDDHIST_ERA, When, common_era, mentions
from .numerals import Numeral, numerals
from .spelling import regular
from .units import BOUNDS_AFTER, BOUNDS_BEFORE, PERIODS, UNITS_AFTER, UNITS_BEFORE, in_base_unit

_AND_A_HALF = re.compile(r"\s?ครึ่ง|[\s-]and[\s-](?:a|one)[\s-]half")
_OUT_OF = re.compile(r"\s?ใน\s?")
_RANGE = re.compile(r"\s?(?:-|to|and|or|ถึง|หรือ|และ)\s?")
_ITEM_NUMBER = re.compile(r"\(\d{1,2}(?:/\d)?\)|\[\d{1,3}\]|^\d{1,2}[.)](?=\s)", re.MULTILINE)
_REFERENCES = ("section", "paragraph")


@dataclass(frozen=True)
class Figure:
    value: Fraction | When | str
    unit: str = ""
    bound: str = ""
    """`at least`, `more than`, `at most`, `less than`, or one of the weaker `within`, `from`, `nearly` and `about`."""
    per: str = ""
    loose: bool = False
    """It may be no figure at all: "one of them", or the number of a list item."""
    start: int = field(default=0, compare=False)
    end: int = field(default=0, compare=False)
    """Offsets into the `regular` text, taking in the unit and the bound."""
    text: str = field(default="", compare=False)

    def has_value_of(self, other: "Figure") -> bool:
        """Whether this states the value of `other`, whatever their units. A date states its year."""
        ours, theirs = self.value, other.value
        if isinstance(ours, When) and isinstance(theirs, When):
            return ours.covers(theirs)
        if isinstance(ours, When):
            return not other.unit and theirs in (ours.year, ours.year + BUDDHIST_ERA)
        if isinstance(theirs, When):
            return not (theirs.month or theirs.day) and ours in (theirs.year, theirs.year + BUDDHIST_ERA)
        return ours == theirs or self.converts_to(other)

    def converts_to(self, other: "Figure") -> bool:
        if not (isinstance(self.value, Fraction) and isinstance(other.value, Fraction)):
            return False
        return in_base_unit(self.value, self.unit) == in_base_unit(other.value, other.unit)


def figures(text: str) -> list[Figure]:
    """Every figure and date, in order."""
    text = regular(text)
    found = []
    rest = text
    for start, end, when in mentions(text):
        found.append(Figure(when, start=start, end=end))
        rest = rest[:start] + "\n" * (end - start) + rest[end:]
    items = {match.end() - 1 for match in _ITEM_NUMBER.finditer(rest)}
    done = 0
    for numeral in _with_fractions(rest):
        if numeral.start >= done:
            figure = _measured(rest, numeral, done)
            found.append(replace(figure, loose=True) if numeral.end in items else figure)
            done = figure.end
    found.sort(key=lambda figure: figure.start)
    for index in reversed(range(1, len(found))):
        first, second = found[index - 1 : index + 1]
        if _RANGE.fullmatch(text, first.end, second.start):
            found[index - 1 : index + 1] = _range(text, first, second)
    return [replace(figure, text=text[figure.start : figure.end].strip()) for figure in found]


def _with_fractions(text: str) -> list[Numeral]:
    """Read สองในสาม as one number."""
    found: list[Numeral] = []
    for numeral in numerals(text):
        last = found[-1] if found else None
        if (
            last
            and _OUT_OF.fullmatch(text, last.end, numeral.start)
            and isinstance(last.value, Fraction)
            and isinstance(numeral.value, Fraction)
            and last.value < numeral.value <= 10
        ):
            found[-1] = Numeral(last.start, numeral.end, last.value / numeral.value)
        else:
            found.append(numeral)
    return found


def _measured(text: str, numeral: Numeral, floor: int) -> Figure:
    """The number with the unit, period and bound around it, reaching back no further than `floor`."""
    start, end, value, everyday = numeral
    spelled = text[start:end]
    unit, start = UNITS_BEFORE.before(text, start, floor)
    if unit in _REFERENCES:
        return Figure(value, unit, start=start, end=end)
    value, end = _and_a_half(text, value, end)
    named, stop = UNITS_AFTER.after(text, end)
    if named and unit in ("", named):
        unit = named
        value, end = _and_a_half(text, value, stop)
    if spelled.lower() in ("twice", "thrice"):
        unit = "times"
    if not unit and re.fullmatch(r"(1\d|2[0-6])\d\d('?s)?", spelled):
        year = When(common_era(int(spelled[:4])))
        if BOUNDS_BEFORE.before(text, start, floor)[0] not in ("at least", "more than", "at most", "less than"):
            return Figure(year, start=start, end=end)
    if not unit and text[max(0, start - 2) : start] in (" -", "(-"):
        value, start = (
            (-value, start - 1) if isinstance(value, Fraction) and text[floor:start] != " -" else (value, start)
        )
    per, end = PERIODS.after(text, end)
    if not per:
        per, start = PERIODS.before(text, start, floor)
    bound, start = BOUNDS_BEFORE.before(text, start, floor)
    if not per:
        per, start = PERIODS.before(text, start, floor)
    trailing, end = BOUNDS_AFTER.after(text, end)
    loose = everyday and (not unit or spelled.lower() in ("first", "second"))
    return Figure(value, unit, trailing or bound, per, loose, start, end)


def _and_a_half(text: str, value: Fraction | str, at: int) -> tuple[Fraction | str, int]:
    half = _AND_A_HALF.match(text, at)
    return (value + Fraction(1, 2), half.end()) if half and isinstance(value, Fraction) else (value, at)


def _range(text: str, first: Figure, second: Figure) -> tuple[Figure, Figure]:
    """Share what the two ends state once: "30 to 60 days", "1-5 May", "1914-18"."""
    low, high = first.value, second.value
    if isinstance(high, When):
        if isinstance(low, When) and low.month:
            first = replace(first, value=low._replace(year=low.year or high.year))
        elif isinstance(low, Fraction) and high.day and low < high.day and not first.unit:
            first = replace(first, value=high._replace(day=int(low)), bound="")
    elif isinstance(low, When):
        if not low.month and not second.unit and re.fullmatch(r"-\d\d", text[first.end : second.end]):
            written = int(
                text[first.end - 4 : first.end - 2] + text[second.start : second.end]
                if text[first.end - 4 : first.end].isdigit()
                else 0
            )
            second = replace(second, value=When(common_era(written))) if written else second
    else:
        factor = re.search(r"[\d.]+(?=\s?(?:[mb]illion|ล้าน|พันล้าน))", text[second.start : second.end])
        if factor and isinstance(low, Fraction) and isinstance(high, Fraction) and low < Fraction(factor[0]):
            first = replace(first, value=low * high / Fraction(factor[0]))
        first, second = replace(first, unit=first.unit or second.unit), replace(second, unit=second.unit or first.unit)
    return first, second
