"""Progress notifications while `research_status` waits."""

import time
from typing import Any

import anyio
import anyio.to_thread
from mcp.server.mcpserver import Context

from ..engine.config import Config
from ..engine.jobs.job import ACTIVE
from ..tools.arguments import checked
from ..tools.catalog import TOOLS

_POLL_SECONDS = 0.1
_HEARTBEAT_SECONDS = 5


async def status_with_progress(config: Config, arguments: dict[str, Any], context: Context[None, Any]) -> Any:
    """It waits on the event loop, so that many waiting clients cannot use up the threads that searches need."""
    status = TOOLS["research_status"]
    given = checked(status.arguments, arguments)
    wait, began = given.pop("wait"), time.monotonic()
    reply = await anyio.to_thread.run_sync(status, config, given)
    job = next((job for job in reply["jobs"] if job["state"] in ACTIVE), None)
    told, told_at = "", 0.0
    while job and job["state"] in ACTIVE and (waited := time.monotonic() - began) < wait:
        if job["phase"] != told or waited > told_at + _HEARTBEAT_SECONDS:
            told, told_at = job["phase"], waited
            await context.report_progress(round(waited, 2), wait, told)
        await anyio.sleep(_POLL_SECONDS)
        [job] = (await anyio.to_thread.run_sync(status, config, {"id": job["id"]}))["jobs"]
    return await anyio.to_thread.run_sync(status, config, given) if job else reply
