"""Research: jobs, the pipeline, workers, the web, evidence and the knowledge base."""
