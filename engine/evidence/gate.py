"""The one way into a note: only sentences that their claims' passages bear out get through."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType

from .chain import Block, Claim, Dropped, Sentence
from .draft import Cited, Line, cells, cited_sentences, lines, unmarked
from .figures import figures
from .markup import masked, plain, tame
from .spelling import squeezed
from .support import Evidence, check

_URL = re.compile(r"(?:\b[a-z]{2,10}://|\bwww\.|\bmailto:)[^\s<>()\"]*[\w/]", re.IGNORECASE)
_FOREIGN = re.compile(r"\]\([^)]{0,200}\)?|</?[A-Za-z!?][^<>]{0,200}>|\[\^?\d{1,4}†?\]")
_ONLY_CODE_WRITES = "holds a link, an address or HTML; cite with claim marks alone"


@dataclass(frozen=True)
class Admitted:
    blocks: tuple[Block, ...]
    dropped: tuple[Dropped, ...]


def admit(
    markdown: str, claims: Sequence[Claim], query: str, repairs: Mapping[str, str] = MappingProxyType({})
) -> Admitted:
    """Check what a writer wrote, each sentence, item and row followed by its `[c:ID]` marks.

    `repairs` maps the `text` of a refused sentence to another try, which takes its place if it passes.
    """
    gate = _Gate(claims, query, repairs)
    blocks = [gate.block(line) for line in lines(markdown)]
    return Admitted(_without_orphans(blocks), tuple(gate.dropped))


def unfounded(label: str, claims: Sequence[Claim], query: str) -> str:
    """Why a title, heading or open question cannot stand without a citation, or `""` if it can."""
    evidence = dict.fromkeys(map(Evidence.of, claims))
    names = [query, *dict.fromkeys(f"{e.title}\n{e.passage.heading}\n{e.published or ''}" for e in evidence)]
    if _foreign(label, "\n".join(names)):
        return _ONLY_CODE_WRITES
    missing = [figure for figure in figures(plain(label)) if not figure.loose]
    for text in (*names, *(e.passage.text for e in evidence)):
        if not missing:
            break
        stated = figures(text)
        missing = [
            figure
            for figure in missing
            if not any(s.has_value_of(figure) and (figure.unit in ("", s.unit) or not s.unit) for s in stated)
        ]
    return f"says {missing[0].text}, which is in neither the claims nor the query" if missing else ""


class _Gate:
    def __init__(self, claims: Sequence[Claim], query: str, repairs: Mapping[str, str]) -> None:
        self._claims = {claim.id: claim for claim in claims}
        self._query = query
        self._repairs = repairs
        self._header = ""
        self.dropped: list[Dropped] = []

    def block(self, line: Line) -> Block:
        """The line with what passes of it, which may be nothing."""
        if line.kind in ("heading", "table_head"):
            return Block(line.kind, self._label(line), line.depth)
        kept: list[Sentence] = []
        for text, result in self._judged(line):
            if isinstance(result, Sentence):
                kept.append(result)
            elif repaired := self._repaired(text, line):
                kept += repaired
            else:
                self.dropped.append(Dropped(text, result))
        return Block(line.kind, tuple(kept), line.depth)

    def _label(self, line: Line) -> tuple[Sentence, ...]:
        is_head = line.kind == "table_head"
        text = cells(line.text).text if is_head else unmarked(line.text)
        self._header = plain(text) if is_head else ""
        if reason := unfounded(text, list(self._claims.values()), self._query):
            self.dropped.append(Dropped(text, reason))
            return ()
        return (Sentence(_tame_row(text) if is_head else tame(text)),)

    def _judged(self, line: Line) -> Iterator[tuple[str, Sentence | str]]:
        """Each sentence as written, with what it becomes or why it is refused."""
        if line.kind == "row":
            row = cells(line.text)
            yield _as_written(row), self._judge(row, is_row=True)
            return
        for stretch in cited_sentences(line.text):
            whole = Cited(" ".join(part.text for part in stretch), stretch[0].ids)
            if len(stretch) > 1 and self._is_quoted(whole):
                stretch = [whole]
            for cited in stretch:
                yield _as_written(cited), self._judge(cited, is_row=False)

    def _is_quoted(self, cited: Cited) -> bool:
        """A claim that is several sentences long, such as "This…" with the one before, stays in one piece."""
        text = squeezed(plain(cited.text))
        claims = [self._claims[name] for name in cited.ids if name in self._claims]
        return any(squeezed(c.text) == text and text in squeezed(c.passage.text) for c in claims)

    def _judge(self, cited: Cited, is_row: bool) -> Sentence | str:
        if not cited.ids:
            return "names no claim; end it with the [c:ID] marks of the claims it rests on"
        if unknown := [name for name in cited.ids if name not in self._claims]:
            return f"names the claim {unknown[0]}, which is not among those given"
        claims = tuple(self._claims[name] for name in dict.fromkeys(cited.ids))
        if _foreign(cited.text, "\n".join(f"{claim.source.title}\n{claim.passage.text}" for claim in claims)):
            return _ONLY_CODE_WRITES
        evidence = list(dict.fromkeys(map(Evidence.of, claims)))
        finding = check(plain(cited.text), evidence, self._header if is_row else "")
        if not finding.ok:
            return finding.reason
        text = _tame_row(cited.text) if is_row else tame(cited.text)
        return Sentence(text, claims, finding.verdict == "translated")

    def _repaired(self, text: str, line: Line) -> list[Sentence]:
        """The sentences of the repair, if all of them pass."""
        repair = " ".join(part.text for part in lines(self._repairs.get(text, "")))
        results = [result for _, result in self._judged(replace(line, text=repair))] if repair else []
        passed = [result for result in results if isinstance(result, Sentence)]
        return passed if len(passed) == len(results) else []


def _as_written(cited: Cited) -> str:
    return f"{cited.text} {''.join(f'[c:{name}]' for name in dict.fromkeys(cited.ids))}".strip()


def _tame_row(row: str) -> str:
    bars = [-3, *(bar.start() for bar in re.finditer(r"(?= \| )", masked(row))), len(row)]
    return " | ".join(tame(row[left + 3 : right]) for left, right in zip(bars, bars[1:], strict=False))


def _foreign(markdown: str, quoted: str) -> bool:
    """Whether it holds a link, an embed, an address or a tag that is not the source's own text."""
    found = [*_FOREIGN.findall(masked(markdown)), *_URL.findall(plain(markdown))]
    return bool(re.search(r"!\[\[", markdown)) or any(squeezed(piece) not in squeezed(quoted) for piece in found)


