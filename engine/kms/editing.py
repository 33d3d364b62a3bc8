"""What a commit and an undo share: the notes being changed, and everything that must follow them."""

from .catalog import Entry
from .copies import Copies
from .journal import Files
from .listings import Index, index_line, log_edits
from .names import folded, slugify
from .note import Note
from .records import (
    FORMAT_PATH,
    FORMAT_VERSION,
    Format,
    PageRecord,
    check_format,
    digest,
    load,
    page_path,
    record_path,
    save,
)
from .registry import Registry


class Editing:
    def __init__(self, files: Files, entries: dict[str, Entry], change_id: str) -> None:
        check_format(files)
        self.files = files
        self.entries = entries
        self.change_id = change_id
        self.registry = Registry(files, entries.values())
        self.copies = Copies(files, self.registry)
        self.index = Index(files)
        self.edits: list[tuple[str, str]] = []

    def open(self, slug: str) -> Note:
        return Note(slug, self.files, self.copies, self.change_id)

    def slugs(self) -> dict[str, str]:
        """By folded name."""
        return {folded(slug): slug for slug in self.entries}

    def finish(self, note: Note, verb: str, slugs: dict[str, str]) -> None:
        self.entries[note.slug] = entry = note.finish(slugs)
        record = note.page.record
        self.index.put(note.slug, record.index_line, index_line(entry))
        record.index_line = index_line(entry)
        note.save()
        if note.changed:
            self.edits.append((verb, note.slug))

    def fingerprint(self, slug: str) -> str:
        return digest(f"{self.files.view(page_path(slug))}\0{self.files.view(record_path(slug))}")

    def save(self) -> None:
        for slug in self.index.slugs() - self.entries.keys():
            record = load(self.files, record_path(slug), PageRecord) if slug == slugify(slug) else None
            if record:
                self.index.put(slug, record.index_line, "")
        self.index.save()
        self.copies.save()
        log_edits(self.files, self.edits)
        save(self.files, FORMAT_PATH, Format(FORMAT_VERSION))


def history_path(change_id: str) -> str:
    name = change_id if change_id == slugify(change_id) else digest(change_id)[:32]
    return f".research/history/{name}.json"
