"""The formats in which an event can be written out."""

from enum import StrEnum


class Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    MARKDOWN = "md"
    HTML = "html"
    CLAIMREVIEW = "claimreview"
