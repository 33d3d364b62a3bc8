"""Tells a page's menus, banners and footers from what it has to say."""

import re
from dataclasses import dataclass

from ...corpus.formats.html_layout import BLOCKS, LISTS
from ...corpus.formats.html_tree import HEADINGS, Element, text_of
from ..evidence.sentences import leads_in

_TAGS = ("nav", "footer", "dialog", "search")
_ROLES = ("navigation", "banner", "contentinfo", "search", "menu", "menubar", "dialog", "alertdialog", "doc-toc")
_NAMED = re.compile(
    r"\b(nav(bar|box|header|footer|igation)?|(main|sub|top|search)?menu|breadcrumbs?"
    r"|(?<!card )(?<!table )(print)?footer"
    r"|toc|table of contents|tagline|masthead|pagination|pager|skip links?|catlinks|(top|bottom)lang|reflist|noprint"
    r"|sharedaddy|comments? (area|list|section|form)|disqus"
    r"|related (posts?|articles?|news|stories))\b"
)
_NAMED_IF_SMALL = re.compile(r"\b(share|sharing|newsletter|ads?|advert(isement)?)\b")
_CONSENT = re.compile(r"cookie|consent|gdpr|pdpa|onetrust|didomi")
_DOUBTFUL = re.compile(
    r"\b(side ?bar|aside|widget|related|recommended|comments|promo|banner|popup|modal|social|newsletter)\b"
)
_PAGE_HEADER = re.compile(r"(site|page|main|global|top)?[-_]?(header|topbar)", re.I)
# Manuals name each section after its heading, and blogs name an article after its tags.
_SECTION = re.compile(r"section|(ref)?sect\d|chapter|refentry|example|hentry")
_NOTE = re.compile(r"note|admonition|callout|warning|tip")
_NAME_PARTS = re.compile(r"[A-Z]?[a-z]+\d*|[A-Z]+")
_MARKS = re.compile(r"\b(mw-editsection|mw-cite-backlink|mw-jump-link|skip-link|noprint)\b")
_FOOTNOTE_MARK = re.compile(r"\[\d{1,3}\]")
WALL = re.compile(
    r"\b(we|(this|our) (web ?)?site)( and our( \w+){1,2})?( also)? uses?( \w+){0,2} cookies"
    r"|we value your privacy|(please|you need to|you must) (enable|turn on) (javascript|js|cookies)"
    r"|enable javascript and|checking your browser|verify(ing)? (that )?you are (a )?human"
    r"|(เว็บไซต์นี้|เรา).{0,12}ใช้(งาน)?คุกกี้|(กรุณา|โปรด)เปิด.{0,12}javascript",
    re.I,
)
_MOST_LINKS_IN_TEXT = 60
"""A longer list of bare links is an index, wherever it stands."""
_LONGEST_BANNER = 1500
_BANNER_TAGS = ("div", "p", "section", "aside", "form")


@dataclass
class Size:
    """Characters other than white space."""

    prose: int = 0
    linked: int = 0
    links: int = 0
    has_content_mark: bool = False
    """It is or holds a `main`, an `article` or the first-level heading."""
    has_table_head: bool = False
    in_headed_table: bool = False

    @property
    def link_share(self) -> float:
        return self.linked / max(1, self.prose + self.linked)


def measure(root: Element) -> dict[Element, Size]:
    sizes = {element: Size() for element in root.iter()}
    for element, size in reversed(sizes.items()):
        size.prose += _length(element.text)
        size.has_content_mark |= element.tag in ("main", "article", "h1") or element.get("role") == "main"
        size.has_table_head |= element.tag == "th"
        parent = element.getparent()
        if parent is None:
            continue
        if element.tag == "a" and _leads_away(element, parent):
            size.prose, size.linked, size.links = 0, size.prose + size.linked, int(size.prose + size.linked > 0)
        whole = sizes[parent]
        whole.prose += size.prose + _length(element.tail)
        whole.linked += size.linked
        whole.links += size.links
        whole.has_content_mark |= size.has_content_mark
        whole.has_table_head |= size.has_table_head
    for element, size in sizes.items():
        if (parent := element.getparent()) is not None:
            size.in_headed_table = size.has_table_head if element.tag == "table" else sizes[parent].in_headed_table
    return sizes


def is_furniture(element: Element, size: Size, page: Size) -> bool:
    if element.tag not in BLOCKS:
        return element.tag in _TAGS or _is_mark(element)
    if element.tag == "body" or size.prose + size.linked == 0:
        return False
    if _is_banner(element, size, page):
        return True
    if element.tag in _TAGS or element.get("role") in _ROLES:
        # An unclosed `nav` swallows the page, and a quotation's footer is its attribution.
        return not _holds_the_page(size, page, least=1000) and not _within(element, "blockquote", "figure")
    if size.has_content_mark and size.prose > 0.2 * page.prose:
        return False
    names = _names(element)
    is_named = _NAMED.search(names) or (size.prose < 200 and not size.has_table_head and _NAMED_IF_SMALL.search(names))
    if is_named and not _holds_the_page(size, page, least=100):
        return True
    return _is_page_header(element, size, page) or _is_link_list(element, size)


