"""A package, so that its conftest does not hide the one above, which other tests import."""
