"""HTML to text: a line a block, with `#` headings, `- ` items, `| a | b |` rows and fenced code."""

from .html_layout import laid_out
from .html_tree import clear_unseen, parse


def html_text(html: str) -> str:
    """Everything a reader sees, less what is struck out. Raises `UnusableHtml`."""
    root = parse(html)
    clear_unseen(root)
    return laid_out(root)
