"""HTML to a tree that holds only what a reader sees."""

import re
from collections.abc import Callable

from lxml import etree

from ..errors import CitewellError

Element = etree._Element

MAX_DEPTH = 2048
"""The parser's own limit."""

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_UNSEEN_TAGS = frozenset({
    "title", "script", "style", "noscript", "noframes", "template", "iframe", "svg", "canvas", "audio", "video",
    "select", "datalist", "textarea", "annotation", "annotation-xml", "rt", "rp", "s", "del", "strike",
})  # fmt: skip
_UNSEEN_CLASSES = frozenset({"sr-only", "visually-hidden", "screen-reader-text", "line-through", "headerlink"})
_STRUCK = re.compile(r"text-decoration(?:-line)?\s*:[^;:]*line-through", re.I)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_CLASS_SELECTOR = re.compile(r"\w*\.([\w-]+)")
# Browsers read on after these end tags; the parser would not.
_EARLY_END = re.compile(r"</(?:body|html)\s*>", re.I)
# Pages converted from Windows code pages keep their quote marks and dashes as control characters.
_CONTROLS = {chr(code): bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}
_STRAY = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff]")


class UnusableHtml(CitewellError):
    """The message is the reason."""


def parse(html: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(_EARLY_END.sub("", html).encode(errors="replace"), parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise UnusableHtml(f"its HTML is nested more than {MAX_DEPTH} levels deep")
    return etree.Element("html") if root is None else root


def clear_unseen(root: Element) -> None:
    """Empty scripts, controls, hidden elements and struck-out text."""
    classes = _UNSEEN_CLASSES | _struck_classes(root)

    def unseen(element: Element) -> bool:
        if element.tag in _UNSEEN_TAGS:
            return True
        if element.tag == "button":
            # A button in a heading is the title of a section that folds.
            return next(element.iterancestors(*HEADINGS, "dt"), None) is None
        if not element.attrib or element.tag in ("html", "body"):
            return False
        style = element.get("style", "")
        return (
            element.get("hidden") not in (None, "until-found")
            or (element.tag in ("span", "i", "a") and element.get("aria-hidden") == "true")
            or bool(style and (_HIDDEN.search(style) or _STRUCK.search(style)))
            or not classes.isdisjoint(element.get("class", "").split())
        )

    clear_where(root, unseen)


def clear_where(root: Element, unwanted: Callable[[Element], bool]) -> None:
    """Emptied elements stay in place, so that list items keep their numbers and cells their columns."""
    found: list[Element] = []
    walk = etree.iterwalk(root, events=("start",))
    for _, element in walk:
        if element is not root and unwanted(element):
            found.append(element)
            walk.skip_subtree()
    for element in found:
        element.clear(keep_tail=True)


def printable(text: str) -> str:
    return _STRAY.sub(lambda stray: _CONTROLS.get(stray[0], ""), text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def text_of(element: Element) -> str:
    return one_line(etree.tostring(element, method="text", encoding="unicode", with_tail=False))


def _struck_classes(root: Element) -> set[str]:
    """Word processors export struck-out text as a class, defined in the page's own style sheet."""
    rules = (rule.rpartition("{") for sheet in root.iter("style") for rule in (sheet.text or "").split("}"))
    return {
        match[1]
        for selectors, _, declarations in rules
        if _STRUCK.search(declarations)
        for selector in selectors.rpartition("{")[2].split(",")
        if (match := _CLASS_SELECTOR.fullmatch(selector.strip()))
    }