def _is_banner(element: Element, size: Size, page: Size) -> bool:
    """A request for consent, or to turn something on. A page that is about cookies keeps its paragraphs."""
    if size.prose + size.linked > _LONGEST_BANNER or size.has_content_mark or element.tag not in _BANNER_TAGS:
        return False
    if _CONSENT.search(_names(element)):
        text = text_of(element)
        has_controls = next(element.iter("button", "input"), None) is not None
        return bool(WALL.search(text) or (has_controls and re.search("cookie|คุกกี้", text, re.I)))
    if size.prose > _LONGEST_BANNER / 3 or len(element.findall(".//p")) > 1:
        return False
    is_paragraph = not any(child.tag in BLOCKS for child in element)
    stands_out = (is_paragraph and page.prose < _LONGEST_BANNER) or element.find(".//button") is not None
    return stands_out and bool(WALL.search(text_of(element)[:160]))


def is_doubtful(element: Element, size: Size, page: Size) -> bool:
    """Marked as a side matter, as the boxes of a manual also are."""
    if element.tag not in BLOCKS or element.tag == "body" or not 0 < size.prose < page.prose / 2:
        return False
    names = _names(element)
    aside = element.tag == "aside" or element.get("role") == "complementary" or bool(_DOUBTFUL.search(names))
    return aside and not _NOTE.search(f"{names} {element.get('role')}") and element.find(".//h1") is None


def _is_mark(element: Element) -> bool:
    """An edit link or a footnote's number, which would be read as a figure."""
    if element.tag == "sup" and element.find(".//a[@href]") is not None:
        return True
    if element.tag == "a" and element.get("href", "").startswith("#") and _FOOTNOTE_MARK.fullmatch(text_of(element)):
        return True
    return bool(_MARKS.search(element.get("class", "")))


def _is_page_header(element: Element, size: Size, page: Size) -> bool:
    names = (element.get("id", ""), *element.get("class", "").split())
    if element.tag != "header" and not (element.tag == "div" and any(map(_PAGE_HEADER.fullmatch, names))):
        return False
    if size.prose > min(400, page.prose / 2) or _within(element, "main", "article", "section"):
        return False
    return size.links > 1 or _heading_in(element) is None


def _is_link_list(element: Element, size: Size) -> bool:
    if size.link_share < 0.8 or element.tag not in (*LISTS, "dl", "div", "p", "table", "section", "aside", "center"):
        return False
    if element.tag == "p" and size.link_share < 0.9 and text_of(element).endswith("."):
        return False
    if size.links < 2 and element.tag not in LISTS:
        is_button = size.linked <= 30 and _heading_in(element) is None and not _within(element, "td")
        if not is_button:
            return False
    # Links that are an entry's or a cell's text, or that a sentence leads in to, are part of what the page says.
    if size.has_table_head or size.in_headed_table:
        return False
    if size.links > _MOST_LINKS_IN_TEXT:
        return True
    return not (_within(element, "li", "dd", "dt", "pre", *HEADINGS) or _is_led_in(element))


def _is_led_in(element: Element) -> bool:
    for step in (element, *element.iterancestors("div", "blockquote", *LISTS))[:4]:
        previous, parent = step.getprevious(), step.getparent()
        if previous is None:
            before = (parent.text or "").strip() if parent is not None else ""
        else:
            before = (previous.tail or "").strip() or text_of(previous)
        if before:
            return leads_in(before) and (previous is not None or len(before) > 25)
    return False


def _names(element: Element) -> str:
    """The words of its class and id."""
    classes = element.get("class", "")
    if not classes and "id" not in element.attrib:
        return ""
    if any(map(_SECTION.fullmatch, classes.split())) or element.tag in (*HEADINGS, "dt", "pre", "article", "main"):
        return ""
    identifier = element.get("id", "")
    words = _NAME_PARTS.findall(identifier[:100].lower() if identifier.isupper() else identifier[:100])
    heading = next((child for child in element[:3] if child.tag in HEADINGS), None)
    if words and heading is not None and words[0].lower() in text_of(heading).lower():
        words = words if words[-1].lower() in ("contents", "posts", "articles") else []
    return " ".join([*_NAME_PARTS.findall(classes[:300]), *words]).lower()


def _leads_away(link: Element, parent: Element) -> bool:
    target = link.get("href")
    return target is not None and not (parent.tag in (*HEADINGS, "dt") and target.startswith("#"))


def _holds_the_page(size: Size, page: Size, least: int) -> bool:
    return size.prose > max(least, page.prose / 2) and size.link_share < 0.5


def _heading_in(element: Element) -> Element | None:
    return next(element.iter(*HEADINGS), None)


def _within(element: Element, *tags: str) -> bool:
    return next(element.iterancestors(*tags), None) is not None


def _length(text: str | None) -> int:
    return sum(map(len, text.split())) if text else 0
