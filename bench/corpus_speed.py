"""Time and memory of corpus search, beside a plain scan, ripgrep and bm25s.

Usage: python bench/corpus_speed.py FOLDER [--scale]
FOLDER holds UTF-8 .txt files and is copied, not changed. Needs Linux, `rg` and `pip install bm25s`.
--scale adds ten copies of the text, and the same text as 20,000 files.
"""

import asyncio
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

import mcp
from corpus_scan import scan

from citewell.corpus.windows import windows
from citewell.corpus.words import terms, words

CITEWELL = [sys.executable, "-P", "-m", "citewell.server"]
WARM_UP = 10
"""Searches that load the server's code and are not counted."""


@dataclass
class Build:
    seconds: float
    cpu_seconds: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu_seconds:.1f} s of CPU)"


def varied_queries(folder: Path, count: int) -> list[str]:
    """Half are fragments that occur literally; half are two to five words from one place, in another order."""
    chance = random.Random(1)
    paths = sorted(folder.rglob("*.txt"))
    queries: set[str] = set()
    while len(queries) < count:
        lines = [line for line in chance.choice(paths).read_text(encoding="utf-8").splitlines() if len(line) > 80]
        line = " ".join(chance.choice(lines or [""]).split())
        start = chance.randrange(40)
        if len(line) > 80 and len(pool := words(line)) > 5:
            fragment = line[start : start + chance.randint(10, 35)].strip()
            queries.add(fragment if len(queries) % 2 else " ".join(chance.sample(pool, chance.randint(2, 5))))
    return chance.sample(sorted(queries), count)


def milliseconds(work: Callable[[str], object], queries: Iterable[str]) -> float:
    times = []
    for query in queries:
        started = time.perf_counter()
        work(query)
        times.append(1000 * (time.perf_counter() - started))
    return median(times)


def settings(folder: Path) -> dict[str, str]:
    return os.environ | {"CORPUS_DIR": str(folder), "CITEWELL_HOME": f"{folder}-home", "CORPUS_USAGE_LOG": ""}


def command_line(folder: Path, query: str) -> None:
    done = subprocess.run([*CITEWELL, "search", "--", query], env=settings(folder), capture_output=True, check=False)
    assert done.returncode in (0, 1), done.stderr.decode()


def timed(work: Callable[[], object]) -> Build:
    started, cpu = time.perf_counter(), sum(os.times()[:4])
    work()
    return Build(time.perf_counter() - started, sum(os.times()[:4]) - cpu)


def our_build(folder: Path, query: str) -> Build:
    """A whole process, from its start to the first hits, with the index saved."""
    shutil.rmtree(settings(folder)["CITEWELL_HOME"], ignore_errors=True)
    return timed(lambda: command_line(folder, query))


def bm25s_build(folder: Path) -> Build:
    """The same windows and terms. Its imports are not timed, and it saves nothing."""
    import bm25s

    def build() -> None:
        texts = (path.read_text(encoding="utf-8") for path in folder.rglob("*.txt"))
        tokens = [terms(text[window.start : window.end]) for text in texts for window in windows(text)]
        bm25s.BM25().index(tokens, show_progress=False)

    return timed(build)


