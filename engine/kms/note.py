"""A note that is being changed, and the bookkeeping that makes it true of its finished text."""

import re
from contextlib import suppress
from datetime import date

from ..evidence.chain import Sentence
from ..evidence.markup import escape
from .catalog import Entry, describe
from .changes import Draft
from .copies import Copies, local_path
from .front import Value, entry_for, same_value
from .journal import Files
from .names import folded, name_key
from .page import SOURCES_HEADING, Page
from .records import OwnLine, PageRecord, Role, Written, load, page_path, record_path, save
from .remarks import remarks
from .statements import read_statements
from .syntax import citation, citations, compose, link_target

# On a page that another program wrote, these are its bookkeeping, which we carry on. All other keys stay.
_BOOKKEEPING = ("related", "sources", "claims", "confidence")


class Note:
    def __init__(self, slug: str, files: Files, copies: Copies, change_id: str) -> None:
        self.slug = slug
        self.change_id = change_id
        self._files = files
        self._copies = copies
        self.text_before = files.read(page_path(slug))
        self.record_before = files.read(record_path(slug))
        # The record of a page that a person has deleted is of no use to a new page of that name.
        record = None if self.text_before is None else load(files, record_path(slug), PageRecord)
        self.page = Page(self.text_before or "", record or PageRecord())
        self.lines_before = self.page.own_lines()
        self.spare: set[str] = set()
        self._facts: dict[str, Value] = {}
        self.lang = describe(slug, self.page).lang
        if record is None:
            self._inherit()

    @property
    def changed(self) -> bool:
        return str(self.page) != (self.text_before or "")

    def introduce(self, draft: Draft) -> None:
        """Give a new note its title."""
        self.lang = draft.lang
        self._facts = {"type": "note", "kind": draft.kind, "title": " ".join(draft.title.split()), "aliases": []}
        self._facts |= {"lang": draft.lang} | ({"query": draft.query} if draft.query else {})
        self.page.insert(0, compose("title", [self.remark(escape(draft.title))], 1))

    def learn_names(self, draft: Draft) -> None:
        """So that the next run finds this note by any of them."""
        title = str(self._facts.get("title") or describe(self.slug, self.page).title)
        known = self._facts.get("aliases")
        aliases = [str(alias) for alias in (known if isinstance(known, list) else self.page.front.items("aliases"))]
        keys = {name_key(name) for name in (title, *aliases)}
        for name in (" ".join(name.split()) for name in (draft.title, *draft.aliases)):
            if name and name_key(name) not in keys:
                keys.add(name_key(name))
                aliases.append(name)
                self._facts["aliases"] = aliases
        claims = (claim for block in draft.blocks for each in block.sentences for claim in each.claims)
        if draft.private or any(claim.source.private for claim in claims):
            self._facts["private"] = True

    def cite(self, sentence: Sentence, role: Role = "statement") -> Written:
        stored = [self.page.record.claims.setdefault(claim.id, self._copies.keep(claim)) for claim in sentence.claims]
        numbers = sorted({claim.number for claim in stored})
        marks = [citation(number, self._copies.file(number), translated=sentence.translated) for number in numbers]
        ids = list(dict.fromkeys(claim.id for claim in sentence.claims))
        text = " ".join(sentence.text.split())
        return Written(text, "statement" if ids else role, " ".join(marks), ids, sentence.translated, [self.change_id])

    def remark(self, text: str) -> Written:
        return Written(text, "notice", by=[self.change_id])

    def finish(self, slugs: dict[str, str]) -> Entry:
        """Bring the Sources block and the front matter up to date. `slugs` are the notes that exist, by folded name."""
        page, record = self.page, self.page.record
        self._update_record()
        entry = describe(self.slug, page)
        self._list_sources(entry)
        page.prune()
        used = {id_ for said in read_statements(page) if said.current for id_ in said.claim_ids}
        confidences = [record.claims[id_].confidence for id_ in sorted(used) if id_ in record.claims]
        confidences += [record.inherited_confidence] * record.inherited_claims
        related = [slugs[link] for link in entry.links if link in slugs and link != folded(self.slug)]
        facts: dict[str, Value] = {
            **{key: value for key, value in self._facts.items() if key != "private"},
            "related": related,
            "sources": sorted(map(int, entry.cites)),
            "claims": len(confidences),
            "confidence": round(sum(confidences) / len(confidences), 2) if confidences else 0.0,
        }
        if self.text_before is None:
            facts["created"] = date.today()
        for key, value in facts.items():
            self._state(key, value)
        self._state("updated", date.today(), always=True)
        if entry.private or "private" in self._facts:
            self._state("private", True)
        return describe(self.slug, page)

    def save(self) -> None:
        self._update_record()
        self._files.write(page_path(self.slug), str(self.page))
        save(self._files, record_path(self.slug), self.page.record)

    def _update_record(self) -> None:
        record = self.page.record
        record.lines = self.page.own_lines() + [line for line in self.page.lost if line.kind != "source"]
        used = {id_ for line in record.lines for sentence in line.sentences for id_ in sentence.claims}
        record.claims = {id_: claim for id_, claim in record.claims.items() if id_ in used | self.spare}

    def _inherit(self) -> None:
        front, record = self.page.front, self.page.record
        record.front = {key: front.entry(key) for key in _BOOKKEEPING if front.entry(key)}
        with suppress(ValueError):
            record.inherited_claims = min(max(int(front.text("claims")), 0), 100_000)
            record.inherited_confidence = min(1.0, max(0.0, float(front.text("confidence"))))
        # `related` may name notes that the text does not link to, and then it is someone's own list.
        if not {folded(slug) for slug in front.items("related")} <= set(describe(self.slug, self.page).links):
            record.front.pop("related", None)

    def _state(self, key: str, value: Value, *, always: bool = False) -> None:
        """Set a key, unless a person has changed it or commented on it."""
        front, record = self.page.front, self.page.record
        found = front.entry(key)
        commented = found != record.front.get(key) and re.search(r"\s#", found)
        ours = key in record.front and same_value(found, record.front[key])
        if not found or ((ours or always) and not commented):
            record.front[key] = entry_for(key, value)
            front.put(record.front[key])

    def _list_sources(self, entry: Entry) -> None:
        page = self.page
        heading = page.sources_heading()
        start = page.chunks.index(heading) if heading else len(page.chunks)
        theirs = [chunk for chunk in page.chunks[start:] if not chunk.own]
        listed = {number[1] for chunk in theirs if (number := re.match(r"(\d+)\. .*(?:\]\(|://)", chunk.text))}
        wanted = [
            line for number in sorted(entry.cites, key=int) if number not in listed if (line := self._source(number))
        ]
        if any(cited["dagger"] for chunk in page.chunks for cited in citations(chunk.text)):
            explained = any(chunk.text.startswith("†") for chunk in theirs)
            wanted += [] if explained else [OwnLine(remarks(self.lang).dagger, "source")]
        present = [chunk for chunk in page.chunks if chunk.own and chunk.own.kind == "source"]
        if [chunk.text for chunk in present] == [line.text for line in wanted]:
            return
        for chunk in present:
            page.remove(chunk)
        heading = heading or page.insert(len(page.chunks), OwnLine(SOURCES_HEADING, "heading", 2))
        at = page.chunks.index(heading) + 1
        for line in wanted:
            while (
                at < len(page.chunks)
                and page.chunks[at].shape == "source"
                and _rank(page.chunks[at].text) < _rank(line.text)
            ):
                at += 1
            page.insert(at, line)
            at += 1

    def _source(self, cited: str) -> OwnLine | None:
        number = int(cited)
        known = self._copies.address(number)
        if known is None:
            return None
        url, title = known
        if url != local_path(url):
            lines = sorted({claim.excerpt.line for claim in self.page.record.claims.values() if claim.number == number})
            address = escape(local_path(url)) + (f":{', '.join(map(str, lines))}" if lines else "")
        else:
            address = link_target(url)
        target = f"../sources/{link_target(self._copies.file(number))}"
        return OwnLine(f"{number}. [{escape(title or url)}]({target}) — {address}", "source")


def _rank(line: str) -> float:
    number = line.partition(".")[0]
    return int(number) if number.isdecimal() else float("inf")
