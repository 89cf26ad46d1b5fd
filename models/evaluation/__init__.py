"""The measures and tables that the models' evaluations share."""
