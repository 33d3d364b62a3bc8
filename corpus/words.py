"""Text to words and search terms."""

import re
import unicodedata

import Stemmer
from icu4py.breakers import WordBreaker

_THAI_DIGITS = str.maketrans("๐๑๒๓๔๕๖๗๘๙", "0123456789")
_THAI = re.compile("[ก-๛]")
_stem = Stemmer.Stemmer("english").stemWord


def words(text: str) -> list[str]:
    """Lower-case words in order, with Arabic digits and no punctuation."""
    text = unicodedata.normalize("NFC", text).lower().translate(_THAI_DIGITS)
    return [word for word in WordBreaker(text, "th") if word[0].isalnum()]


def terms(text: str) -> list[str]:
    """What ranking compares: `words`, with English stemmed."""
    return [_stem(word) if word.isascii() else word for word in words(text)]


def language(text: str) -> str:
    """`th` or `en`."""
    return "th" if len(_THAI.findall(text)) * 4 > len(text) else "en"
