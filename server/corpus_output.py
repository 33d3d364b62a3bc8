"""The commands that read the corpus."""

import sys
from argparse import Namespace

from ..engine.config import Config
from ..tools.catalog import TOOLS
from .commands import Given, print_json


def search(config: Config, given: Given, options: Namespace) -> int:
    if options.list:
        return list_files(config, {name: given[name] for name in ("scope", "collection") if name in given}, options)
    result = TOOLS["corpus_search"](config, given)
    if options.json:
        print_json(result["hits"])
    else:
        for hit in result["hits"]:
            print(f"{hit['source']}:{hit['line']}  {hit['heading']}\n{hit['excerpt']}\n")
    if result.get("hint"):
        print(result["hint"], file=sys.stderr)
    return 0 if result["hits"] else 1


def list_files(config: Config, given: Given, options: Namespace) -> int:
    print_json(TOOLS["corpus_list"](config, given))
    return 0


def read(config: Config, given: Given, options: Namespace) -> int:
    text = TOOLS["corpus_read"](config, given)
    if options.json:
        print_json({"text": text})
    else:
        print(text)
    return 0
