"""The `serve` command."""

from argparse import Namespace

from ..engine.config import Config
from .app import Citewell
from .commands import Given


def serve(config: Config, given: Given, options: Namespace) -> int:
    Citewell(config).run()
    return 0