def _without_orphans(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """Leave out empty blocks, what introduced them, and rows and sub-items that have lost what they hang on."""
    attached: list[Block] = []
    lost: Block | None = None
    for block in blocks:
        if lost and block.kind == "item" == lost.kind and block.depth > lost.depth:
            block = replace(block, depth=block.depth - 1)
        elif not block.sentences and block.kind != "row":
            lost = block
        elif block.kind != "row":
            lost = None
        if block.kind == "row" and (lost or not attached or attached[-1].kind not in ("table_head", "row")):
            block = replace(block, kind="item")
        attached.append(block)
    kept: list[Block] = []
    for block, written_next in zip(reversed(attached), [None, *reversed(attached)], strict=False):
        following = kept[-1] if kept else None
        if block.kind in ("heading", "table_head"):
            if not _is_under(following, block):
                continue
        elif _leads_in(block) and _is_under(written_next, block) and not _is_under(following, block):
            block = replace(block, sentences=block.sentences[:-1])
        if block.sentences:
            kept.append(block)
    return tuple(reversed(kept))


def _leads_in(block: Block) -> bool:
    return bool(block.sentences) and plain(block.sentences[-1].text).endswith((":", "ต่อไปนี้", "ดังนี้", "ได้แก่"))


def _is_under(block: Block | None, parent: Block) -> bool:
    if block is None:
        return False
    if parent.kind == "heading":
        return block.kind != "heading" or block.depth > parent.depth
    if parent.kind == "table_head":
        return block.kind == "row"
    if parent.kind == "item":
        return block.kind == "item" and block.depth > parent.depth
    return block.kind in ("item", "table_head")
