"""A page's main content.

Everything stays unless there is a reason to remove it: a menu left in costs little, a lost provision cannot be cited.
"""

import re
import warnings
from dataclasses import dataclass

from lxml import etree

from ...corpus.formats.html_layout import BLOCKS, laid_out
from ...corpus.formats.html_tree import HEADINGS, Element, clear_where, text_of
from .errors import Failure
from .furniture import WALL, Size, is_doubtful, is_furniture, measure

# On a larger page trafilatura is slow, and the side matter is a small part.
_SECOND_OPINION_CHARACTERS = 60_000
_SECOND_OPINION_ELEMENTS = 10_000
_BUTTON = re.compile(
    r"print|share( this( \w+)?)?|tweet|advertisement|table of contents|back to top|พิมพ์|แชร์|โฆษณา|สารบัญ", re.I
)
_ABOUT_CONSENT = re.compile(r"cookie|consent|privacy|javascript|browser|คุกกี้|ยินยอม|ส่วนบุคคล|ส่วนตัว", re.I)
_SHORTEST_STATEMENT = 50


@dataclass(frozen=True)
class Content:
    text: str
    opening: list[str]
    """The lines around the headline, where a dateline would be."""
    surroundings: set[str]
    """Short texts that were removed, in lower case. The site's name is often among them."""


def main_text(root: Element) -> Content:
    """Raises `Failure` for a page that has nothing to say."""
    sizes = measure(root)
    page = sizes[root]
    surroundings: set[str] = set()
    walled = False

    def unwanted(element: Element) -> bool:
        nonlocal walled
        if not is_furniture(element, sizes[element], page):
            return False
        if element.tag in BLOCKS:
            walled = walled or bool(WALL.search(text_of(element)))
            surroundings.update(" ".join(part.text.lower().split()) for part in element.iter() if part.text)
            _clear_its_heading(element)
        return True

    clear_where(root, unwanted)
    sizes = measure(root)
    main = _marked_main(root, sizes)
    _clear_side_matter(main, sizes, is_marked=main is not root)
    text = _without_buttons(laid_out(main))
    _check_it_says_something(text, page, walled)
    return Content(text, _opening(root, main, text), surroundings)


def _clear_its_heading(element: Element) -> None:
    heading, following = element.getprevious(), element.getnext()
    if heading is None or heading.tag not in HEADINGS[1:] or f"{heading.tail or ''}{element.tail or ''}".strip():
        return
    if following is None or following.tag == heading.tag:
        heading.clear(keep_tail=True)


def _marked_main(root: Element, sizes: dict[Element, Size]) -> Element:
    main = root
    for path, share in ((".//main | .//*[@role='main']", 0.25), (".//article", 0.8)):
        marked = [element for element in main.xpath(path) if sizes[element].prose > share * sizes[main].prose]
        if len(marked) == 1:
            main = marked[0]
    return main


def _clear_side_matter(main: Element, sizes: dict[Element, Size], is_marked: bool) -> None:
    """A part goes only if it looks like a side matter and trafilatura, judging by other signs, leaves it out too."""
    whole = sizes[main]
    if whole.prose > _SECOND_OPINION_CHARACTERS or len(sizes) > _SECOND_OPINION_ELEMENTS:
        return
    doubtful = [element for element in main.iterdescendants() if is_doubtful(element, sizes[element], whole)]
    if not is_marked:
        doubtful += _beside_the_bulk(main, sizes)
    if not doubtful:
        return
    kept = "".join(_as_trafilatura_reads(main).split())
    for element in doubtful if kept else ():
        runs = ("".join(run.split()) for run in element.itertext())
        if max(runs, key=len, default="") not in kept:
            element.clear(keep_tail=True)


def _as_trafilatura_reads(main: Element) -> str:
    # Importing it warns that its own downloader, which is not used, lacks SOCKS support.
    warnings.filterwarnings("ignore", "SOCKS support in urllib3")
    import trafilatura

    markup = etree.tostring(main, method="html", encoding="unicode", with_tail=False)
    page = markup if main.tag == "html" else f"<html><body>{markup}</body></html>"
    return trafilatura.extract(page, fast=True, include_comments=False) or ""


def _beside_the_bulk(root: Element, sizes: dict[Element, Size]) -> list[Element]:
    """The boxes and columns, each with links, that lie beside the one holding most of the prose."""
    beside: list[Element] = []
    bulk = root
    while len(bulk):
        largest = max(bulk, key=lambda child: sizes[child].prose)
        if sizes[largest].prose < 0.7 * sizes[root].prose or largest.tag in ("p", "pre", "ul", "ol", "dl"):
            break
        boxes = (child for child in bulk if child is not largest and child.tag in ("div", "td", "tr", "form"))
        beside += [box for box in boxes if sizes[box].link_share > 0.25 and not sizes[box].has_content_mark]
        bulk = largest
    return beside


def _without_buttons(text: str) -> str:
    """Buttons that are written as plain paragraphs."""
    return "\n\n".join(block for block in text.split("\n\n") if not _BUTTON.fullmatch(block))


def _check_it_says_something(text: str, page: Size, walled: bool) -> None:
    lines = [line for line in text.splitlines() if line and not line.startswith("#")]
    statements = [line for line in lines if len(line) >= _SHORTEST_STATEMENT or line.endswith((".", "。"))]
    is_slight = sum(map(len, lines)) < 1000
    if walled and is_slight and all(map(_ABOUT_CONSENT.search, statements)):
        raise Failure("it shows only a cookie wall or a browser check")
    if page.links and is_slight and not statements and page.linked > sum(map(len, lines)):
        raise Failure("it is only navigation")
    if not lines:
        raise Failure("it has no text; it may need JavaScript")


def _opening(root: Element, main: Element, text: str) -> list[str]:
    """A headline and its date may stand above the element that is marked as the main one."""
    if main is not root and main.find(".//h1") is None and root.find(".//h1") is not None:
        text = laid_out(root)
    lines = [line for line in text[:20_000].splitlines() if line]
    headline = next((number for number, line in enumerate(lines[:20]) if line.startswith("# ")), 0)
    return lines[max(0, headline - 2) :]
