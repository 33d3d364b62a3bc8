"""Files that other processes read while we write them."""

import secrets
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_PAUSES_SECONDS = (0.005, 0.02, 0.05, 0.2, 0.5) if sys.platform == "win32" else ()


def make_private(folder: Path) -> None:
    """A folder directly under the home folder. Both are for their owner alone."""
    for each in (folder.parent, folder):
        each.mkdir(mode=0o700, parents=True, exist_ok=True)


def write_whole(path: Path, text: str, *, private: bool) -> None:
    """A reader sees the old text or the new, never a part."""
    if private:
        make_private(path.parent)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        draft.write_text(text, encoding="utf-8")
        patiently(lambda: draft.replace(path))
    finally:
        draft.unlink(missing_ok=True)


def keep_newest(folder: Path, count: int) -> None:
    """Bound a cache of JSON files. Another process may be doing the same."""
    if len(files := list(folder.glob("*.json"))) > count:
        with suppress(FileNotFoundError):
            for file in sorted(files, key=lambda file: file.stat().st_mtime)[:-count]:
                file.unlink()


def patiently(step: Callable[[], T]) -> T:
    """Windows refuses to replace a file that is being read, and to read one that is being replaced."""
    for pause in _PAUSES_SECONDS:
        try:
            return step()
        except PermissionError:
            time.sleep(pause)
    return step()
