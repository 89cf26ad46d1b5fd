"""Brings fact-checks from files and feeds into the archive."""
