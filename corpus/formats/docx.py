"""Word documents to text, with their tables and automatic numbers."""

import io
import zipfile
import zlib
from xml.parsers.expat import ExpatError

from lxml import etree

from ..errors import CitewellError
from .docx_numbering import write_numbers
from .html import html_text

MAX_MARKUP_BYTES = 100_000_000
MAX_TAGS = 1_000_000
"""Each takes several hundred bytes of memory while the document is read."""
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_BODY, _NUMBERING, _STYLES = "word/document.xml", "word/numbering.xml", "word/styles.xml"
_DAMAGE = (zipfile.BadZipFile, zlib.error, ExpatError, etree.LxmlError, EOFError, OSError)


class UnusableDocx(CitewellError):
    """The message is the reason."""


def docx_text(data: bytes) -> str:
    """Laid out as HTML is. Deleted and struck-out text is left out. Raises `UnusableDocx`."""
    import mammoth

    if data.startswith(_COMPOUND_FILE):
        raise UnusableDocx("the document is encrypted or in the old .doc format; save it as .docx with no password")
    try:
        package = _packed(_numbered(_markup(data)))
        page = mammoth.convert_to_html(package, convert_image=lambda _: [], include_embedded_style_map=False)
    # On a malformed file mammoth lets the built-in errors through.
    except (*_DAMAGE, AttributeError, LookupError, RuntimeError, TypeError, ValueError) as error:
        raise UnusableDocx(f"the document is damaged ({str(error)[:100]})") from error
    return html_text(page.value)


def _markup(data: bytes) -> dict[str, bytes]:
    """The XML parts by name. Nothing else is unpacked, and no part beyond the size that it declares."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    wanted = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
    if sum(part.file_size for part in wanted) > MAX_MARKUP_BYTES:
        raise UnusableDocx(f"the document unpacks to more than {MAX_MARKUP_BYTES // 1_000_000} MB; split it")
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in wanted):
        raise zipfile.BadZipFile("it is not compressed as Word does it")
    parts = {part.filename: archive.open(part).read(part.file_size) for part in wanted}
    if sum(part.count(b"<") - part.count(b"</") for part in parts.values()) > MAX_TAGS:
        raise UnusableDocx(f"the document has more than {MAX_TAGS:,} XML elements; split it")
    return parts


def _numbered(parts: dict[str, bytes]) -> dict[str, bytes]:
    if _BODY not in parts:
        return parts
    # This parser also refuses a text of over 10 MB in one piece, which would take mammoth minutes.
    parser = etree.XMLParser(resolve_entities=False)
    body, numbering, styles = (
        etree.fromstring(parts.get(name, b"<none/>"), parser) for name in (_BODY, _NUMBERING, _STYLES)
    )
    write_numbers(body, numbering, styles)
    return parts | {_BODY: etree.tostring(body, encoding="utf-8")}


def _packed(parts: dict[str, bytes]) -> io.BytesIO:
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return package
