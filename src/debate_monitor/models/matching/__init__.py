"""Decides whether a spoken sentence makes a claim that was already checked."""
