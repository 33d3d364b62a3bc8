"""The worker that asks a language model."""
