"""A real-time fact-checking monitor for live debates."""
