"""The chain from a sentence to a passage, and the checks that guard it."""
