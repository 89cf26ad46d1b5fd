"""Typed records, errors, and the store that keeps events."""
