"""How long the panel takes to show things, in headless Chromium, with a large knowledge base.

python bench/panel_speed.py KMS_FOLDER [NOTES]

The folder is copied, and its notes are repeated under new names until there are NOTES (2,000).
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

REPEATS = 7


def enlarge(base: Path, count: int) -> None:
    pages = sorted((base / "pages").glob("*.md"))
    records = base / ".research" / "pages"
    for number, page in zip(range(len(pages), count), cycle(pages), strict=False):
        shutil.copy(page, page.with_stem(f"{page.stem}-{number}"))
        shutil.copy(records / f"{page.stem}.json", records / f"{page.stem}-{number}.json")


def measure(tab: Page, url: str) -> dict[str, list[float]]:
    times: dict[str, list[float]] = defaultdict(list)

    def timed(name: str, action: Callable[[], object], shown: str) -> None:
        start = time.perf_counter()
        action()
        tab.wait_for_function("shown => document.querySelector(shown)", arg=shown, timeout=0)
        times[name].append((time.perf_counter() - start) * 1000)

    def click(selector: str) -> Callable[[], None]:
        return lambda: tab.dispatch_event(selector, "click")

    for _ in range(1 + REPEATS):
        tab.goto("about:blank")
        timed("load the page and the index", lambda: tab.goto(url), ".rows a")
        timed("open a topic page", click(".rows a"), "article")
        timed("open a citation", click("a.cite"), "#source mark")
        tab.fill("#query", tab.inner_text(".neighbours li"))
        timed("search", lambda: tab.press("#query", "Enter"), "[role=status]:empty + .rows mark")
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        enlarge(shutil.copytree(sys.argv[1], Path(home, "kms", "large")), int(sys.argv[2]) if sys.argv[2:] else 2000)
        settings = os.environ | {"CITEWELL_HOME": home, "CITEWELL_KMS_DIR": ""}
        command = [sys.executable, "-m", "citewell.server", "ui", "--no-open", "--json"]
        with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE) as server:
            try:
                quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
                times = measure(browser.new_page(), json.loads(server.stdout.readline())["url"])
            finally:
                server.terminate()
    for name, (first, *later) in times.items():
        print(f"{name:<28} first {first:7.0f} ms, then {median(later):5.0f} ms")


if __name__ == "__main__":
    main()
