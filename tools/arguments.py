"""How a tool declares an argument, once for the MCP schema, the command line and the range check."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Arg:
    """Goes in `Annotated`. It is not pydantic's `Field`, whose import would double the time of a command."""

    help: str
    least: float | None = None
    most: float | None = None
