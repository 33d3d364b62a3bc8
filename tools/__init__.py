"""The tools: check input, call the engine, shape the reply."""
