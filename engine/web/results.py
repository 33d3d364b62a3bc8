"""What a search gives. Snippets are left behind: they are never evidence, and some services forbid storing them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from .addresses import identity


@dataclass(frozen=True)
class Result:
    url: str
    title: str = ""


@dataclass(frozen=True)
class Found:
    results: list[Result]
    warnings: list[str] = field(default_factory=list)
    """One for each backend that failed while another answered."""


def interleaved(result_lists: Iterable[Sequence[Result]]) -> list[Result]:
    """Every list's first, then every list's second, with each source once."""
    merged: dict[str, Result] = {}
    for row in zip_longest(*result_lists):
        for result in filter(None, row):
            merged.setdefault(identity(result.url), result)
    return list(merged.values())
