"""Time and memory of corpus search, beside a plain scan, ripgrep and bm25s.

Usage: python bench/corpus_speed.py FOLDER [--scale]
FOLDER holds UTF-8 .txt files and is copied, not changed. Needs `rg` and `pip install bm25s`; memory is read on Linux.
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
from pathlib import Path
from statistics import median, quantiles

import mcp
from corpus_scan import scan

from citewell.corpus.words import terms, words

CITEWELL = [sys.executable, "-P", "-m", "citewell.server"]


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


def bm25s_build(folder: Path) -> float:
    import bm25s

    started = time.perf_counter()
    texts = (path.read_text(encoding="utf-8") for path in folder.rglob("*.txt"))
    windows = [terms(text[start : start + 1200]) for text in texts for start in range(0, len(text), 1000)]
    bm25s.BM25().index(windows, show_progress=False)
    return time.perf_counter() - started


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

        times = [await search(query) for query in queries][10:]
        print(f"  search over stdio: median {median(times):.2f} ms, p95 {quantiles(times, n=20)[-1]:.2f} ms")
        print(f"  server memory, peak: {child_megabytes():.0f} MB")
        with next(folder.rglob("*.txt")).open("a", encoding="utf-8") as file:
            file.write("\nAn added line.\n")
        await asyncio.sleep(2)
        print(f"  first search after an edit: {await search('An added line'):.0f} ms")
    return median(times)


def measure(title: str, folder: Path, queries: list[str]) -> tuple[float, float]:
    print(title)
    build_seconds = milliseconds(lambda query: command_line(folder, query), queries[:1]) / 1000
    print(f"  first search, with the index build: {build_seconds:.1f} s")
    return build_seconds, asyncio.run(over_stdio(folder, queries))


def compare(folder: Path, queries: list[str], build_seconds: float, search_ms: float) -> None:
    ripgrep = ["rg", "--fixed-strings", "--glob", "*.txt", "--"]
    for name, work in {
        "plain scan": lambda query: scan(folder, query),
        "ripgrep": lambda query: subprocess.run([*ripgrep, query, folder], capture_output=True, check=False),
    }.items():
        other_ms = milliseconds(work, queries[:15])
        print(f"  {name}: {other_ms:.1f} ms, {other_ms / search_ms:.1f} times the search")
    other_seconds = bm25s_build(folder)
    print(f"  bm25s build, same tokens: {other_seconds:.1f} s; ours is {build_seconds / other_seconds:.2f} of it")
    script = [sys.executable, Path(__file__).with_name("corpus_scan.py"), folder]
    ours = milliseconds(lambda query: command_line(folder, query), queries[:7])
    theirs = milliseconds(lambda query: subprocess.run([*script, query], capture_output=True, check=True), queries[:7])
    print(f"  whole process: citewell search {ours:.0f} ms, plain scan {theirs:.0f} ms")


def split_into(files: int, source: Path, target: Path) -> None:
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(source.rglob("*.txt")))
    size = len(text) // files + 1
    for number in range(files):
        path = target / str(number // 500) / f"{number}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text[number * size : (number + 1) * size], encoding="utf-8")


def main() -> None:
    source = Path(sys.argv[1])
    queries = varied_queries(source, 410)
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(source, Path(scratch, "once"), copy_function=shutil.copyfile)
        compare(folder, queries, *measure("As given", folder, queries))
        if "--scale" in sys.argv:
            for copy in range(10):
                shutil.copytree(source, Path(scratch, "tenfold", str(copy)), copy_function=shutil.copyfile)
            measure("Ten copies", Path(scratch, "tenfold"), queries)
            split_into(20_000, source, Path(scratch, "small"))
            measure("20,000 files", Path(scratch, "small"), queries)


if __name__ == "__main__":
    main()
