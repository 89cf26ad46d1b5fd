"""What is known: the fact-check archive, and how it is fetched, imported and kept."""