def middle(builds: Iterable[Build]) -> Build:
    ordered = sorted(builds, key=lambda build: build.seconds)
    return ordered[len(ordered) // 2]


def child_megabytes() -> float:
    children = [pid for task in Path("/proc/self/task").glob("*/children") for pid in task.read_text().split()]
    status = Path(f"/proc/{children[0]}/status").read_text() if children else "VmHWM: nan"
    return float(status.partition("VmHWM:")[2].split()[0]) / 1024


async def over_stdio(folder: Path, queries: list[str]) -> float:
    server = mcp.StdioServerParameters(command=CITEWELL[0], args=[*CITEWELL[1:], "serve"], env=settings(folder))
    async with mcp.Client(server) as client:

        async def search(query: str) -> float:
            started = time.perf_counter()
            result = await client.call_tool("corpus_search", {"query": query})
            assert not result.is_error, result.content
            return 1000 * (time.perf_counter() - started)

        times = [await search(query) for query in queries][WARM_UP:]
        middle_ms, p95_ms = median(times), quantiles(times, n=20)[-1]
        print(
            f"  search over stdio: median {middle_ms:.2f} ms; p95 {p95_ms:.2f} ms, {p95_ms / middle_ms:.1f} times that"
        )
        print(f"  server memory, peak: {child_megabytes():.0f} MB")
        copies = text_copies(folder)
        with next(folder.rglob("*.txt")).open("a", encoding="utf-8") as file:
            file.write("\nAn added line.\n")
        await asyncio.sleep(2)
        edit_ms = await search("An added line")
        print(f"  first search after an edit: {edit_ms:.0f} ms; files read again: {len(text_copies(folder) - copies)}")
    return middle_ms


def text_copies(folder: Path) -> set[tuple[Path, int]]:
    """The index writes one for each file that it reads."""
    return {(path, path.stat().st_mtime_ns) for path in Path(settings(folder)["CITEWELL_HOME"]).rglob("texts/*")}


def beside_peers(folder: Path, queries: list[str]) -> tuple[Build, float]:
    print("As given")
    rounds = [(bm25s_build(folder), our_build(folder, queries[0])) for _ in range(3)]
    peer, build = map(middle, zip(*rounds, strict=True))
    print(f"  first build: {build}; bm25s {peer}; {build.seconds / peer.seconds:.2f} of its time")
    search_ms = asyncio.run(over_stdio(folder, queries))
    ripgrep = ["rg", "--fixed-strings", "--glob", "*.txt", "--"]
    for name, work in {
        "plain scan": lambda query: scan(folder, query),
        "ripgrep": lambda query: subprocess.run([*ripgrep, query, folder], capture_output=True, check=False),
    }.items():
        other_ms = milliseconds(work, queries[:25])
        print(f"  {name}: {other_ms:.1f} ms, {other_ms / search_ms:.1f} times the search")
    script = [sys.executable, Path(__file__).with_name("corpus_scan.py"), folder]
    ours = milliseconds(lambda query: command_line(folder, query), queries[:7])
    theirs = milliseconds(lambda query: subprocess.run([*script, query], capture_output=True, check=True), queries[:7])
    print(f"  whole process: {ours:.0f} ms; plain scan {theirs:.0f} ms; {ours / theirs:.2f} of its time")
    return build, search_ms


def at_scale(title: str, folder: Path, queries: list[str], given_build: Build, given_ms: float) -> None:
    print(title)
    build = our_build(folder, queries[0])
    print(f"  first build: {build}, {build.seconds / given_build.seconds:.1f} times as long")
    print(f"  the median search is {asyncio.run(over_stdio(folder, queries)) / given_ms:.1f} times as long")


def split_into(files: int, source: Path, target: Path) -> None:
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(source.rglob("*.txt")))
    size = len(text) // files + 1
    for number in range(files):
        path = target / str(number // 500) / f"{number}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text[number * size : (number + 1) * size], encoding="utf-8")


def main() -> None:
    source = Path(sys.argv[1])
    queries = varied_queries(source, WARM_UP + 400)
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(source, Path(scratch, "once"), copy_function=shutil.copyfile)
        given = beside_peers(folder, queries)
        if "--scale" in sys.argv:
            for copy in range(10):
                shutil.copytree(source, Path(scratch, "tenfold", str(copy)), copy_function=shutil.copyfile)
            at_scale("Ten copies", Path(scratch, "tenfold"), queries, *given)
            split_into(20_000, source, Path(scratch, "small"))
            at_scale("20,000 files", Path(scratch, "small"), queries, *given)


if __name__ == "__main__":
    main()
