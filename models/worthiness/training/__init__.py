"""Trains the check-worthiness networks and the weights that join them."""
