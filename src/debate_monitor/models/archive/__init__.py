"""The archive of published fact-checks, and search over it."""
