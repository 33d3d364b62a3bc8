"""The rules by which `support.check` compares a sentence with its passages."""
