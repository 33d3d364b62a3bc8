"""Putting a draft's blocks into a note, around whatever is there."""

from dataclasses import replace
from datetime import date

from ..evidence.chain import Block, Sentence
from ..evidence.markup import plain
from ..evidence.sentences import leads_in
from .changes import Draft
from .known import DRAFTED, Known
from .names import name_key
from .note import Note
from .outline import Section, children, groups_of, sections_of
from .page import Chunk
from .records import OwnLine, Role
from .statements import read_statements
from .syntax import compose, links, wording_of

MAP = "Map"
MAX_OPEN_QUESTIONS = 3


def merge(note: Note, draft: Draft) -> None:
    _Merger(note, draft).run()


class _Merger:
    def __init__(self, note: Note, draft: Draft) -> None:
        self._note = note
        self._page = note.page
        self._draft = draft
        self._replacing = draft.mode == "replace"
        self._stale = self._replaceable() if self._replacing else []
        """Lines of ours that go, unless the draft repeats them."""
        self._known = Known(note, self._stale)
        self._section = Section(())
        self._last_heading: Chunk | None = None
        self._cursor: int | None = None
        """Where the section's next line goes. None until it has one, so that no empty heading is written."""

    def run(self) -> None:
        appending = self._draft.mode == "append" and self._note.text_before is not None
        for section in sections_of(self._draft.blocks):
            if appending and not section.closing:
                section.path = (f"Update {date.today()}", *section.path)
            self._section, self._cursor = section, None
            for lead, blocks in groups_of(section.blocks):
                if lead or blocks[0].kind in ("item", "row"):
                    self._add_list(lead, blocks)
                elif blocks[0].kind == "label":
                    self._add_label(blocks[0])
                elif fresh := tuple(filter(self._known.lacks, blocks[0].sentences)):
                    self._write(replace(blocks[0], sentences=fresh))
        for chunk in self._stale:
            if chunk.shape != "table_head":
                self._page.remove(chunk)
        self._page.prune()

    def _replaceable(self) -> list[Chunk]:
        """A correction stays for as long as there is superseded text that is not ours to remove."""
        needed = any(said.superseded and not said.chunk.own for said in read_statements(self._page))
        kinds = DRAFTED if needed else DRAFTED | {"correction"}
        return [chunk for chunk in self._page.chunks if chunk.own and chunk.own.kind in kinds]

    def _add_list(self, lead: Block | None, members: list[Block]) -> None:
        """Items or rows, after their lead-in or table head."""
        fresh = self._fresh_members(members)
        home = None
        if lead and lead.kind == "paragraph":
            *prose, opener = lead.sentences
            prose = list(filter(self._known.lacks, prose))
            home = self._list_under(self._known.chunks.get(wording_of(opener.text)), opener)
            opens_anew = self._known.lacks(opener) or (fresh and not self._known.cites(opener))
            if self._known.was_withdrawn([opener]):
                fresh = []
            elif opens_anew and not home:
                # An item means something else under another lead-in, and a list with gaps would mislead.
                fresh = [block for block in members if not self._known.was_withdrawn(block.sentences)]
            if fresh and not home:
                prose.append(opener)
            if prose:
                self._write(replace(lead, sentences=tuple(prose)))
        elif lead and fresh:
            home = self._table_under(lead)
            if not home:
                self._write(lead)
        elif fresh and fresh[0].kind == "item" and self._follows_a_list():
            # Markdown would join these to that list, and so put them under a lead-in that is not theirs.
            fresh = [replace(block, kind="paragraph", depth=0) for block in fresh]
        for block in fresh:
            if home:
                self._insert(self._page.run_end(home), self._line(block))
            else:
                self._write(block)

    def _fresh_members(self, members: list[Block]) -> list[Block]:
        """Those that say something new, with the items that they are nested in."""
        wanted = [bool(list(filter(self._known.lacks, block.sentences))) for block in members]
        for at in reversed(range(len(members))):
            wanted[at] |= any(wanted[child] for child in children(members, at))
        return [block for block, keep in zip(members, wanted, strict=True) if keep]

    def _list_under(self, chunk: Chunk | None, opener: Sentence) -> Chunk | None:
        """The same words lead into other lists in other sources, so the claim must be the same too."""
        if not chunk or not chunk.own or self._draft.mode == "append":
            return None
        same = chunk.own.sentences[-1].claims == [claim.id for claim in opener.claims]
        return chunk if same and self._page.run_end(chunk) > self._page.chunks.index(chunk) + 1 else None

    def _table_under(self, head: Block) -> Chunk | None:
        heading = self._find(self._section.path) if self._section.path else None
        if self._replacing or (self._section.path and not heading):
            return None
        start = self._page.chunks.index(heading) if heading else 0
        text = self._line(head).text
        return next((c for c in self._page.chunks[start : self._page.section_end(heading)] if c.text == text), None)

    def _follows_a_list(self) -> bool:
        at = start = self._position()
        chunks = self._page.chunks
        while at and chunks[at - 1].shape == "item":
            at -= 1
        return 0 < at < start and leads_in(plain(chunks[at - 1].content)) and not self._replacing

    def _add_label(self, block: Block) -> None:
        if not self._known.lacks(block.sentences[0]):
            return
        heading = self._find(self._section.path) if self._section.closing else None
        if heading:
            section = self._page.chunks[self._page.chunks.index(heading) + 1 : self._page.section_end(heading)]
            present = [chunk for chunk in section if chunk not in self._stale]
            targets = set(links(block.sentences[0].text)[:1])
            listed = any(targets & set(links(chunk.text)) for chunk in present)
            if listed or (not targets and not self._replacing and len(present) >= MAX_OPEN_QUESTIONS):
                return
        self._write(block)

    def _line(self, block: Block) -> OwnLine:
        role: Role = "notice" if block.kind == "notice" else "label"
        return compose(block.kind, [self._note.cite(sentence, role) for sentence in block.sentences], block.depth)

    def _write(self, block: Block) -> None:
        at = self._position()
        line = self._line(block)
        for index in range(at, len(self._page.chunks) if self._stale else 0):
            chunk = self._page.chunks[index]
            if chunk.level:
                break
            if chunk.own and chunk.text == line.text and chunk in self._stale:
                for new, old in zip(line.sentences, chunk.own.sentences, strict=False):
                    new.by = list(dict.fromkeys(old.by + new.by))
                self._stale.remove(chunk)
                chunk.own = line
                self._cursor = index + 1
                return
        self._insert(at, line)

    def _insert(self, at: int, line: OwnLine) -> None:
        self._page.insert(at, line)
        if self._cursor is not None and at <= self._cursor:
            self._cursor += 1

    def _position(self) -> int:
        if self._cursor is None:
            heading = self._last_heading = self._heading(self._section.path)
            start = self._page.chunks.index(heading) if heading else 0
            end = self._page.section_end(heading)
            self._cursor = next((at for at in range(start, end) if self._page.chunks[at] in self._stale), end)
        return self._cursor

    def _heading(self, path: tuple[str, ...]) -> Chunk | None:
        if not path:
            return None
        if found := self._find(path):
            return found
        parent = self._heading(path[:-1])
        line = compose("heading", [self._note.remark(path[-1])], min(len(path) + 1, 6))
        if self._replacing and not self._section.closing:
            at = self._page.section_end(self._last_heading)
            at = max(at, self._page.section_end(parent)) if parent else self._next_top_heading(at)
        elif parent:
            at = self._page.section_end(parent, with_subsections=True)
        else:
            at = self._closing_start(after_map=self._section.closing and path != (MAP,))
        return self._page.insert(at, line)

    def _find(self, path: tuple[str, ...]) -> Chunk | None:
        """When replacing, a section that is all ours and out of the draft's order is not reused, but written anew."""
        wanted = [name_key(plain(title)) for title in path]
        chunks = self._page.chunks
        reached = chunks.index(self._last_heading) if self._last_heading else 0
        sources = self._page.sources_heading()
        trail: list[tuple[int, str]] = []
        for at, chunk in enumerate(chunks):
            if chunk.level < 2 or chunk is sources:
                continue
            trail = [*(step for step in trail if step[0] < chunk.level), (chunk.level, name_key(plain(chunk.content)))]
            if [key for _, key in trail] == wanted:
                inside = chunks[at + 1 : self._page.section_end(chunk, with_subsections=True)]
                if not self._replacing or at >= reached or any(not (c.level or c in self._stale) for c in inside):
                    return chunk
        return None

    def _next_top_heading(self, start: int) -> int:
        chunks = self._page.chunks
        return next((at for at in range(start, len(chunks)) if chunks[at].level == 2), len(chunks))

    def _closing_start(self, *, after_map: bool) -> int:
        """Where the Map, the open questions and the Sources block begin."""
        chunks = self._page.chunks
        sources = self._page.sources_heading()
        start = chunks.index(sources) if sources else len(chunks)
        for at in () if after_map else reversed(range(start)):
            if chunks[at].level == 2:
                first = chunks[at + 1].own if at + 1 < len(chunks) else None
                if chunks[at].content.strip() == MAP or (first and first.kind == "label"):
                    start = at
        return start
