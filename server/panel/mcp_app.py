"""The panel as an MCP App. A client that cannot show one sees no change in the list of tools."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mcp import types
from mcp.server.apps import Apps, client_supports_apps
from mcp.server.context import CallNext, HandlerResult, ServerRequestContext

from .page import page

URI = "ui://citewell/panel.html"
_SHOWING = ("research_start", "research_refresh", "research_show")
"""Not research_status: a model calls it again and again, and each call would add a panel to the conversation."""


def panel_extension() -> Apps:
    apps = Apps()
    apps.add_html_resource(URI, page(connect="'none'"), name="panel", title="Citewell", prefers_border=True)
    return apps


@dataclass(frozen=True)
class OfferPanel:
    """Middleware, since only that is told which client asks for the list."""

    data_tool: Callable[[], types.Tool]
    """Described only on demand, as that imports the knowledge base's libraries."""

    async def __call__(self, ctx: ServerRequestContext[Any, Any], call_next: CallNext) -> HandlerResult:
        result = await call_next(ctx)
        if ctx.method != "tools/list" or not isinstance(result, dict) or not client_supports_apps(ctx):
            return result
        tools = [_with_ui(tool, resourceUri=URI) if tool["name"] in _SHOWING else tool for tool in result["tools"]]
        data_tool = self.data_tool().model_dump(mode="json", by_alias=True, exclude_none=True)
        return result | {"tools": [*tools, _with_ui(data_tool, visibility=["app"])]}


def _with_ui(tool: dict[str, Any], **ui: Any) -> dict[str, Any]:
    return tool | {"_meta": tool.get("_meta", {}) | {"ui": ui}}
