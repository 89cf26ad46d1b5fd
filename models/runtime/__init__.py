"""Builds the shipped ONNX graphs for this machine, and runs them."""
