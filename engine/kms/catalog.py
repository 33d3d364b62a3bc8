"""What each page is about, cached outside the knowledge base so that thousands of notes cost one `stat` each."""

import json
import logging
import os
import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import get_args
from urllib.parse import unquote

from ...corpus.words import language
from ..evidence.markup import plain
from ..files import write_whole
from .changes import Kind, NoteInfo
from .journal import Files
from .names import folded, name_key
from .page import Page
from .records import PageRecord, load, page_path, record_path
from .statements import abstract, read_statements
from .syntax import citations, links

logger = logging.getLogger(__name__)

_CACHE_VERSION = 1


@dataclass
class Entry:
    slug: str
    title: str
    kind: Kind
    aliases: list[str]
    abstract: str
    lang: str
    private: bool
    updated: str
    query: str
    keys: list[str]
    """The name keys of the title, then of the aliases and the query."""
    links: list[str]
    cites: dict[str, str]
    """Each citation number, and the file that it links to."""
    stamp: str = ""

    def info(self) -> NoteInfo:
        updated = date.fromisoformat(self.updated) if self.updated else None
        aliases = tuple(self.aliases)
        return NoteInfo(
            self.slug, self.title, self.kind, aliases, self.abstract, self.lang, self.private, updated, self.query
        )


def view_page(files: Files, slug: str) -> Page:
    return Page(files.view(page_path(slug)) or "", load(files, record_path(slug), PageRecord) or PageRecord())


def describe(slug: str, page: Page) -> Entry:
    front = page.front
    heading = next((plain(chunk.content) for chunk in page.chunks if chunk.level == 1), "")
    title = front.text("title") or heading or slug
    aliases = front.items("aliases")
    query = front.text("query")
    summary = abstract(read_statements(page))
    prose = [chunk.text for chunk in page.chunks if chunk.shape not in ("code", "source")]
    local = any(claim.excerpt.reading.private for claim in page.record.claims.values())
    updated = front.day("updated") or front.day("created")
    kind: Kind = next((kind for kind in get_args(Kind) if kind == front.text("kind").lower()), "concept")
    return Entry(
        slug=slug,
        title=title,
        kind=kind,
        aliases=aliases,
        abstract=summary,
        lang=front.text("lang") or language(f"{title} {summary}"),
        private=local or front.text("private").lower() in ("true", "yes", "on"),
        updated=updated.isoformat() if updated else "",
        query=query,
        keys=[name_key(name) for name in (title, *aliases, query) if name],
        links=list(dict.fromkeys(folded(link) for text in prose for link in links(text))),
        cites={
            str(int(cited["number"])): unquote(cited["target"]).removeprefix("../sources/")
            for text in prose
            for cited in citations(text)
            if cited["target"].startswith("../sources/")
        },
    )


def best_match(entries: Iterable[Entry], names: list[str], slug: str) -> Entry | None:
    """The note that one of `names` names. Titles count for more than aliases, and the slug settles a tie."""
    keys = [name_key(name) for name in names if name.strip()]
    wanted = set(keys)
    return max(
        (entry for entry in entries if not wanted.isdisjoint(entry.keys)),
        key=lambda entry: ((keys[0] in entry.keys) + (entry.keys[0] in wanted), entry.slug == slug),
        default=None,
    )


class Catalog:
    def __init__(self, root: Path, cache: Path) -> None:
        self._root = root
        self._cache = cache
        self._known: dict[str, Entry] | None = None

    def entries(self) -> dict[str, Entry]:
        """By slug, in order, true of the pages as they are now."""
        known = self._load() if self._known is None else self._known
        entries = {}
        for slug, stamp in sorted(self._stamps().items()):
            entry = known.get(slug)
            if not entry or not stamp or entry.stamp != stamp:
                entry = describe(slug, view_page(Files(self._root), slug))
                entry.stamp = stamp
            entries[slug] = entry
        if entries != known:
            self._save(entries)
        self._known = entries
        return dict(entries)

    def has_listed(self, slug: str) -> bool:
        return slug in (self._known or ())

    def _stamps(self) -> dict[str, str]:
        folder = self._root / "pages"
        if not folder.is_dir():
            return {}
        now = time.time_ns()
        with os.scandir(folder) as found:
            return {
                page.name[:-3]: _stamp(page.stat(), now)
                for page in found
                if page.name.endswith(".md") and not page.name.startswith(".") and page.is_file()
            }

    def _load(self) -> dict[str, Entry]:
        try:
            version, rows = json.loads(self._cache.read_bytes())
            return {row[0]: Entry(*row) for row in rows} if version == _CACHE_VERSION else {}
        except (OSError, ValueError, TypeError):
            return {}

    def _save(self, entries: dict[str, Entry]) -> None:
        rows = [list(vars(entry).values()) for entry in entries.values()]
        try:
            write_whole(self._cache, json.dumps([_CACHE_VERSION, rows], ensure_ascii=False), private=True)
        except OSError as error:
            logger.warning("The list of notes was not cached: %s", error)


def _stamp(stat: os.stat_result, now_ns: int) -> str:
    """Empty for a file so fresh that the file system's clock would not show another edit."""
    tick_ns = 20_000_000 if stat.st_mtime_ns % 10**9 else 2 * 10**9
    return "" if abs(now_ns - stat.st_mtime_ns) < tick_ns else f"{stat.st_mtime_ns} {stat.st_ctime_ns} {stat.st_size}"
