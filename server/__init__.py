"""Entry points: the MCP server and the command line."""
