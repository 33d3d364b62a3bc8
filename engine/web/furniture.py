"""Tells a page's menus, banners and footers from what it has to say."""

import re
from dataclasses import dataclass

from ...corpus.formats.html_layout import BLOCKS, LISTS
from ...corpus.formats.html_tree import HEADINGS, Element, text_of

_TAGS = ("nav", "footer", "dialog", "search")
_ROLES = ("navigation", "banner", "contentinfo", "search", "menu", "menubar", "dialog", "alertdialog", "doc-toc")
_NAMED = re.compile(
    r"\b(nav(bar|box|header|footer|igation)?|(main|sub|top|search)?menu|breadcrumbs?|(?<!card )(?<!table )(print)?footer"
    r"|toc|table of contents|tagline|masthead|pagination|pager|skip links?|catlinks|(top|bottom)lang|reflist|noprint"
    r"|share|sharing|sharedaddy|newsletter|ads?|advert(isement)?|comments? (area|list|section|form)|disqus"
    r"|related (posts?|articles?|news|stories))\b"
)
_CONSENT = re.compile(r"cookie|consent|gdpr|pdpa|onetrust|didomi")
_DOUBTFUL = re.compile(r"\b(side ?bar|aside|widget|related|recommended|comments|promo|banner|popup|modal|social)\b")
_PAGE_HEADER = re.compile(r"(site|page|main|global|top)?[-_]?(header|topbar)", re.I)
# Manuals name each section after its heading, and blogs name an article after its tags.
_SECTION = re.compile(r"\b(sect(ion|\d)|chapter|refentry|refsect\d|example|hentry)\b")
_NOTE = re.compile(r"note|admonition|callout|warning|tip")
_NAME_PARTS = re.compile(r"[A-Z]?[a-z]+\d*|[A-Z]+")
_MARKS = re.compile(r"\b(mw-editsection|mw-cite-backlink|mw-jump-link|skip-link|noprint)\b")
_FOOTNOTE_MARK = re.compile(r"\[[^\]]{1,20}\]")
WALL = re.compile(
    r"\b(we|(this|our) (web ?)?site)( and our( \w+){1,2})?( also)? uses?( \w+){0,2} cookies|accept (all )?cookies"
    r"|we value your privacy|(please|need to|must) (enable|turn on) (javascript|js|cookies)|enable javascript and"
    r"|checking your browser|verify(ing)? (that )?you are (a )?human"
    r"|(เว็บไซต์|เรา).{0,25}ใช้(งาน)?คุกกี้|ยอมรับ(การใช้(งาน)?)?คุกกี้|(กรุณา|โปรด)เปิด.{0,12}javascript",
    re.I,
)
_LONGEST_BANNER = 1500


@dataclass
class Size:
    """Characters other than white space."""

    prose: int = 0
    linked: int = 0
    links: int = 0
    has_content_mark: bool = False
    """It is or holds a `main`, an `article` or the first-level heading."""

    @property
    def link_share(self) -> float:
        return self.linked / max(1, self.prose + self.linked)


def measure(root: Element) -> dict[Element, Size]:
    sizes = {element: Size() for element in root.iter()}
    for element, size in reversed(sizes.items()):
        size.prose += _length(element.text)
        size.has_content_mark |= element.tag in ("main", "article", "h1") or element.get("role") == "main"
        parent = element.getparent()
        if parent is None or parent not in sizes:
            continue
        if element.tag == "a" and _leads_away(element, parent):
            size.prose, size.linked, size.links = 0, size.prose + size.linked, int(size.prose + size.linked > 0)
        whole = sizes[parent]
        whole.prose += size.prose + _length(element.tail)
        whole.linked += size.linked
        whole.links += size.links
        whole.has_content_mark |= size.has_content_mark
    return sizes


def is_furniture(element: Element, size: Size, page: Size) -> bool:
    if element.tag not in BLOCKS:
        return element.tag in _TAGS or _is_mark(element)
    if element.tag == "body" or size.prose + size.linked == 0:
        return False
    if is_banner(element, size):
        return True
    if element.tag in _TAGS or element.get("role") in _ROLES:
        # An unclosed `nav` swallows the page, and a quotation's footer is its attribution.
        return not _holds_the_page(size, page, least=1000) and not _within(element, "blockquote", "figure")
    if size.has_content_mark and size.prose > 0.2 * page.prose:
        return False
    if _NAMED.search(_names(element)) and not _holds_the_page(size, page, least=0):
        return True
    return _is_page_header(element, size, page) or _is_link_list(element, size)


