"""Public research data: where it comes from and how it is split."""
