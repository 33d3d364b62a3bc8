"""Word documents to text, tables included."""

import io
import zipfile
import zlib
from xml.parsers.expat import ExpatError

from ..errors import CitewellError
from .html import html_text

MAX_MARKUP_BYTES = 100_000_000
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


class UnusableDocx(CitewellError):
    """The message is the reason."""


def docx_text(data: bytes) -> str:
    """Laid out as HTML is. Deleted and struck-out text is left out. Raises `UnusableDocx`."""
    import mammoth

    if data.startswith(_COMPOUND_FILE):
        raise UnusableDocx("the document is encrypted or in the old .doc format; save it as .docx with no password")
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels"))) > MAX_MARKUP_BYTES:
            raise UnusableDocx(f"the document unpacks to more than {MAX_MARKUP_BYTES // 1_000_000} MB; split it")
        page = mammoth.convert_to_html(io.BytesIO(data), convert_image=lambda _: [], include_embedded_style_map=False)
    except (zipfile.BadZipFile, zlib.error, ExpatError, OSError, LookupError, ValueError, RuntimeError) as error:
        raise UnusableDocx(f"the document is damaged ({str(error)[:100]})") from error
    return html_text(page.value)
