"""Read what a job wrote, as a person would."""

import json
import re
from pathlib import Path

QUERY = "What overtime pay and severance pay do workers at Port Veldra get?"


def page(job, slug=None):
    return Path(job["kms_path"], "pages", f"{slug or job['topic']}.md").read_text(encoding="utf-8")


def pages(job):
    return {path.stem: path.read_text(encoding="utf-8") for path in Path(job["kms_path"], "pages").glob("*.md")}


def run_logs(job):
    return "\n".join(path.read_text(encoding="utf-8") for path in Path(job["kms_path"], "runs").glob("*.md"))


def numbers(job):
    registry = json.loads(Path(job["kms_path"], ".research", "sources.json").read_text(encoding="utf-8"))
    return {url: number for url, (number, _) in registry["by_url"].items()}


def files(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def prose(markdown):
    """Without front matter, links' targets and citations."""
    body = markdown.split("\n---\n", 1)[1].partition("\n## Sources")[0]
    return re.sub(r" ?\[\d+†?\]\([^)]*\)|\[\[[^\]|]*\||\[\[|\]\]", "", body)


def assert_all_links_resolve(job):
    found = pages(job)
    for slug, text in found.items():
        assert "[c:" not in text
        cited = re.findall(r"\[(\d+)†?\]\((\.\./sources/[^)]+)\)", text)
        assert cited, slug
        for number, target in cited:
            assert f"citation_index: {number}\n" in Path(job["kms_path"], "pages", target).read_text(encoding="utf-8")
        assert set(re.findall(r"\[\[([^\]|\\]+)", text)) <= found.keys()
