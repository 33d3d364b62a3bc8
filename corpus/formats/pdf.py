"""PDF to text."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from ..errors import CitewellError
from .thai_glyphs import repaired

MAX_BYTES = 200_000_000
MAX_PAGES = 5_000
MAX_CHARACTERS = 30_000_000
_FEWEST_LETTERS_A_PAGE = 5
"""A scan often carries a stamp or a page number as text, and nothing else."""
_LETTER = re.compile(r"[^\W\d_]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
# TeX's bitmap fonts name no characters, so their ligatures, quote marks and dashes arrive as codes of its T1 encoding.
_TEX_CODES = {"\x10": "“", "\x11": "”", "\x15": "–", "\x16": "—"} | dict(
    zip("\x1b\x1c\x1d\x1e\x1f", ("ff", "fi", "fl", "ffi", "ffl"), strict=True)
)
_TEX_CODE = re.compile(
    r"[\x1b-\x1f](?:(?=[a-z])|(?<=[a-z].))|\x10(?=[A-Za-z]{2})|\x11(?<=[a-z]{2}.)|[\x15\x16](?<=\w.)(?=\w)"
)


class UnusablePdf(CitewellError):
    """The message is the reason."""


def pdf_text(data: bytes) -> str:
    """Pages are separated by a form feed. Raises `UnusablePdf`."""
    return joined(pdf_pages(data))


def pdf_pages(data: bytes) -> Iterator[str]:
    """A page at a time, so that a caller can stop between them."""
    from pypdf import PdfReader, errors

    if len(data) > MAX_BYTES:
        raise UnusablePdf(f"the PDF is larger than {MAX_BYTES // 1_000_000} MB; split it")
    # On a malformed file pypdf lets the built-in errors through as well as its own.
    damage = (errors.PyPdfError, ArithmeticError, AssertionError, AttributeError, LookupError, RuntimeError)
    try:
        pages = PdfReader(io.BytesIO(data)).pages
        if len(pages) > MAX_PAGES:
            raise UnusablePdf(f"the PDF has more than {MAX_PAGES:,} pages; split it")
        characters = 0
        for page in pages:
            text = page.extract_text()
            characters += len(text)
            if characters > MAX_CHARACTERS:
                raise UnusablePdf(f"the PDF holds more than {MAX_CHARACTERS:,} characters; split it")
            yield _tidy(text)
    except (errors.FileNotDecryptedError, errors.DependencyError) as error:
        raise UnusablePdf("the PDF is encrypted; save a copy without the password") from error
    except (*damage, TypeError, ValueError) as error:
        raise UnusablePdf(f"the PDF is damaged ({str(error)[:100]})") from error


def joined(pages: Iterable[str]) -> str:
    text = "\f".join(pages)
    fewest = _FEWEST_LETTERS_A_PAGE * (text.count("\f") + 1)
    if len(list(islice(_LETTER.finditer(text), fewest))) < fewest:
        raise UnusablePdf("the PDF has no text, only images; it needs OCR")
    return text


def _tidy(text: str) -> str:
    text = _TEX_CODE.sub(lambda code: _TEX_CODES[code[0]], text)
    lines = _CONTROL.sub("", text).translate(_LIGATURES).split("\n")
    return "\n".join(repaired(" ".join(line.split())) for line in lines).strip("\n") + "\n"
