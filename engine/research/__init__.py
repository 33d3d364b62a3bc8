"""The pipeline: a question becomes searches, pages, claims, a plan and notes."""
