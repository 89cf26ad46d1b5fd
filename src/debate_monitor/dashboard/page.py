"""The Streamlit script. It runs once for each visit; the component then updates itself."""

from pathlib import Path

import streamlit as st


def _static(*names: str) -> str:
    folder = Path(__file__).with_name("static")
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


st.set_page_config(page_title="Debate monitor", layout="wide")
desk = st.components.v2.component(
    "desk",
    html=_static("desk.html"),
    css=_static("desk.css"),
    js=_static("elements.js", "card.js", "lists.js", "desk.js"),
)
desk()
