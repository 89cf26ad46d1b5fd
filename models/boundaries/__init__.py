"""Trains and measures the model with which `transcripts` splits unpunctuated speech."""
