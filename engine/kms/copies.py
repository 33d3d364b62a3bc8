"""What is kept of each cited source: snapshots that never change, and one readable copy under `sources/`."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from urllib.parse import unquote

from ..evidence.chain import LOCAL_SCHEME, Claim, Source
from ..evidence.markup import escape
from .copytext import as_markdown, as_text
from .front import FrontMatter, entry_for
from .journal import Files
from .names import folded, slugify, unused
from .page import line_ending
from .records import CopyRecord, Excerpt, Reading, StoredClaim, digest, load, save
from .registry import Registry
from .syntax import wording

_RECORDS = ".research/copies"
_EARLIER = "## Cited from earlier versions"


@dataclass(frozen=True)
class Damage:
    number: int
    url: str
    path: str
    """Relative to the knowledge base."""
    reason: str


class Snapshots:
    """Texts by their hash. They are stored as JSON strings, which git's line-end conversion cannot alter."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._texts: dict[str, str | None] = {}

    def get(self, sha: str) -> str | None:
        """None if it is missing or altered."""
        if sha not in self._texts:
            try:
                text = json.loads(self._files.view(self.path(sha)) or "") if sha.isalnum() else None
            except ValueError:
                text = None
            self._texts[sha] = text if isinstance(text, str) and digest(text) == sha else None
        return self._texts[sha]

    def put(self, sha: str, text: str) -> None:
        if self.get(sha) is None:
            self._files.write(self.path(sha), json.dumps(text, ensure_ascii=False) + "\n")
            self._texts[sha] = text

    def claim(self, stored: StoredClaim) -> Claim:
        """If the snapshot is damaged the passage stands in for it, undated so that it never passes for a fetch."""
        reading = stored.excerpt.reading
        text = self.get(reading.snapshot)
        if text is None:
            return stored.claim(replace(reading, fetched_at="").source(stored.excerpt.text))
        return stored.claim(reading.source(text))

    @staticmethod
    def path(sha: str) -> str:
        return f".research/snapshots/{sha}.json"


