"""The list of tools. A tool's module is imported only when it is used, so that commands start quickly."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from inspect import cleandoc
from typing import Any

from ..corpus.errors import CitewellError
from ..engine.config import Config
from .arguments import Argument, arguments_of, checked


@dataclass(frozen=True)
class Tool:
    name: str
    module: str
    read_only: bool = False
    destructive: bool = False
    open_world: bool = False

    @cached_property
    def function(self) -> Callable[..., Any]:
        return getattr(import_module(f".{self.module}", __package__), self.name)

    @cached_property
    def arguments(self) -> list[Argument]:
        return arguments_of(self.function)

    @property
    def description(self) -> str:
        return " ".join(cleandoc(self.function.__doc__ or "").split())

    def schema(self) -> dict[str, Any]:
        schema = {
            "type": "object",
            "properties": {argument.name: argument.schema() for argument in self.arguments},
            "additionalProperties": False,
        }
        required = [argument.name for argument in self.arguments if argument.required]
        return schema | {"required": required} if required else schema

    def __call__(self, config: Config, given: Mapping[str, Any]) -> Any:
        try:
            return self.function(config, **checked(self.arguments, given))
        except OSError as error:
            raise CitewellError(f"{error}. Check that the path exists, is permitted and has space left.") from error


TOOLS = {
    tool.name: tool
    for tool in (
        Tool("corpus_search", "corpus", read_only=True),
        Tool("corpus_read", "corpus", read_only=True),
        Tool("corpus_list", "corpus", read_only=True),
        Tool("research_start", "research", open_world=True),
        Tool("research_status", "research", read_only=True),
        Tool("research_show", "notes", read_only=True),
        Tool("research_cancel", "research", destructive=True),
        Tool("research_refresh", "research", open_world=True),
        Tool("research_undo", "research", destructive=True),
        Tool("research_verify", "checking", read_only=True),
        Tool("research_write", "checking", destructive=True),
        Tool("kms_use", "notes"),
    )
}
PANEL = Tool("panel", "panel.tool", read_only=True)
"""For the panel alone, so not among the tools that a model sees."""
