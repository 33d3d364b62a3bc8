"""A draft's blocks as sections, lists and tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..evidence.chain import Block
from ..evidence.markup import plain
from ..evidence.sentences import leads_in


@dataclass
class Section:
    path: tuple[str, ...]
    """Its heading, after those that it lies under. Empty for the opening."""
    blocks: list[Block] = field(default_factory=list)

    @property
    def closing(self) -> bool:
        """The Map and the open questions, which end a topic page."""
        return bool(self.path and self.blocks) and all(block.kind == "label" for block in self.blocks)


def sections_of(blocks: Sequence[Block]) -> list[Section]:
    sections = [Section(())]
    trail: list[tuple[int, str]] = []
    for block in blocks:
        if block.kind == "heading":
            title = " ".join(" ".join(sentence.text for sentence in block.sentences).split())
            # Only code writes the Sources block.
            title = "About the sources" if title == "Sources" else title
            trail = [*(step for step in trail if step[0] < block.depth), (block.depth, title)]
            sections.append(Section(tuple(title for _, title in trail)))
        else:
            sections[-1].blocks.append(block)
    return sections


def groups_of(blocks: list[Block]) -> Iterator[tuple[Block | None, list[Block]]]:
    """Each list or table with what leads into it, and every other block alone."""
    at = 0
    while at < len(blocks):
        first = blocks[at]
        member = "row" if first.kind in ("table_head", "row") else "item"
        end = at + 1
        while end < len(blocks) and blocks[end].kind == member:
            end += 1
        if first.kind == member:
            yield None, blocks[at:end]
        elif first.kind == "table_head" or (
            first.kind == "paragraph" and end > at + 1 and _opens(first, blocks[at + 1])
        ):
            yield first, blocks[at + 1 : end]
        else:
            end = at + 1
            yield None, [first]
        at = end


def _opens(paragraph: Block, item: Block) -> bool:
    last = paragraph.sentences[-1]
    shared = {claim.id for claim in last.claims} & {claim.id for claim in item.sentences[0].claims}
    return bool(shared) or leads_in(plain(last.text))


def children(items: list[Block], parent: int) -> Iterator[int]:
    for at in range(parent + 1, len(items)):
        if items[at].depth <= items[parent].depth:
            return
        yield at
