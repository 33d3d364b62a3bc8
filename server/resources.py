"""The addresses of Citewell's resources."""

from collections.abc import Iterator
from contextlib import contextmanager

from mcp import types
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ResourceNotFoundError

from ..corpus.errors import CitewellError
from ..engine.config import Config


def add_resources(server: MCPServer[None], config: Config) -> None:
    def read(kms: str, folder: str = "", name: str = "") -> str:
        from ..tools.resources import kms_file

        with _explained():
            return kms_file(config, kms, folder, name)

    @server.resource("citewell://kms/{kms}/index.md", mime_type="text/markdown")
    def index(kms: str) -> str:
        """The list of a knowledge base's notes."""
        return read(kms)

    @server.resource("citewell://kms/{kms}/pages/{file}", mime_type="text/markdown")
    def note(kms: str, file: str) -> str:
        """A note or topic page, as SLUG.md."""
        return read(kms, "pages", file)

    @server.resource("citewell://kms/{kms}/sources/{file}", mime_type="text/markdown")
    def source_copy(kms: str, file: str) -> str:
        """The copy of a source that a citation links to."""
        return read(kms, "sources", file)

    @server.resource("citewell://kms/{kms}/runs/{file}", mime_type="text/markdown")
    def run_log(kms: str, file: str) -> str:
        """What a research run read, dropped and wrote."""
        return read(kms, "runs", file)

    @server.resource("citewell://corpus/{collection}/{+source}", mime_type="text/plain")
    def document(collection: str, source: str) -> str:
        """The whole text of one of the user's documents."""
        from ..tools.resources import document

        with _explained():
            return document(config, collection, source)


def listed_resources(config: Config) -> list[types.Resource]:
    from ..tools.resources import listing

    return [types.Resource(uri=each.uri, name=each.name, mime_type=each.mime_type) for each in listing(config)]


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except CitewellError as error:
        raise ResourceNotFoundError(str(error)) from error
