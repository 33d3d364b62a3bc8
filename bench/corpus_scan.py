"""The baseline for speed: read every text file and rank its windows by the count rule, in plain Python.

Usage: python bench/corpus_scan.py FOLDER QUERY
"""

import heapq
import sys
from pathlib import Path


def scan(folder: Path, query: str, window: int = 1200, overlap: int = 200) -> list[tuple[int, str, int]]:
    phrase = query.lower()
    words = phrase.split()
    scored = []
    for path in folder.rglob("*.txt"):
        text = path.read_text(encoding="utf-8").lower()
        for start in range(0, len(text), window - overlap):
            part = text[start : start + window]
            if points := 3 * part.count(phrase) + sum(map(part.count, words)):
                scored.append((points, path.name, start))
    return heapq.nlargest(5, scored)


if __name__ == "__main__":
    print(scan(Path(sys.argv[1]), sys.argv[2]))
