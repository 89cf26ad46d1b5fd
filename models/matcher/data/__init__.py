"""The pairs of a sentence and a fact-check that the matcher learns from."""
