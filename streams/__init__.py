"""Topics, the stages and their Faust agents, the producer and the local broker."""
