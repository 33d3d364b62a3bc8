"""From the settings to the user's documents."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ..corpus import usage
from ..corpus.collection import Collection
from ..corpus.errors import CitewellError
from ..corpus.excerpts import Hit
from ..corpus.library import Library
from .config import Config

KMS_PREFIX = "kms:"
_KMS_LOGS = ("runs", "log.md")
"""Never searched: a run's log lists the claims that were rejected as false."""
_LOG_NAME = "usage-log.tsv"


def open_library(config: Config, collection: str = "") -> Library:
    """The named collection, or every configured folder. The same folders give the same object."""
    if collection.startswith(KMS_PREFIX):
        if collection not in (known := _knowledge_bases(config)):
            raise CitewellError(
                f"No knowledge base is named {collection!r}. There are: {', '.join(known) or 'none yet'}."
            )
        return _library(((collection, config.kms_dir / collection.removeprefix(KMS_PREFIX)),), config.home, _KMS_LOGS)
    folders = _named(config.corpus_dirs)
    if collection:
        if collection not in folders:
            raise CitewellError(
                f"No collection is named {collection!r}. Use one of: {', '.join(collection_names(config))}."
            )
        folders = {collection: folders[collection]}
    for folder in folders.values():
        if not folder.is_dir():
            raise CitewellError(
                f"The document folder {folder} {'is not a folder' if folder.exists() else 'does not exist'}. "
                "Set CORPUS_DIR, or pass --corpus-dir, to the folder that holds your documents."
            )
    return _library(tuple(folders.items()), config.home)


def collection_names(config: Config) -> list[str]:
    return [*_named(config.corpus_dirs), *_knowledge_bases(config)]


def log_search(config: Config, library: Library, query: str, hits: list[Hit]) -> None:
    """A log that cannot be written, as in a read-only folder, never stops a search."""
    files = dict.fromkeys((hit.collection, hit.source) for hit in hits) or [
        (next(iter(library.collections)), usage.NO_HIT)
    ]
    for name, collection in library.collections.items():
        sources = [source for holder, source in files if holder == name]
        if sources and (log := _usage_log(config, collection)):
            try:
                usage.record(log, sources, query.encode(errors="replace").decode())
            except OSError as error:
                _warn_once(f"Searches are not logged: cannot write {log} ({error.strerror}). Set CORPUS_USAGE_LOG.")


def usage_of(config: Config, collection: Collection) -> dict[str, usage.Usage]:
    log = _usage_log(config, collection)
    try:
        return usage.tally(log) if log else {}
    except OSError as error:
        _warn_once(f"Searches are not counted: cannot read {log} ({error.strerror}). Set CORPUS_USAGE_LOG.")
        return {}


def _usage_log(config: Config, collection: Collection) -> Path | None:
    if config.usage_log.lower() == "off":
        return None
    if config.usage_log:
        return _chosen_log(config.usage_log)
    # A knowledge base is kept in git or a notes app, where a log would be litter.
    return (collection.cache if collection.name.startswith(KMS_PREFIX) else collection.root) / _LOG_NAME


@lru_cache
def _chosen_log(path: str) -> Path:
    log = Path(path).expanduser().resolve()
    with suppress(OSError):  # Writing the first row reports it.
        log.parent.mkdir(parents=True, exist_ok=True)
    return log


@lru_cache
def _warn_once(message: str) -> None:
    import logging

    logging.getLogger(__name__).warning(message)


@lru_cache(maxsize=32)
def _library(folders: tuple[tuple[str, Path], ...], home: Path, left_out: tuple[str, ...] = ()) -> Library:
    return Library(dict(folders), home / "indexes", left_out)


@lru_cache
def _named(corpus_dirs: tuple[Path, ...]) -> dict[str, Path]:
    folders: dict[str, Path] = {}
    for folder in corpus_dirs:
        folder = Path(os.path.abspath(folder))  # noqa: PTH100 - a link keeps its own name
        name = folder.name or "corpus"
        if folders.setdefault(name, folder) != folder:
            raise CitewellError(
                f"Two folders in CORPUS_DIR are both named {name!r}: {folders[name]} and {folder}. Rename one."
            )
    return folders


def _knowledge_bases(config: Config) -> list[str]:
    folders = config.kms_dir.iterdir() if config.kms_dir.is_dir() else ()
    names = (folder.name for folder in folders if folder.is_dir() and not folder.is_symlink())
    return sorted(KMS_PREFIX + name for name in names if not name.startswith("."))
