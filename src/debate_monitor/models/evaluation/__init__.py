"""Measures the shipped models through the code that serves them."""
