"""Taking one change back out, and leaving what people and later runs have added since."""

from dataclasses import replace

from .catalog import describe, view_page
from .editing import Editing, history_path
from .errors import KmsError
from .front import same_value
from .names import folded
from .note import Note
from .page import Page
from .records import History, OwnLine, PageRecord, PageStep, load, page_path, parse, record_path, save
from .syntax import compose, links, relinked


class Undo:
    def __init__(self, editing: Editing) -> None:
        self._editing = editing
        self._files = editing.files
        self._id = editing.change_id
        self._warnings: list[str] = []

    def run(self) -> list[str]:
        editing = self._editing
        history = load(self._files, history_path(self._id), History)
        if history is None:
            raise KmsError(f"{self._id} wrote nothing to {self._files.root.name}, so there is nothing to undo.")
        if history.undone:
            raise KmsError(f"{self._id} has been undone already. To get its notes back, run the research again.")
        touched = {slug for steps in history.commits for slug in steps}
        numbers = self._cited_by(touched)
        existed = editing.slugs()
        for steps in reversed(history.commits):
            for slug, step in steps.items():
                if slug in editing.entries:
                    self._revert(slug, step)
        self._unlink(existed.keys() - editing.slugs().keys(), touched)
        self._narrow_copies(numbers | self._cited_by(touched))
        editing.save()
        save(self._files, history_path(self._id), History(undone=True))
        return list(dict.fromkeys(self._warnings))

    def _revert(self, slug: str, step: PageStep) -> None:
        note = self._editing.open(slug)
        record = parse(step.record_before or "{}", PageRecord, history_path(self._id))
        before = Page(step.page_before or "", record)
        writers = {id_ for line in record.lines for sentence in line.sentences for id_ in sentence.by}
        undone = {id_ for id_ in writers if (load(self._files, history_path(id_), History) or History()).undone}
        if self._editing.fingerprint(slug) == step.after and not undone:
            self._put(note, step.page_before, step.record_before)
            return
        if step.removed:
            lines = note.page.own_lines() + note.page.lost
            standing = {each.shown for line in lines for each in line.sentences if each.role == "statement"}
            standing |= {each.shown for line in before.own_lines() for each in line.sentences}
            if not standing.issuperset(step.added):
                self._warnings.append(f"{slug} was left as it is: a later run has rewritten what this one wrote.")
                return
            _restore(note.page, before, set(step.removed))
        _retract(note.page, undone | {self._id})
        if "created" in note.page.record.front and _is_bare(note.page):
            self._put(note, None, None)
            return
        if step.page_before is None:
            self._warnings.append(f"{slug} was kept, with only what a person or a later run added to it.")
        if note.changed:
            self._editing.finish(note, "edited", self._editing.slugs())
        else:
            note.save()

    def _put(self, note: Note, text: str | None, record: str | None) -> None:
        editing, slug = self._editing, note.slug
        self._files.write(page_path(slug), text)
        self._files.write(record_path(slug), record)
        page = view_page(self._files, slug)
        editing.index.put(slug, note.page.record.index_line, "" if text is None else page.record.index_line)
        if text is None:
            del editing.entries[slug]
        else:
            editing.entries[slug] = describe(slug, page)
        if text != note.text_before:
            editing.edits.append(("removed" if text is None else "edited", slug))

    def _unlink(self, gone: set[str], restored: set[str]) -> None:
        """Make plain text of our links to the notes that went. Restored text may link to notes long gone, too."""
        slugs = self._editing.slugs()
        for slug, entry in list(self._editing.entries.items()):
            dead = set(entry.links) - slugs.keys() if slug in restored else gone.intersection(entry.links)
            if not dead:
                continue
            note = self._editing.open(slug)
            for chunk in list(note.page.chunks):
                linked = dead.intersection(map(folded, links(chunk.text)))
                if linked and chunk.own and chunk.own.kind == "label":
                    note.page.remove(chunk)
                elif linked and chunk.own:
                    sentences = [
                        replace(each, text=relinked(each.text, lambda link: slugs.get(folded(link))))
                        for each in chunk.own.sentences
                    ]
                    note.page.rewrite(chunk, compose(chunk.own.kind, sentences, chunk.own.depth))
                elif linked & gone:
                    self._warnings.append(f"{slug} has a hand-written link to {min(linked & gone)}, which is gone.")
            if note.changed:
                self._editing.finish(note, "edited", slugs)

    def _cited_by(self, slugs: set[str]) -> set[str]:
        entries = self._editing.entries
        return {number for slug in slugs & entries.keys() for number in entries[slug].cites}

    def _narrow_copies(self, numbers: set[str]) -> None:
        excerpts = {number: [] for number in numbers}
        for slug, entry in self._editing.entries.items():
            if cited := excerpts.keys() & entry.cites.keys():
                claims = (load(self._files, record_path(slug), PageRecord) or PageRecord()).claims.values()
                for number in cited:
                    if found := [claim.excerpt for claim in claims if claim.number == int(number)]:
                        excerpts[number] += found
                    else:
                        # A person cites it, and may mean any part of it.
                        del excerpts[number]
        for number, kept in excerpts.items():
            self._editing.copies.narrow(int(number), kept)


