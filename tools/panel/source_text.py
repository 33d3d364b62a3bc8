"""A source's text as nodes. It is not Markdown: only headings, items, rows and fenced code have a meaning."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from .nodes import Node, Span, marked, node

CONTEXT_CHARS = 12_000
"""How much of a long source is sent on each side of a passage, until the reader asks for the whole."""

_LINE = re.compile(r"[^\r\n\f]+")
_SIGN = re.compile(r"(?P<h3>#{1,6} )|(?P<item> {0,12}- )|(?P<table>(?=\| .* \|$))|(?P<p>)")
_CELL_BORDER = re.compile(r"(?<!\S)\|(?!\S)")


def blocks_of(text: str, passages: Sequence[Span], quotes: Sequence[Span], *, whole: bool) -> list[Node]:
    def shown(span: Span) -> list[Node]:
        return marked(text, span, passages, quotes)

    def row(span: Span) -> Node:
        borders = pairwise(_CELL_BORDER.finditer(text[span[0] : span[1]]))
        cells = ((span[0] + left.end() + 1, span[0] + right.start() - 1) for left, right in borders)
        return node("tr", (node("td", shown(cell)) for cell in cells))

    def kind(line: tuple[str, Span]) -> str:
        tag, (start, end) = line
        near = (start < last + CONTEXT_CHARS and end > first - CONTEXT_CHARS for first, last in passages or [(0, 0)])
        return tag if whole or any(near) else "gap"

    blocks: list[Node] = []
    for tag, lines in groupby(_lines(text), kind):
        spans = [span for _, span in lines]
        if tag == "gap":
            blocks.append(node(tag))
        elif tag == "pre":
            blocks.append(node(tag, shown((spans[0][0], spans[-1][1]))))
        elif tag == "table":
            blocks.append(node(tag, [node("tbody", map(row, spans))]))
        elif tag == "item":
            blocks.append(node("ul", (node("li", shown(span)) for span in spans)))
        elif tag != "fence":
            blocks += [node(tag, shown(span)) for span in spans]
    return blocks


def _lines(text: str) -> Iterator[tuple[str, Span]]:
    """Each line that has text, without the sign that gives it its kind."""
    fenced = False
    for line in _LINE.finditer(text):
        if line[0].startswith("```") and "`" not in line[0].lstrip("`"):
            fenced = not fenced
            yield "fence", line.span()
        elif fenced:
            yield "pre", line.span()
        elif line[0].strip() and (sign := _SIGN.match(line[0])):
            yield sign.lastgroup or "p", (line.start() + sign.end(), line.end())
