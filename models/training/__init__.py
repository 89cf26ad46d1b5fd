"""The encoder, the optimisation loop and the calibration that the models share."""
