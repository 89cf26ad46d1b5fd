"""Reads speech while it arrives, from standard input or a file that is being written."""
