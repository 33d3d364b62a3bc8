"""Whether a sentence would tell a note anything new."""

from collections import defaultdict
from collections.abc import Sequence

from ..evidence.chain import Sentence
from .note import Note
from .page import Chunk
from .records import Written
from .statements import read_statements
from .syntax import wording_of

DRAFTED = frozenset({"paragraph", "item", "table_head", "row", "label", "notice"})
"""The kinds of line that come from a draft."""


class Known:
    """What a page says already, or said until a person took it out."""

    def __init__(self, note: Note, stale: Sequence[Chunk]) -> None:
        self._change_id = note.change_id
        self.chunks: dict[str, Chunk] = {}
        self._by_wording: dict[str, list[Written]] = defaultdict(list)
        self._by_claim: dict[str, list[Written]] = defaultdict(list)
        for said in read_statements(note.page):
            if said.chunk not in stale and not said.superseded:
                self.chunks.setdefault(said.wording, said.chunk)
                self._learn(said.wording, said.written)
        lost = [each for line in note.page.lost if line.kind in DRAFTED for each in line.sentences]
        self._withdrawn = {wording_of(sentence.text) for sentence in lost} - self.chunks.keys()
        for sentence in lost:
            self._learn(wording_of(sentence.text), sentence)
        # A list is one claim. That a person struck out one item must not keep the others from being rewritten.
        for sentence in (each for chunk in stale if chunk.own for each in chunk.own.sentences):
            for id_ in sentence.claims:
                self._by_claim.pop(id_, None)

    def lacks(self, sentence: Sentence) -> bool:
        """If the page has it, this change is noted as one more reason for it to stay."""
        same = self._by_wording.get(wording_of(sentence.text))
        if same is None and self.cites(sentence):
            same = [written for claim in sentence.claims for written in self._by_claim[claim.id]]
        for written in same or ():
            if self._change_id not in written.by:
                written.by.append(self._change_id)
        return same is None

    def was_withdrawn(self, sentences: Sequence[Sentence]) -> bool:
        """A person changed or deleted one of them."""
        return any(wording_of(sentence.text) in self._withdrawn for sentence in sentences)

    def cites(self, sentence: Sentence) -> bool:
        return bool(sentence.claims) and all(claim.id in self._by_claim for claim in sentence.claims)

    def _learn(self, wording: str, written: Written | None) -> None:
        same = self._by_wording[wording]
        if written:
            same.append(written)
            for id_ in written.claims:
                self._by_claim[id_].append(written)
