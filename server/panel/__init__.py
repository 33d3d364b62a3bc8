"""The panel: one page, served by `citewell ui` and as an MCP App."""
