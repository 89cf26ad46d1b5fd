"""Files and captions come in, and sentences go out."""
