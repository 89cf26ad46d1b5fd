"""Reads transcripts as sentences."""
