"""One knowledge base. Every method is synchronous, and safe to call from several threads and processes."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from ..evidence.chain import Block, Claim, Sentence, Source
from ..files import keep_newest
from ..web.addresses import identity
from .catalog import Catalog, Entry, best_match, view_page
from .changes import Change, Committed, NoteInfo
from .commit import Commit
from .copies import Copies, Damage, Snapshots
from .editing import Editing, history_path
from .errors import KmsError
from .journal import Files, is_unsettled, settle, transact
from .listings import index_line, save_run_log
from .names import folded, name_key
from .page import Page
from .records import check_format, page_path
from .registry import PATH as REGISTRY_PATH
from .registry import Registry
from .statements import Statement, contexts, read_statements
from .undo import Undo

KEPT_HISTORIES = 500
"""More than there are job records to undo by."""


class KnowledgeBase:
    def __init__(self, path: Path, cache: Path) -> None:
        """`cache` is a disposable file outside the knowledge base."""
        self.name = path.name
        self.path = path
        self.digests_dir = path / ".research" / "digests"
        self._catalog = Catalog(path, cache)

    def exists(self) -> bool:
        """Cached digests or a dry run's log do not make a knowledge base."""
        marked = any((self.path / name).is_file() for name in ("index.md", REGISTRY_PATH))
        return marked or is_unsettled(self.path) or any((self.path / "pages").glob("*.md"))

    def check(self) -> None:
        """Raise now whatever would stop a commit later."""
        Editing(self._files(), self._entries(), "").files.read("log.md")

    def notes(self) -> list[NoteInfo]:
        return [entry.info() for entry in self._entries().values()]

    def find(
        self, title: str, aliases: Sequence[str] = (), slug: str = "", *, topic: bool | None = None
    ) -> NoteInfo | None:
        """The note for an idea. `topic` limits the search to topic pages, or to the other notes."""
        entries = [entry for entry in self._entries().values() if topic in (None, entry.kind == "moc")]
        entries.sort(key=lambda entry: entry.kind == "moc")
        found = best_match(entries, [title, *aliases], slug)
        found = found or next((entry for entry in entries if folded(entry.slug) == folded(slug)), None)
        return found.info() if found else None

    def note(self, slug: str) -> NoteInfo:
        return self._entries()[self._slug(slug)].info()

    def closing(self, slug: str) -> list[Block]:
        """Our Map and open questions, as a draft would give them."""
        lines = view_page(self._files(), self._slug(slug)).own_lines()
        return [
            Block(line.kind, tuple(Sentence(each.text) for each in line.sentences), line.depth)
            for line, following in pairwise([*lines, None])
            if line and (line.kind == "label" or (line.kind == "heading" and following and following.kind == "label"))
        ]

    def read(self, slug: str) -> str:
        return self._files().view(page_path(self._slug(slug))) or ""

    def index(self) -> str:
        text = self._files().view("index.md")
        return text if text is not None else "".join(f"{index_line(entry)}\n" for entry in self._entries().values())

    def run_logs(self) -> list[str]:
        """File names, newest first."""
        return sorted((path.name for path in (self.path / "runs").glob("*.md")), reverse=True)

    def file(self, folder: str, name: str) -> str:
        """A Markdown file that is directly in one of the base's own folders."""
        listed = (path.name for path in (self.path / folder).glob("*.md") if not path.is_symlink())
        if (text := self._files().view(f"{folder}/{name}") if name in listed else None) is None:
            raise KmsError(f"{self.name} has no file {name[:200]!r} in {folder}/.")
        return text

    def backlinks(self, slug: str) -> list[str]:
        """The slugs of the notes that link to this one."""
        slug = self._slug(slug)
        return [entry.slug for entry in self._entries().values() if folded(slug) in entry.links and entry.slug != slug]

    def links(self, slug: str) -> list[str]:
        """The slugs of the notes that this one links to."""
        entries, slug = self._entries(), self._slug(slug)
        slugs = {folded(known): known for known in entries if known != slug}
        return [slugs[link] for link in entries[slug].links if link in slugs]

    def claims(self, slug: str) -> list[Claim]:
        """What the page's current sentences rest on, in first-cited order."""
        page, claims = self._with_claims(slug)
        ids = dict.fromkeys(id_ for said in read_statements(page) if said.current for id_ in said.claim_ids)
        return [claims[id_] for id_ in ids if id_ in claims]

    def claims_from_before(self, source: Source) -> list[Claim]:
        """What any page rests on in this source, unless all of that is from this very text."""
        number = self._copies().cited_from_other_text(source)
        slugs = [entry.slug for entry in self._entries().values() if str(number) in entry.cites] if number else []
        claims = (claim for slug in slugs for claim in self.claims(slug))
        return list(
            {claim.id: claim for claim in claims if identity(claim.source.url) == identity(source.url)}.values()
        )

    def spare_claims(self, slug: str) -> list[Claim]:
        """Those that the last rewrite left uncited."""
        page, claims = self._with_claims(slug)
        used = {id_ for line in page.record.lines for sentence in line.sentences for id_ in sentence.claims}
        return [claim for id_, claim in claims.items() if id_ not in used]

    def statements(self, slug: str) -> list[Statement]:
        page, claims = self._with_claims(slug)
        found = []
        statements = read_statements(page)
        for said, context in zip(statements, contexts(page, statements), strict=True):
            ids = said.claim_ids
            if said.origin != "ours":
                cited = [id_ for id_, stored in page.record.claims.items() if stored.number in said.numbers]
                ids = [id_ for id_ in ids if id_ in cited] + [id_ for id_ in cited if id_ not in ids]
            resting = tuple(claims[id_] for id_ in ids if id_ in claims)
            found.append(
                Statement(
                    said.line,
                    said.text,
                    said.numbers,
                    resting,
                    said.origin,
                    said.role,
                    said.superseded,
                    said.translated,
                    context,
                    said.written.text if said.written and said.origin == "ours" else "",
                    said.marks,
                    tuple(page.record.claims[claim.id].number for claim in resting),
                )
            )
        return found

    def source(self, number: int) -> Source:
        """A cited source, with the text of its copy as that is on disk now: empty if the copy is gone."""
        return self.source_reader()(number)

    def source_reader(self) -> Callable[[int], Source]:
        """`source` for many numbers in turn, with one look at the pages and the registry."""
        registry = Registry(self._files(), self._entries().values())

        @lru_cache(maxsize=64)
        def read(number: int) -> Source:
            source = Copies(Files(self.path), registry).source(number)
            if source is None:
                raise KmsError(f"{self.name} has no source {number}. A note lists its numbers under Sources.")
            return source

        return read

    def damaged_sources(self) -> list[Damage]:
        return self._copies().damaged({int(number) for entry in self._entries().values() for number in entry.cites})

    def commit(self, change: Change) -> Committed:
        keep_newest((self.path / history_path(change.id)).parent, KEPT_HISTORIES)
        return transact(self.path, lambda files: Commit(self._editing(files, change.id), change).run())

    def undo(self, change_id: str) -> list[str]:
        """Returns warnings about what had to stay."""
        if not self.exists():
            raise KmsError(f"{self.path} holds no knowledge base, so there is nothing to undo.")
        return transact(self.path, lambda files: Undo(self._editing(files, change_id)).run())

    def save_log(self, name: str, text: str) -> str:
        """Save a run log and nothing else. Returns its path in the knowledge base."""
        return transact(self.path, lambda files: save_run_log(files, name, text))

    def _editing(self, files: Files, change_id: str) -> Editing:
        check_format(files)
        return Editing(files, self._catalog.entries(), change_id)

    def _files(self) -> Files:
        files = Files(self.path)
        check_format(files)
        settle(self.path)
        return Files(self.path)

    def _entries(self) -> dict[str, Entry]:
        self._files()
        return self._catalog.entries()

    def _copies(self) -> Copies:
        files = self._files()
        return Copies(files, Registry(files, self._entries().values()))

    def _with_claims(self, slug: str) -> tuple[Page, dict[str, Claim]]:
        """A claim's id is a hash of its text and passage, so one that was tampered with is left out."""
        files = self._files()
        page = view_page(files, self._slug(slug))
        snapshots = Snapshots(files)
        claims = {id_: snapshots.claim(stored) for id_, stored in page.record.claims.items()}
        return page, {id_: claim for id_, claim in claims.items() if claim.id == id_}

    def _slug(self, slug: str) -> str:
        settle(self.path)
        # The file alone proves nothing: macOS and Windows also find it under another spelling.
        if self._catalog.has_listed(slug) and (self.path / page_path(slug)).is_file():
            return slug
        if slug in (entries := self._entries()):
            return slug
        names = {folded(known): known for known in entries}
        if folded(slug) in names:
            return names[folded(slug)]
        named = [entry.slug for entry in entries.values() if name_key(slug[:200]) in entry.keys]
        near = named or [names[name] for name in get_close_matches(folded(slug[:200]), names, n=5, cutoff=0.5)]
        hint = f"Did you mean {', '.join(near)}?" if near else "Its index lists the notes."
        raise KmsError(f"{self.name} has no note {slug[:200]!r}. {hint}")
