"""How a tool declares an argument, once for the MCP schema, the command line and the check of its value."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from inspect import Parameter, signature
from typing import Any, Literal, get_args, get_origin

from ..corpus.errors import CitewellError

_JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", tuple: "array"}
_TYPE_NAMES = {str: "text", int: "a whole number", float: "a number", bool: "true or false", tuple: "a list of strings"}


@dataclass(frozen=True)
class Arg:
    """Goes in `Annotated`. It is not pydantic's `Field`, whose import would double the time of a command."""

    help: str
    least: float | None = None
    most: float | None = None


@dataclass(frozen=True)
class Argument:
    name: str
    kind: type
    """`tuple` stands for a list of strings."""
    choices: tuple[str, ...]
    default: Any
    about: Arg

    @property
    def required(self) -> bool:
        return self.default is Parameter.empty

    def schema(self) -> dict[str, Any]:
        """Flat, because some clients drop `anyOf` and `$ref`."""
        schema = {
            "type": _JSON_TYPES[self.kind],
            "items": {"type": "string"} if self.kind is tuple else None,
            "enum": list(self.choices) or None,
            "minimum": self.about.least,
            "maximum": self.about.most,
            "default": None if self.required else self.default or None,
            "description": self.about.help or None,
        }
        return {key: value for key, value in schema.items() if value is not None}

    def accept(self, given: Any) -> Any:
        value = self._typed(given)
        if self.choices and value not in self.choices:
            raise CitewellError(f"{self.name}={given!r} is not a choice: use {' or '.join(self.choices)}.")
        least, most = self.about.least, self.about.most
        if (least is not None and value < least) or (most is not None and value > most):
            span = f"{least:,} or more" if most is None else f"{least or 0:,} to {most:,}"
            raise CitewellError(f"{self.name}={given!r} is out of range: use {span}.")
        return value

    def _typed(self, given: Any) -> Any:
        value: Any = given
        if isinstance(value, str) and self.kind is not str:
            # The command line and some clients send every value as text.
            with suppress(ValueError):
                value = self.kind(value) if self.kind in (int, float) else json.loads(value)
        if self.kind is tuple and isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
            return tuple(value)
        if self.kind in (int, float) and isinstance(value, int | float) and not isinstance(value, bool):
            if abs(value) < 1e18 and self.kind(value) == value:
                return self.kind(value)
        elif self.kind is not tuple and type(value) is self.kind:
            return value
        raise CitewellError(f"{self.name}={given!r} must be {_TYPE_NAMES[self.kind]}.")


def arguments_of(tool: Callable[..., Any]) -> list[Argument]:
    """Every parameter but the first, which is the configuration."""
    found = []
    for parameter in list(signature(tool, eval_str=True).parameters.values())[1:]:
        kind, about = get_args(parameter.annotation)
        choices = get_args(kind) if get_origin(kind) is Literal else ()
        kind = str if choices else tuple if get_origin(kind) is Sequence else kind
        found.append(Argument(parameter.name, kind, choices, parameter.default, about))
    return found


def checked(arguments: Sequence[Argument], given: Mapping[str, Any]) -> dict[str, Any]:
    """A null counts as left out, as many clients mean it."""
    names = [argument.name for argument in arguments]
    if unknown := [name for name in given if name not in names]:
        raise CitewellError(f"Unknown argument {unknown[0]!r}. The arguments are: {', '.join(names)}.")
    values = {}
    for argument in arguments:
        if given.get(argument.name) is not None:
            values[argument.name] = argument.accept(given[argument.name])
        elif argument.required:
            raise CitewellError(f"The argument {argument.name!r} is missing. {argument.about.help}")
    return values
