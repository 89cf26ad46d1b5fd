"""The PyTorch networks. Only training and export import this package."""
