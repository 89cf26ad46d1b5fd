"""One module for each stage that `streams.pipeline` declares. Each has a `build` function."""
