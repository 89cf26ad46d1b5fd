"""Everything that talks to a broker, and the local broker itself."""
