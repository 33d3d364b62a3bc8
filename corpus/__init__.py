"""Local documents: their text, their words, and search over them."""
