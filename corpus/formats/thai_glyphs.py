"""Thai as PDF fonts store it, back to Thai as it is typed."""

import re

# Fonts keep shifted and descenderless forms at U+F700 to U+F71A, in this order.
_SHIFTED_TONES = "\u0e48\u0e49\u0e4a\u0e4b\u0e4c"
_FORMS = f"ฐ\u0e34\u0e35\u0e36\u0e37{_SHIFTED_TONES * 2}ญ\u0e31\u0e4d\u0e47{_SHIFTED_TONES}\u0e38\u0e39\u0e3a"
_LETTERS = dict(enumerate(_FORMS, start=0xF700))
_VOWELS = "\u0e31\u0e34-\u0e3a\u0e47"
_TONES = "\u0e48-\u0e4c"
_SPACE_BEFORE_MARK = re.compile(f"(?<=[ก-๎]) (?=[{_VOWELS}{_TONES}\u0e4d\u0e33])")
_SPLIT_SARA_AM = re.compile(f"\u0e4d([{_TONES}]?) ?[\u0e32\u0e33]")
_TONE_BEFORE_VOWEL = re.compile(f"([{_TONES}])([{_VOWELS}])")
_TONE_AFTER_SARA_AM = re.compile(f"(\u0e33)([{_TONES}])")
_DOUBLED_MARK = re.compile(f"([{_VOWELS}{_TONES}])\\1+")
# Word writes sara am as a blank glyph and sara aa. No syllable starts with sara aa, so the pair is never anything else.
_BLANK_SARA_AM = re.compile(f"(?<=[ก-ฮ{_TONES}]) \u0e32")


def repaired(line: str) -> str:
    """Expects single spaces."""
    line = _SPACE_BEFORE_MARK.sub("", line.translate(_LETTERS))
    line = _SPLIT_SARA_AM.sub("\\1\u0e33", line)
    line = _BLANK_SARA_AM.sub("\u0e33", line)
    line = _TONE_BEFORE_VOWEL.sub(r"\2\1", line)
    line = _TONE_AFTER_SARA_AM.sub(r"\2\1", line)
    return _DOUBLED_MARK.sub(r"\1", line.replace("เเ", "แ"))
