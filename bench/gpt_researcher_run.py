"""Run gpt-researcher once, in its own environment, and print its seconds without the imports.

PEER_PYTHON bench/gpt_researcher_run.py REPORT_TYPE QUESTION
"""

import asyncio
import json
import sys
import time

from gpt_researcher import GPTResearcher


async def main(report_type: str, question: str) -> None:
    researcher = GPTResearcher(question, report_type)
    began = time.perf_counter()
    await researcher.conduct_research()
    report = await researcher.write_report()
    print(json.dumps({"seconds": time.perf_counter() - began, "words": len(report.split())}))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