class Copies:
    def __init__(self, files: Files, registry: Registry) -> None:
        self._files = files
        self._registry = registry
        self._snapshots = Snapshots(files)
        self._records: dict[int, CopyRecord] = {}
        self._added: dict[int, list[Excerpt]] = {}

    def keep(self, claim: Claim) -> StoredClaim:
        """Give the claim's source its number, and hold on to the text that the claim rests on."""
        source, passage = claim.source, claim.passage
        if source.private:
            source = replace(source, text=passage.text)
            passage = replace(passage, start=0, end=len(passage.text))
        self._snapshots.put(source.sha, source.text)
        reading = Reading(
            source.url, source.title, source.sha, source.fetched_at, source.published, source.tier, source.site
        )
        excerpt = Excerpt(passage.text, passage.heading, passage.start, passage.end, passage.line, reading)
        number = self._registry.number(source.url, source.title)
        self._add(number, excerpt)
        return StoredClaim(claim.text, claim.quote, number, excerpt, claim.entities, claim.confidence)

    def cited_from_other_text(self, source: Source) -> int | None:
        """The source's number, if it has one and was ever cited from another text than this."""
        number = self._registry.find(source.url)
        excerpts = self._record(number).excerpts if number else ()
        return number if any(excerpt.reading.snapshot != source.sha for excerpt in excerpts) else None

    def file(self, number: int) -> str:
        return self._record(number).file

    def address(self, number: int) -> tuple[str, str] | None:
        """The address and title that the number stands for."""
        return self._registry.entry(number)

    def narrow(self, number: int, excerpts: Iterable[Excerpt]) -> None:
        """Make a copy of ours hold only what is still cited, which may be nothing."""
        record = self._record(number)
        text = self._files.view(f"sources/{record.file}")
        if not record.imported and (text is None or digest(text) == record.sha):
            record.newest, record.excerpts = None, []
            self._added[number] = []
            for excerpt in excerpts:
                self._add(number, excerpt)

    def save(self) -> None:
        for number, added in self._added.items():
            record = self._records[number]
            path = f"sources/{record.file}"
            found = self._files.view(path)
            intact = found is not None and digest(found) == record.sha
            text = self._render(number, record) if found is None or (intact and not record.imported) else None
            if text is not None:
                record.imported, record.sha = False, digest(text) if text else ""
                if text != found:
                    self._files.write(path, text or None)
            elif found is not None:
                self._append(path, added)
                # An altered copy keeps its old hash, so that the audit goes on reporting it.
                record.sha = digest(self._files.view(path) or "") if intact else record.sha
            save(self._files, f"{_RECORDS}/{number}.json", record)
        self._registry.save()

    def source(self, number: int) -> Source | None:
        """The copy as it is on disk. Its text is empty if the file is gone."""
        record = self._record(number)
        text = self._files.view(f"sources/{record.file}")
        front = FrontMatter(text or "")
        url, title = self._registry.entry(number) or (front.text("url"), front.text("title"))
        if not url:
            return None
        body = front.body.strip("\n") if record.imported else as_text(front.body)
        if record.newest:
            return record.newest.source(body)
        return Source(url, title, body, fetched_at=front.text("fetched_at"))

    def damaged(self, cited: Iterable[int]) -> list[Damage]:
        recorded = (path.stem for path in (self._files.root / _RECORDS).glob("*.json"))
        found = []
        for number in sorted({*cited, *(int(stem) for stem in recorded if stem.isdecimal())}):
            # A fresh view of the disk each time, so that an audit does not hold every source in memory.
            files = Files(self._files.root)
            record = self._record(number)
            url = (self._registry.entry(number) or ("",))[0]
            path = f"sources/{record.file}"
            text = files.view(path)
            if text is None and (record.sha or self._registry.linked_file(number)):
                found.append(Damage(number, url, path, "the copy is missing"))
            elif text is not None and record.sha and digest(text) != record.sha:
                found.append(Damage(number, url, path, "the copy has been altered"))
            for sha in dict.fromkeys(excerpt.reading.snapshot for excerpt in record.excerpts):
                if Snapshots(files).get(sha) is None:
                    found.append(Damage(number, url, Snapshots.path(sha), "the snapshot is missing or altered"))
        return found

    def _add(self, number: int, excerpt: Excerpt) -> None:
        record = self._record(number)
        reading, newest = excerpt.reading, record.newest
        seen = any(kept.reading.snapshot == reading.snapshot for kept in record.excerpts)
        added = self._added.setdefault(number, [])
        if not any((kept.text, kept.reading.snapshot) == (excerpt.text, reading.snapshot) for kept in record.excerpts):
            record.excerpts.append(excerpt)
            added.append(excerpt)
        if newest is None or (
            reading.snapshot != newest.snapshot
            and (reading.fetched_at > newest.fetched_at or (reading.fetched_at == newest.fetched_at and not seen))
        ):
            record.newest = reading

    def _record(self, number: int) -> CopyRecord:
        if number not in self._records:
            record = load(self._files, f"{_RECORDS}/{number}.json", CopyRecord)
            # The name of a copy that an undo removed may have gone to another source since.
            if record is None or (not record.sha and self._is_anothers(record.file, number)):
                record = self._adopt(number)
            elif not record.sha:
                self._taken.add(folded(record.file))
            self._records[number] = record
        return self._records[number]

    def _adopt(self, number: int) -> CopyRecord:
        """The copy that another program made, or else a free name for ours."""
        file = self._registry.linked_file(number)
        if not file:
            url = (self._registry.entry(number) or ("",))[0]
            stem = slugify(unquote(re.sub(r"^https?://(?:www\.)?", "", url)))
            file = f"{unused(stem, lambda name: self._is_anothers(f'{name}.md', number))}.md"
        self._taken.add(folded(file))
        text = Files(self._files.root).view(f"sources/{file}")
        return CopyRecord(file) if text is None else CopyRecord(file, digest(text), imported=True)

    def _is_anothers(self, file: str, number: int) -> bool:
        if folded(file) not in self._taken:
            return False
        return FrontMatter(self._files.view(f"sources/{file}") or "").text("citation_index") != str(number)

    @cached_property
    def _taken(self) -> set[str]:
        folder = self._files.root / "sources"
        return {folded(path.name) for path in folder.iterdir()} if folder.is_dir() else set()

    def _render(self, number: int, record: CopyRecord) -> str | None:
        """'' if nothing is cited, and None if the snapshot is damaged."""
        newest = record.newest
        if newest is None:
            return ""
        text = "" if newest.private else self._snapshots.get(newest.snapshot)
        if text is None:
            return None
        front = {"type": "source", "title": newest.title, "url": newest.url, "citation_index": number}
        front |= {"fetched_at": newest.fetched_at} | ({"private": True} if newest.private else {})
        parts = ["\n".join(["---", *(entry_for(key, value) for key, value in front.items()), "---"])]
        others = _excerpts(
            _absent([kept for kept in record.excerpts if kept.reading.snapshot != newest.snapshot], text)
        )
        if newest.private:
            parts += [f"# {escape(newest.title)}", *_excerpts(_absent(record.excerpts, ""))]
        else:
            parts += [as_markdown(text), *([_EARLIER, *others] if others else [])]
        return "\n\n".join(parts) + "\n"

    def _append(self, path: str, excerpts: list[Excerpt]) -> None:
        """A copy that is not as we wrote it is never rewritten: it gains the cited passages that it lacks."""
        parts = _excerpts(_absent(excerpts, as_text(self._files.view(path) or "")))
        if parts:
            text = self._files.read(path) or ""
            self._files.write(
                path, text + "\n\n".join(["", *parts]).replace("\n", line_ending(text)) + line_ending(text)
            )


def local_path(url: str) -> str:
    return url.removeprefix(LOCAL_SCHEME)


def day_read(reading: Reading) -> str:
    return reading.fetched_at[:10] or date.today().isoformat()


def _absent(excerpts: list[Excerpt], text: str) -> list[Excerpt]:
    whole = wording(text) + "." if excerpts else ""
    distinct = {excerpt.text: excerpt for excerpt in excerpts}.values()
    return [excerpt for excerpt in distinct if any(wording(line) not in whole for line in excerpt.text.split("\n"))]


def _excerpts(excerpts: list[Excerpt]) -> list[str]:
    parts = []
    for excerpt in sorted(excerpts, key=lambda excerpt: excerpt.line):
        reading = excerpt.reading
        place = f"{local_path(reading.url)}:{excerpt.line}" if reading.private else ""
        label = " · ".join(filter(None, (place, excerpt.heading, f"as read {day_read(reading)}")))
        parts += [f"### {escape(label)}", as_markdown(excerpt.text)]
    return parts
