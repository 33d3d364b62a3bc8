"""`index.md`, `log.md` and the run logs."""

import re
from datetime import date
from urllib.parse import unquote

from ..evidence.markup import escape
from .catalog import Entry
from .journal import Files
from .names import slugify, unused
from .page import line_ending
from .syntax import link_target

_PAGE_LINK = re.compile(r"\s*[-*+] \[.*?\]\(pages/([^)]+)\.md\)")


def index_line(entry: Entry) -> str:
    return f"- [{escape(entry.slug)}](pages/{link_target(entry.slug)}.md) — {escape(entry.abstract or entry.title)}"


class Index:
    """Only a line that is as we wrote it is ever changed or removed."""

    def __init__(self, files: Files) -> None:
        self._files = files
        text = files.read("index.md") or ""
        self._bom = text[:1] if text.startswith("\ufeff") else ""
        self._eol = line_ending(text)
        self._lines: list[str] = re.findall(r"[^\n]*\n|[^\n]+", text.removeprefix(self._bom))
        self._places: dict[str, list[int]] = {}
        for at, line in enumerate(self._lines):
            if link := _PAGE_LINK.match(line):
                self._places.setdefault(unquote(link[1]), []).append(at)
        self._new: list[str] = []

    def slugs(self) -> set[str]:
        return set(self._places)

    def put(self, slug: str, old: str, new: str) -> None:
        """Swap our `old` line for `new`, or for nothing if that is empty."""
        places = self._places.get(slug, [])
        ours = next((at for at in places if self._lines[at].rstrip("\r\n") == old), None)
        if ours is not None:
            self._lines[ours] = new + self._lines[ours][len(old) :] if new else ""
        elif new and not places:
            self._new.append(new + self._eol)

    def save(self) -> None:
        end = max((places[-1] + 1 for places in self._places.values()), default=len(self._lines))
        while end < len(self._lines) and self._lines[end].startswith((" ", "\t")):
            end += 1
        above, below = "".join(self._lines[:end]), "".join(self._lines[end:])
        if self._new and above and not above.endswith("\n"):
            above += self._eol
        self._files.write("index.md", self._bom + above + "".join(self._new) + below)


def log_edits(files: Files, edits: list[tuple[str, str]]) -> None:
    """Each edit is a verb and a slug."""
    text = files.read("log.md") or ""
    eol = line_ending(text)
    if edits:
        text += eol if text and not text.endswith("\n") else ""
        files.write("log.md", text + "".join(f"## [{date.today()}] {verb} | {slug}{eol}" for verb, slug in edits))


def save_run_log(files: Files, name: str, text: str) -> str:
    def path(slug: str) -> str:
        return f"runs/{date.today()}-{slug}.md"

    free = path(unused(slugify(name), lambda slug: (files.root / path(slug)).exists()))
    files.write(free, text)
    return free
