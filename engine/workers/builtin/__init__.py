"""The worker that needs no model: it writes notes out of cited source sentences."""
