"""Check-worthiness: how much a sentence deserves a fact-checker's time."""
