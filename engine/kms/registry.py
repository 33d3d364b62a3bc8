"""Citation numbers: `.research/sources.json`."""

import json
from collections.abc import Iterable
from functools import cached_property, lru_cache

from ..evidence.chain import LOCAL_SCHEME
from ..web.addresses import identity
from .catalog import Entry
from .errors import KmsError
from .front import FrontMatter
from .journal import Files
from .records import FORMAT_PATH

PATH = ".research/sources.json"


class Registry:
    def __init__(self, files: Files, pages: Iterable[Entry]) -> None:
        self._files = files
        self._cited = {int(number): file for page in pages for number, file in page.cites.items()}
        self._stored = self._read()
        self._by_url: dict[str, list] = self._stored["by_url"]
        self._by_number = {entry[0]: (url, entry[1]) for url, entry in reversed(self._by_url.items())}
        # A registry restored from an older backup must not give out a number that a page already shows.
        self._last = max(self._stored["next"], *self._by_number, *self._cited, 0)

    def find(self, url: str) -> int | None:
        return self._by_url[url][0] if url in self._by_url else self._by_identity.get(_identity(url))

    def number(self, url: str, title: str) -> int:
        """The address's number, given now if it has none."""
        number = self.find(url)
        if number is None:
            self._last = number = self._by_identity[_identity(url)] = self._last + 1
            self._by_url[url] = [number, title]
            self._by_number[number] = (url, title)
        return number

    def entry(self, number: int) -> tuple[str, str] | None:
        """The address and title."""
        return self._by_number.get(number)

    def linked_file(self, number: int) -> str:
        """The copy that pages link this number to, or ''."""
        file = self._cited.get(number, "")
        return file if file.endswith(".md") and not set(file) & set("/\\:\0") else ""

    def save(self) -> None:
        if self._last != self._stored["next"] or self._files.view(PATH) is None:
            stored = {**self._stored, "next": self._last}
            self._files.write(PATH, json.dumps(stored, ensure_ascii=False, indent=1) + "\n")

    @cached_property
    def _by_identity(self) -> dict[str, int]:
        return {_identity(url): entry[0] for url, entry in reversed(self._by_url.items())}

    def _read(self) -> dict:
        text = self._files.view(PATH)
        if text is None:
            if self._files.view(FORMAT_PATH) is not None:
                raise self._damaged("it is missing")
            return self._from_copies()
        try:
            stored = json.loads(text)
        except ValueError as error:
            raise self._damaged(str(error)) from error
        match stored:
            case {"next": int(), "by_url": dict(by_url)}:
                owners: dict[int, str] = {}
                for url, entry in by_url.items():
                    match entry:
                        case [int(number), str(), *_] if number > 0:
                            if owners.setdefault(number, url) != url and _identity(owners[number]) != _identity(url):
                                raise self._damaged(f"{owners[number]} and {url} are both number {number}")
                        case _:
                            raise self._damaged(f'the entry for {url} is not [number, "title"]')
                return stored
        raise self._damaged('it needs a number "next" and an object "by_url"')

    def _from_copies(self) -> dict:
        """For a knowledge base that was copied here without its hidden folder."""
        by_url = {}
        for path in sorted((self._files.root / "sources").glob("*.md")):
            front = FrontMatter(Files(self._files.root).view(f"sources/{path.name}") or "")
            if front.text("url") and front.text("citation_index").isdecimal():
                by_url[front.text("url")] = [int(front.text("citation_index")), front.text("title")]
        return {"next": 0, "by_url": by_url}

    def _damaged(self, reason: str) -> KmsError:
        return KmsError(
            f"The citation registry {self._files.root / PATH} is damaged: {reason}. Nothing was written. "
            "Restore it from a backup or from git; each copy under sources/ also states its url and citation_index."
        )


@lru_cache(maxsize=100_000)
def _identity(url: str) -> str:
    return url if url.startswith(LOCAL_SCHEME) else identity(url)
