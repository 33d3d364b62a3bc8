"""The root of every error that is meant for a user."""


class CitewellError(Exception):
    """Its message names the cause and the repair, and is shown as it is."""
