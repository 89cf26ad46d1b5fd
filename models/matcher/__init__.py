"""Finds the earlier fact-checks of a sentence, and says how each bears on it."""
