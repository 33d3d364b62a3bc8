"""Working one run's change into the knowledge base as it is at that moment."""

from dataclasses import replace

from ..evidence.chain import Block, Sentence
from .catalog import Entry, best_match
from .changes import Change, Committed, Correction, Draft
from .corrections import correct, corrected
from .editing import Editing, history_path
from .errors import NotUtf8
from .listings import save_run_log
from .merging import MAP, merge
from .names import folded, name_key, slugify, unused
from .note import Note
from .records import History, PageStep, load, save
from .syntax import links, relinked


class Commit:
    def __init__(self, editing: Editing, change: Change) -> None:
        self._editing = editing
        self._change = change
        self._notes: dict[str, Note] = {}
        self._warnings: list[str] = []
        self._saved_as: dict[str, str] = {}
        self._slugs = editing.slugs()

    def run(self) -> Committed:
        change = self._change
        drafts = [replace(draft, blocks=corrected(draft.blocks, change.corrections)) for draft in change.drafts]
        placed = [(note, draft) for draft in drafts if (note := self._place(draft))]
        refreshed = {slug for slug in change.refreshed if slug in self._editing.entries and self._open(slug)}
        appended = {note.slug for note, draft in placed if draft.mode == "append"}
        self._correct(({note.slug for note, _ in placed} | refreshed) - appended)
        for note, draft in placed:
            before = note.page.body
            note.spare.update(draft.spare)
            merge(note, replace(draft, blocks=self._relinked(draft.blocks, note.slug)))
            if note.page.body != before or note.text_before is None:
                note.learn_names(draft)

        steps = {}
        for slug, note in self._notes.items():
            if note.changed or slug in refreshed:
                verb = "wrote" if note.text_before is None else "appended" if slug in appended else "edited"
                self._editing.finish(note, verb, self._slugs)
            elif note.record_before is not None:
                note.save()
            steps[slug] = self._step(note)
        self._editing.save()

        files = self._editing.files
        earlier = load(files, history_path(change.id), History) or History()
        save(files, history_path(change.id), History([*earlier.commits, steps]))
        log_path = save_run_log(files, change.log_name or change.id, change.log) if change.log else ""
        return Committed(self._saved_as, log_path, tuple(self._warnings))

    def _place(self, draft: Draft) -> Note | None:
        """The note that the draft belongs in, begun now if there is none."""
        entries = self._editing.entries
        names = [draft.title, *draft.aliases, draft.query]
        peers = (entry for entry in entries.values() if (entry.kind == "moc") == (draft.kind == "moc"))
        if match := best_match(peers, names, draft.slug):
            self._saved_as.setdefault(draft.slug, match.slug)
            return self._open(match.slug)
        if all(block.kind in ("heading", "table_head") for block in draft.blocks):
            return None
        slug = unused(slugify(draft.slug or draft.title), lambda slug: folded(slug) in self._slugs)
        self._slugs[folded(slug)] = slug
        self._saved_as.setdefault(draft.slug, slug)
        keys = [name_key(name) for name in names if name]
        entries[slug] = Entry(slug, draft.title, draft.kind, [], "", draft.lang, False, "", "", keys, [], {})
        note = self._notes[slug] = self._editing.open(slug)
        note.introduce(draft)
        return note

    def _open(self, slug: str) -> Note | None:
        if slug not in self._notes:
            try:
                self._notes[slug] = self._editing.open(slug)
            except NotUtf8 as error:
                self._warnings += [] if str(error) in self._warnings else [str(error)]
        return self._notes.get(slug)

    def _correct(self, in_place: set[str]) -> None:
        numbers = [self._editing.registry.find(each.claim.source.url) for each in self._change.corrections]
        cited = {str(number) for number in numbers}
        for slug, entry in self._editing.entries.items():
            if not cited.isdisjoint(entry.cites) and (note := self._open(slug)):
                corrections = [self._relinked_correction(each, slug) for each in self._change.corrections]
                correct(note, list(zip(corrections, numbers, strict=True)), in_place=slug in in_place)

    def _relinked_correction(self, correction: Correction, slug: str) -> Correction:
        return replace(correction, now=tuple(self._relink(sentence, slug) for sentence in correction.now))

    def _relinked(self, blocks: tuple[Block, ...], slug: str) -> tuple[Block, ...]:
        """An entry of the Map that would lead nowhere is left out."""
        result = []
        in_map = False
        for block in blocks:
            sentences = tuple(self._relink(sentence, slug) for sentence in block.sentences)
            in_map = sentences[0].text == MAP if block.kind == "heading" else in_map
            dead = links(block.sentences[0].text) and not links(sentences[0].text)
            if not (in_map and block.kind == "label" and dead):
                result.append(replace(block, sentences=sentences))
        return tuple(result)

    def _relink(self, sentence: Sentence, slug: str) -> Sentence:
        topics = {draft.slug for draft in self._change.drafts if draft.kind == "moc"}

        def resolve(link: str) -> str | None:
            # A topic page that found its slug taken must not draw away the links to the note that has it.
            moved = None if link in topics else self._saved_as.get(link)
            target = moved or self._slugs.get(folded(link))
            return None if target == slug else target

        return replace(sentence, text=relinked(sentence.text, resolve))

    def _step(self, note: Note) -> PageStep:
        before = [line for line in note.lines_before if line.kind != "source"]
        after = note.page.own_lines()
        had = {sentence.shown for line in before for sentence in line.sentences}
        kept = {line.text for line in after}
        return PageStep(
            note.text_before,
            note.record_before,
            self._editing.fingerprint(note.slug),
            added=[each.shown for line in after for each in line.sentences if each.claims and each.shown not in had],
            removed=[line.text for line in before if line.text not in kept],
        )
