"""Reads a claim against an article: evidence, and perhaps a verdict."""
