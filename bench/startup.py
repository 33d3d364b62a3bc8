"""Time from starting a stdio server to its tool list: Citewell beside an empty `mcp` server.

python bench/startup.py
"""

import statistics
import sys
import tempfile
import time

import anyio
import mcp

RUNS = 15
SERVERS = {
    "empty": ["-c", "from mcp.server import MCPServer; MCPServer('empty').run()"],
    "citewell": ["-P", "-m", "citewell.server", "serve"],
}


async def seconds_to_tool_list(arguments: list[str], home: str) -> float:
    server = mcp.StdioServerParameters(command=sys.executable, args=arguments, env={"CITEWELL_HOME": home})
    began = time.perf_counter()
    async with mcp.Client(server, mode="legacy") as client:
        await client.list_tools()
        return time.perf_counter() - began


async def main() -> None:
    times: dict[str, list[float]] = {name: [] for name in SERVERS}
    with tempfile.TemporaryDirectory() as home:
        for _ in range(RUNS):
            for name, arguments in SERVERS.items():
                times[name].append(await seconds_to_tool_list(arguments, home))
    empty, citewell = map(statistics.median, times.values())
    print(f"empty {empty:.3f} s, citewell {citewell:.3f} s: {citewell / empty:.2f} times (median of {RUNS})")


if __name__ == "__main__":
    anyio.run(main)
