"""Who reads and writes: a model, or the builtin extractive worker."""
