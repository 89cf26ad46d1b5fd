"""A folder for each model, and the runtime, data and training code that they share."""
