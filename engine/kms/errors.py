"""What can go wrong with a knowledge base."""

from ...corpus.errors import CitewellError


class KmsError(CitewellError):
    """A knowledge base cannot be found, read or written."""


class NotUtf8(KmsError):
    """A file cannot be added to without garbling it."""
