"""Reads a fact-check's article with Transformer-XH, for evidence and a verdict."""