def _restore(page: Page, before: Page, removed: set[str]) -> None:
    """Put back the lines that the change took out, each after the nearest line above it that is still there."""
    known = {chunk.text for chunk in before.chunks}
    at = 0
    for old in before.chunks:
        found = next((index for index in range(at, len(page.chunks)) if page.chunks[index].text == old.text), None)
        if found is not None:
            at = found + 1
        elif old.own and old.text in removed:
            while at < len(page.chunks) and not page.chunks[at].own and page.chunks[at].text not in known:
                at += 1
            if old.own.kind == "paragraph":
                _take_back(page, old.own)
            page.insert(at, old.own)
            at += 1
    page.record.claims = before.record.claims | page.record.claims


def _take_back(page: Page, paragraph: OwnLine) -> None:
    """The sentences that outlived a correction of their paragraph return to it, and must not stand twice."""
    returning = {sentence.shown: sentence for sentence in paragraph.sentences}
    for line in page.own_lines():
        if line.kind == "paragraph":
            for sentence in line.sentences:
                if same := returning.get(sentence.shown):
                    same.by = list(dict.fromkeys(same.by + sentence.by))
                    sentence.by = []


def _retract(page: Page, ids: set[str]) -> None:
    """Remove each sentence that no other change vouches for."""
    record = page.record
    record.superseded = {key: id_ for key, id_ in record.superseded.items() if id_ not in ids}
    for sentence in (each for line in page.own_lines() + page.lost for each in line.sentences):
        sentence.by = [id_ for id_ in sentence.by if id_ not in ids]
        sentence.superseded_by = "" if sentence.superseded_by in ids else sentence.superseded_by
    for chunk in list(page.chunks):
        line = chunk.own
        if line and line.kind not in ("title", "heading", "table_head", "source"):
            kept = [sentence for sentence in line.sentences if sentence.by]
            if not kept:
                page.remove(chunk)
            elif line.kind not in ("earlier", "correction") or kept[0] is line.sentences[0]:
                page.rewrite(chunk, compose(line.kind, kept, line.depth))
            else:
                page.rewrite(chunk, compose("paragraph", kept))
    page.prune()


def _is_bare(page: Page) -> bool:
    """Nothing is left but our title, our Sources block and our front matter."""
    front, written = page.front, page.record.front
    typed = any(key not in written or not same_value(front.entry(key), written[key]) for key in front.names())
    commented = str(front).count("#") > "".join(written.values()).count("#")
    furniture = all(chunk.own and chunk.own.kind in ("title", "heading", "source") for chunk in page.chunks)
    return furniture and not typed and not commented
