"""A download to a title, a text and a date."""

import re
from dataclasses import dataclass
from datetime import date

import anyio
from anyio.to_thread import run_sync
from w3lib.encoding import html_to_unicode

from ...corpus.formats.html_tree import clear_unseen, one_line, parse, printable
from ...corpus.formats.pdf import joined, pdf_pages
from .content import main_text
from .errors import Failure
from .fetch import Download
from .labels import Labels, dateline, opening_title

MAX_TAGS = 400_000
PDF_SECONDS = 60
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1a\ufffd]")


@dataclass(frozen=True)
class Page:
    title: str
    text: str
    published: date | None
    site: str = ""


async def page_of(download: Download, threads: anyio.CapacityLimiter) -> Page:
    """Works in a thread, and gives way at once to a cancel."""
    if download.is_pdf:
        return _unmarked(await _pdf_text(download.body, threads))
    return await run_sync(_page_of_text, download, abandon_on_cancel=True, limiter=threads)


async def _pdf_text(data: bytes, threads: anyio.CapacityLimiter) -> str:
    pages, texts = pdf_pages(data), []
    with anyio.move_on_after(PDF_SECONDS):
        while (text := await run_sync(next, pages, None, abandon_on_cancel=True, limiter=threads)) is not None:
            texts.append(text)
        return joined(texts)
    raise Failure(f"the PDF was not read within {PDF_SECONDS} s")


def _page_of_text(download: Download) -> Page:
    _, text = html_to_unicode(download.content_type, download.body)
    if not text.strip():
        raise Failure("it is empty")
    if len(_NOT_TEXT.findall(text[:20_000])) > max(3, len(text[:20_000]) // 25):
        raise Failure("it is not text, or not in the character set it declares")
    if not download.is_html:
        return _unmarked(printable(text).replace("\r\n", "\n"))
    if text.count("<") > MAX_TAGS:
        raise Failure(f"it has more than {MAX_TAGS:,} tags")
    root = parse(text)
    labels = Labels.of(root, download.url)
    clear_unseen(root)
    content = main_text(root)
    title, text = labels.titled(content.text, content.surroundings)
    return Page(title, text, labels.published(content.opening), labels.site)


def _unmarked(text: str) -> Page:
    lines = [line for line in map(one_line, text[:3000].splitlines()) if line]
    return Page(opening_title(lines), text, dateline(lines))
