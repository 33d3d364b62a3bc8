"""Background jobs, with their state on disk."""
