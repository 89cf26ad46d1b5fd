"""The pages' HTML, CSS and JavaScript."""

from pathlib import Path


def text(*names: str) -> str:
    folder = Path(__file__).with_name("static")
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)
