"""Research a question and check a draft over MCP, with no terminal. Exits with 1 if anything is untraceable.

.venv/bin/python examples/ci_check.py DOCUMENTS QUESTION DRAFT.md
"""

import os
import sys
from pathlib import Path
from typing import Any

import anyio
import mcp


async def main(documents: str, question: str, draft: str) -> int:
    # An MCP client passes on almost nothing of its environment unless told to.
    settings = os.environ | {"CORPUS_DIR": documents}
    server = mcp.StdioServerParameters(command=sys.executable, args=["-m", "citewell.server", "serve"], env=settings)
    async with mcp.Client(server) as client:

        async def call(tool: str, **arguments: Any) -> Any:
            result = await client.call_tool(tool, arguments)
            if result.is_error:
                print(result.content[0].text, file=sys.stderr)
                os._exit(2)  # At once: an exception here would come out as a long group of tracebacks.
            return result.structured_content

        [job] = (await call("research_start", query=question, sources="corpus", kms="ci"))["jobs"]
        while job["state"] in ("queued", "running"):
            [job] = (await call("research_status", id=job["id"], wait=45))["jobs"]
        if not job["answered"]:
            print(job["error"] or "The documents do not answer the question.")
            return 1
        audit = await call("research_verify", kms="ci")
        check = await call("research_verify", text=Path(draft).read_text(encoding="utf-8"))
    print(f"notes: {audit['counts']}\ndraft: {check['counts']}")
    for sentence in (*audit["sentences"], *check["sentences"]):
        if sentence["verdict"] in ("mismatch", "not_found"):
            print(f"{sentence['text']}\n    {sentence['reason']}: {sentence['address']}")
    return 0 if audit["ok"] and check["ok"] else 1


if __name__ == "__main__":
    sys.exit(anyio.run(main, *sys.argv[1:]))
