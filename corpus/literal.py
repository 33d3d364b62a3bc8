"""Finding a query as it was typed: inside longer words, across wrapped lines, in either case and either digits.

Word boundaries cannot narrow such a search, because a fragment of Thai is segmented differently from the text around
it. So a document is also indexed as *blocks*: its characters, less white space, in consecutive groups of four. Wherever
a query occurs, it lines up with those blocks in one of four ways.
"""

import re
from bisect import bisect_right
from itertools import accumulate

BLOCK = 4
PROBE = 19
"""How many characters of a query are looked up. A window's blocks run this far into the next window."""

# Old Thai documents hold Windows quote marks and dashes as C1 control characters.
_ALIKE = (
    *zip("๐๑๒๓๔๕๖๗๘๙", "0123456789", strict=True),
    *((mark, '"') for mark in "“”\x93\x94"),
    *((mark, "'") for mark in "‘’\x91\x92"),
    *((mark, "-") for mark in "–—\x96\x97"),
    *((invisible, " ") for invisible in "\u200b\ufeff"),
    ("ς", "σ"),
)
_ALPHABET = b"abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_="
_SYMBOLS = bytes(_ALPHABET[(byte + byte // 64 * 23) % 64] for byte in range(256))
_SPACE_BETWEEN_WORDS = re.compile(r"(?<=[a-z0-9])\s+(?=[a-z0-9])")


def fold(text: str) -> str:
    """Lower case, with one style of digit, quote mark and dash. Every character keeps its place."""
    if text.isascii():
        return text.lower()
    for variant, usual in _ALIKE:
        if variant in text:
            text = text.replace(variant, usual)
    return text.replace("İ", "i").replace("Σ", "σ").lower()


def symbols(folded: str) -> bytes:
    """One byte for each character but white space. Characters share bytes, so a match must still be checked."""
    return "".join(folded.split()).encode("utf-32-le", "replace")[::4].translate(_SYMBOLS)


def spaced_blocks(run: bytes) -> str:
    """Block `n` starts at `n * (BLOCK + 1)`."""
    run += b"=" * (-len(run) % BLOCK)
    spaced = bytearray(b" " * (len(run) // BLOCK * (BLOCK + 1)))
    for place in range(BLOCK):
        spaced[place :: BLOCK + 1] = run[place::BLOCK]
    return spaced.decode()


class Literal:
    def __init__(self, query: str) -> None:
        self.folded = fold(query).strip()
        self._squeezed = "".join(self.folded.split())
        self._spaced = _essential_spaces(self.folded)

    def find(self, folded: str) -> tuple[int, int] | None:
        """The start and end of the first occurrence. White space counts only between Latin letters or digits."""
        pieces = folded.split()
        squeezed = "".join(pieces)
        at = squeezed.find(self._squeezed) if self._squeezed else -1
        if at < 0:
            return None
        ends = list(accumulate(map(len, pieces)))
        while at >= 0:
            start, end = _unsqueezed(at, folded, ends), _unsqueezed(at + len(self._squeezed) - 1, folded, ends) + 1
            if _essential_spaces(folded[start:end]) == self._spaced:
                return start, end
            at = squeezed.find(self._squeezed, at + 1)
        return None

    def alignments(self, around: str, *, exact: bool) -> list[list[str]]:
        """For each way of lining up, blocks that a window must have; `.` stands for any symbol.

        A long query is probed at `around`, which should be its rarest word.
        """
        start = max(min(self._squeezed.find(around) - PROBE // 3, len(self._squeezed) - PROBE), 0)
        probe = symbols(self._squeezed[start : start + PROBE]).decode()
        ways = []
        for shift in range(BLOCK):
            padded = "." * shift + probe + "." * (-(shift + len(probe)) % BLOCK)
            blocks = [padded[at : at + BLOCK] for at in range(0, len(padded), BLOCK)]
            # A block with wildcards is slow to look up, so the quick way uses one only if there is nothing else.
            whole = [block for block in blocks if "." not in block]
            known = [block for block in blocks if block.count(".") < BLOCK - 1]
            ways.append((known if exact else whole) or [min(blocks, key=lambda block: block.count("."))])
        return ways


def _unsqueezed(place: int, text: str, piece_ends: list[int]) -> int:
    """Where the character at `place` of the text without its white space stands in the text itself."""
    index = bisect_right(piece_ends, place)
    piece_start = len(text) - len(text.split(None, index)[-1])
    return piece_start + place - (piece_ends[index - 1] if index else 0)


def _essential_spaces(folded: str) -> list[str]:
    return ["".join(part.split()) for part in _SPACE_BETWEEN_WORDS.split(folded)]
