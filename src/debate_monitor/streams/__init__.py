"""Transcript readers, the producer, topics, Faust agents and the local broker."""
