"""Writing many files as one step.

New contents are first written in full under `.research/pending/`. Renaming the manifest into that folder is the
moment of commit: before it the folder is rubbish, and after it anyone who finds it moves the files into place.
"""

import json
import os
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from ...corpus.patience import patiently
from .errors import KmsError, NotUtf8

T = TypeVar("T")

LOCK_WAIT_SECONDS = 120
_PENDING = ".research/pending"
_MANIFEST = f"{_PENDING}/manifest.json"
_ATTEMPTS = 5


class Files:
    """A knowledge base's files as they will be: reads see the writes, and the disk sees nothing yet."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._found: dict[str, bytes | None] = {}
        self._written: dict[str, bytes | None] = {}

    def read(self, path: str) -> str | None:
        """The exact text, line ends and byte-order mark included, or None if there is no such file."""
        content = self._content(path)
        try:
            return None if content is None else content.decode()
        except UnicodeDecodeError as error:
            raise NotUtf8(
                f"{self.root / path} is not UTF-8, so Citewell cannot add to it. Save it as UTF-8."
            ) from error

    def view(self, path: str) -> str | None:
        """The text for reading only, whatever editor saved it."""
        content = self._content(path)
        return None if content is None else content.decode("utf-8-sig", "replace").replace("\r\n", "\n")

    def write(self, path: str, text: str | None) -> None:
        """None deletes the file."""
        self._content(path)
        self._written[path] = None if text is None else text.encode()

    def changes(self) -> list[tuple[str, bytes | None, bytes | None]]:
        return [(path, self._found[path], new) for path, new in self._written.items() if new != self._found[path]]

    def _content(self, path: str) -> bytes | None:
        if path not in self._found:
            self._found[path] = _bytes(self.root / path)
        return self._written.get(path, self._found[path])


def transact(root: Path, work: Callable[[Files], T]) -> T:
    """Run `work` under the lock, and save all that it writes or none of it."""
    with _locked(root):
        _finish(root)
        # An editor takes no lock, so the work starts over if a file was saved meanwhile.
        for _ in range(_ATTEMPTS):
            files = Files(root)
            result = work(files)
            if _prepare(root, files.changes()):
                _finish(root)
                return result
    raise KmsError(f"Another program keeps changing the files in {root}, so nothing was saved. Close it and try again.")


def settle(root: Path) -> None:
    """Wait for a commit that is under way, or complete one that was cut short."""
    if (root / _MANIFEST).exists():
        with _locked(root):
            _finish(root)


def is_unsettled(root: Path) -> bool:
    return (root / _MANIFEST).exists()


@contextmanager
def _locked(root: Path) -> Iterator[None]:
    try:
        (root / ".research").mkdir(parents=True, exist_ok=True)
        with FileLock(root / ".research" / "lock", timeout=LOCK_WAIT_SECONDS):
            yield
    except Timeout as error:
        raise KmsError(f"Another process has held {root} for {LOCK_WAIT_SECONDS} s. Stop it and try again.") from error
    except OSError as error:
        outcome = (
            "The change is recorded, and is completed at the next use" if is_unsettled(root) else "Nothing changed"
        )
        raise KmsError(f"Cannot write to {root}: {error}. {outcome}. Check free space and permissions.") from error


def _prepare(root: Path, changes: list[tuple[str, bytes | None, bytes | None]]) -> bool:
    """Stage the files and commit, unless one of them is no longer as it was read."""
    pending = root / _PENDING
    try:
        pending.mkdir()
        manifest = []
        for number, (path, old, new) in enumerate(changes):
            if new is not None:
                (root / path).parent.mkdir(parents=True, exist_ok=True)
                _write(pending / str(number), new)
            editable = path.endswith(".md") and old is not None
            base = old.decode(errors="replace") if editable and old else ""
            manifest.append({"path": path, "delete": new is None, "base": base})
        _write(pending / "manifest.new", json.dumps(manifest, ensure_ascii=False).encode())
        if any(_bytes(root / path) != old for path, old, _ in changes):
            return False
        (pending / "manifest.new").replace(root / _MANIFEST)
        return True
    finally:
        if not is_unsettled(root):
            shutil.rmtree(pending, ignore_errors=True)


def _finish(root: Path) -> None:
    pending = root / _PENDING
    if is_unsettled(root):
        _sync(pending)
        steps = _steps(root)
        for number, (target, delete, base) in enumerate(steps):
            _apply(pending / str(number), target, delete, base)
        for folder in {target.parent for target, _, _ in steps if target.parent.exists()}:
            _sync(folder)
        patiently((root / _MANIFEST).unlink)
    shutil.rmtree(pending, ignore_errors=True)


def _steps(root: Path) -> list[tuple[Path, bool, bytes]]:
    try:
        entries = json.loads((root / _MANIFEST).read_bytes())
        steps = [(root / entry["path"], entry["delete"], entry["base"].encode()) for entry in entries]
        if any(".." in target.relative_to(root).parts for target, _, _ in steps):
            raise ValueError("a path leaves the knowledge base")
    except (ValueError, KeyError, TypeError) as error:
        raise KmsError(f"{root / _MANIFEST} is damaged ({error}). Delete its folder, then run the audit.") from error
    return steps


def _apply(staged: Path, target: Path, delete: bool, base: bytes) -> None:
    """May be repeated. A person can have typed in the target since the commit, if a crash came between."""
    current = _bytes(target) if target.suffix == ".md" else None
    edited = current is not None and current != base
    if delete:
        if not edited:
            patiently(lambda: target.unlink(missing_ok=True))
    elif staged.exists():
        if current is not None and edited:
            # Kept beside the staged file, which must stay as it is in case this step is cut short too.
            merged = staged.with_suffix(".merged")
            _write(merged, _merge(base, staged.read_bytes(), current))
            _put(merged, target)
            staged.unlink()
        else:
            _put(staged, target)


def _put(staged: Path, target: Path) -> None:
    if target.exists():
        shutil.copymode(target, staged)
    patiently(lambda: staged.replace(target))


def _merge(base: bytes, ours: bytes, theirs: bytes) -> bytes:
    """Both sets of changes, line by line. Where they touch the same line, theirs stands."""
    lines = base.splitlines(keepends=True)
    their_lines = theirs.splitlines(keepends=True)
    added: dict[int, list[bytes]] = defaultdict(list)
    dropped: set[int] = set()
    for start, end, new in _edits(lines, their_lines):
        added[start] += new
        dropped.update(range(start, end))
    for start, end, new in _edits(lines, ours.splitlines(keepends=True)):
        if dropped.isdisjoint(range(start, end)) and not (new and set(new) <= set(added[start])):
            added[start] = new + added[start]
            dropped.update(range(start, end))
    merged = [
        line for at in range(len(lines) + 1) for line in added[at] + ([] if at in dropped else lines[at : at + 1])
    ]
    return b"".join([*(line if line.endswith(b"\n") else line + b"\n" for line in merged[:-1]), *merged[-1:]])


def _edits(old: list[bytes], new: list[bytes]) -> list[tuple[int, int, list[bytes]]]:
    opcodes = SequenceMatcher(None, old, new).get_opcodes()
    return [(start, end, new[first:last]) for tag, start, end, first, last in opcodes if tag != "equal"]


def _bytes(path: Path) -> bytes | None:
    try:
        return patiently(path.read_bytes)
    except FileNotFoundError:
        return None


def _write(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _sync(folder: Path) -> None:
    """Make renames outlast a power cut. Windows cannot open a folder for this."""
    if os.name != "nt":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
