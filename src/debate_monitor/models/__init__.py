"""The models, the fact-check archive, and their training and evaluation."""
