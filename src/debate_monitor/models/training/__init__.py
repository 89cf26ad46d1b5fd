"""Rebuilds the shipped weights from public data."""
