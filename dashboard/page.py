"""The Streamlit script. It runs once for each visit; the component then updates itself."""

import streamlit as st

from dashboard import assets

_SCRIPTS = """
    elements connection decisions session transcript queue card actions dialogs header playback
    keys clicks desk
"""

st.set_page_config(page_title="Debate monitor", layout="wide")
desk = st.components.v2.component(
    "desk",
    html=assets.text("desk.html", "dialogs.html"),
    css=assets.text("desk.css", "card.css"),
    js=assets.text(*(f"{name}.js" for name in _SCRIPTS.split())),
)
desk()
