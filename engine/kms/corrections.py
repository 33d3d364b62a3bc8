"""Telling a note that a passage it rests on has changed."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from ..evidence.chain import Block, Sentence
from ..evidence.markup import escape, masked
from .changes import Correction
from .copies import day_read
from .note import Note
from .page import Chunk
from .records import OwnLine, Written
from .remarks import remarks
from .statements import Said, read_statements
from .syntax import compose, shortened, wording, wording_of

_QUOTED_CHARS = 100


def correct(note: Note, corrections: Sequence[tuple[Correction, int | None]], *, in_place: bool) -> None:
    """Each correction comes with its source's number. Text that is not ours is never corrected in place."""
    statements = [said for said in read_statements(note.page) if said.current]
    successors: dict[Said, list[Sentence]] = {}
    for correction, number in corrections:
        _pair(note, [said for said in statements if _rests_on(said, correction, number)], correction, successors)
    stated = {said.wording for said in statements if said not in successors}
    for chunk in dict.fromkeys(said.chunk for said in successors):
        hits = {said: now for said, now in successors.items() if said.chunk is chunk}
        if in_place and chunk.own and chunk.own.kind != "correction":
            _in_place(note, chunk, chunk.own, hits, stated)
        else:
            _beneath(note, chunk, hits)
    note.page.prune()


def corrected(blocks: Sequence[Block], corrections: Sequence[Correction]) -> tuple[Block, ...]:
    """A draft's blocks, with what is now said in place of anything written from a superseded claim."""
    stale = {correction.claim.id for correction in corrections}
    unsaid = {correction.claim.id: correction.now for correction in corrections}
    result = []
    for block in blocks:
        sentences: list[Sentence] = []
        for sentence in block.sentences:
            ids = [claim.id for claim in sentence.claims if claim.id in stale]
            if not ids:
                sentences.append(sentence)
            elif block.kind != "row":
                sentences += [now for id_ in ids for now in unsaid.pop(id_, ())]
        if sentences:
            result.append(replace(block, sentences=tuple(sentences)))
    return tuple(result)


def _rests_on(said: Said, correction: Correction, number: int | None) -> bool:
    """A sentence with no record rests on a claim that repeats it and cites the same source."""
    claim = correction.claim
    if said.origin == "altered" and said.wording in {wording_of(sentence.text) for sentence in correction.now}:
        return False
    return claim.id in said.claim_ids or (number in said.numbers and said.wording == wording(claim.text))


def _pair(note: Note, hits: list[Said], correction: Correction, successors: dict[Said, list[Sentence]]) -> None:
    """Give each sentence its successors. One that the source still says, such as an untouched item, just stays."""
    now = {wording_of(sentence.text): sentence for sentence in correction.now}
    changed = [said for said in hits if said.wording not in now]
    for said in hits:
        if said.written and said.wording in now:
            ids = note.cite(now[said.wording]).claims
            kept = [id_ for id_ in said.written.claims if id_ != correction.claim.id]
            said.written.claims = list(dict.fromkeys(kept + ids))
    unchanged = {said.wording for said in hits}
    new = [sentence for key, sentence in now.items() if key not in unchanged]
    for at, said in enumerate(changed):
        successors.setdefault(said, []).extend(new[at : at + 1] if len(new) == len(changed) else [] if at else new)
    if new and hits and not changed:
        # The passage only grew, but a list without its new item would mislead.
        last = hits[-1].chunk
        kind = "item" if last.shape == "item" else "paragraph"
        for sentence in new:
            note.page.insert(note.page.run_end(last), compose(kind, [note.cite(sentence)]))


def _in_place(note: Note, chunk: Chunk, line: OwnLine, hits: dict[Said, list[Sentence]], stated: set[str]) -> None:
    page = note.page
    successors = {id(said.written): now for said, now in hits.items()}
    sentences: list[Written] = []
    below: list[OwnLine] = []
    for old in line.sentences:
        if id(old) not in successors:
            sentences.append(old)
            continue
        for sentence in successors[id(old)]:
            if wording_of(sentence.text) in stated:
                continue
            stated.add(wording_of(sentence.text))
            if line.kind == "row" and (sentences or masked(sentence.text).count("|") != masked(old.text).count("|")):
                below.append(compose("paragraph", [note.cite(sentence)]))
            else:
                sentences.append(note.cite(sentence))
        read = max(day_read(page.record.claims[id_].excerpt.reading) for id_ in old.claims)
        remark = note.remark(remarks(note.lang).earlier.format(read=read, today=date.today()))
        below.append(compose("earlier", [remark, replace(old, role="earlier", by=[note.change_id])]))
    _put_below(note, chunk, below)
    if sentences:
        page.rewrite(chunk, compose(line.kind, sentences, line.depth))
    else:
        page.remove(chunk)


def _beneath(note: Note, chunk: Chunk, hits: dict[Said, list[Sentence]]) -> None:
    words = remarks(note.lang)
    lines = []
    for said, now in hits.items():
        if said.written and said.origin == "ours":
            said.written.superseded_by = note.change_id
        else:
            note.page.record.superseded[said.wording] = note.change_id
        old = escape(shortened(said.text, _QUOTED_CHARS))
        remark = note.remark((words.changed if now else words.vanished).format(today=date.today(), old=old))
        lines.append(compose("correction", [remark, *map(note.cite, now)]))
    _put_below(note, chunk, lines)


def _put_below(note: Note, chunk: Chunk, lines: list[OwnLine]) -> None:
    """After the whole list or table, which a line in between would break, and after older remarks."""
    chunks = note.page.chunks
    at = note.page.run_end(chunk)
    while at < len(chunks) and (own := chunks[at].own) and own.kind in ("earlier", "correction"):
        at += 1
    for offset, line in enumerate(lines):
        note.page.insert(at + offset, line)
