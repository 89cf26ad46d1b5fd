"""Trains the sentence selector and Transformer-XH, and calibrates the verdict."""