def is_banner(element: Element, size: Size) -> bool:
    """A request for consent, or to turn something on before the page will show."""
    if size.prose > _LONGEST_BANNER or element.tag in ("pre", "li", "td", "dd", "blockquote"):
        return False
    if _CONSENT.search(_names(element)) and not size.has_content_mark:
        text = text_of(element)
        return bool(WALL.search(text)) or (_has_controls(element) and bool(re.search("cookie|คุกกี้", text, re.I)))
    is_paragraph = size.prose < 500 and not any(child.tag in BLOCKS for child in element)
    return is_paragraph and bool(WALL.search(text_of(element)[:160]))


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
    if element.tag == "a" and "#" in element.get("href", "") and _FOOTNOTE_MARK.fullmatch(text_of(element)):
        return True
    return bool(_MARKS.search(element.get("class", "")))


def _is_page_header(element: Element, size: Size, page: Size) -> bool:
    names = (element.get("id", ""), *element.get("class", "").split())
    if element.tag != "header" and not (element.tag == "div" and any(map(_PAGE_HEADER.fullmatch, names))):
        return False
    if size.prose > min(400, page.prose / 2) or _within(element, "main", "article", "section"):
        return False
    return size.links > 1 or next(element.iter(*HEADINGS), None) is None


def _is_link_list(element: Element, size: Size) -> bool:
    if size.link_share < 0.8 or element.tag not in (*LISTS, "dl", "div", "p", "table", "section", "aside", "center"):
        return False
    if element.tag == "p" and size.link_share < 0.9 and text_of(element).endswith("."):
        return False
    if (
        size.links < 2
        and element.tag not in LISTS
        and (size.linked > 30 or next(element.iter(*HEADINGS), None) is not None)
    ):
        return False
    # Links that are an entry's or a cell's text, or that a sentence leads in to, are part of what the page says.
    in_entry = _within(element, "li", "dd", "dt", "pre", *HEADINGS) or element.xpath("ancestor::table[1]//th[1]")
    return not (in_entry or element.find(".//th") is not None or _is_led_in(element))


def _is_led_in(element: Element) -> bool:
    for step in (element, *element.iterancestors("div", "blockquote", *LISTS))[:4]:
        previous, parent = step.getprevious(), step.getparent()
        if previous is None:
            before = (parent.text or "").strip() if parent is not None else ""
        else:
            before = (previous.tail or "").strip() or text_of(previous)
        if before:
            return before.endswith((":", "ดังนี้", "ต่อไปนี้", "ได้แก่")) and (previous is not None or len(before) > 25)
    return False


def _names(element: Element) -> str:
    """The words of its class and id."""
    classes = element.get("class", "")
    if not classes and "id" not in element.attrib:
        return ""
    if _SECTION.search(classes) or element.tag in (*HEADINGS, "dt", "pre", "article", "main"):
        return ""
    identifier = element.get("id", "")
    words = _NAME_PARTS.findall(identifier[:100].lower() if identifier.isupper() else identifier[:100])
    if words and len(element) and element[0].tag in HEADINGS and words[0].lower() in text_of(element[0]).lower():
        words = words if words[-1].lower() in ("contents", "posts", "articles") else []
    return " ".join([*_NAME_PARTS.findall(classes[:300]), *words]).lower()


def _leads_away(link: Element, parent: Element) -> bool:
    target = link.get("href")
    return target is not None and not (parent.tag in (*HEADINGS, "dt") and target.startswith("#"))


def _holds_the_page(size: Size, page: Size, least: int) -> bool:
    return size.prose > max(least, page.prose / 2) and size.link_share < 0.5


def _has_controls(element: Element) -> bool:
    return next(element.iter("button", "a", "input"), None) is not None


def _within(element: Element, *tags: str) -> bool:
    return next(element.iterancestors(*tags), None) is not None


def _length(text: str | None) -> int:
    return sum(map(len, text.split())) if text else 0
