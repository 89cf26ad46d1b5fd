"""Scores how much each sentence deserves a check."""
