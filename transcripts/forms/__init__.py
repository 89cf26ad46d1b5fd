"""A reader for each form of transcript. Each gives fragments of speech."""
