"""Trains the embedder, the search ranker and the gate."""
