"""The Streamlit script. It runs once for each visit; the component then updates itself."""

import streamlit as st

from dashboard import assets

st.set_page_config(page_title="Debate monitor", layout="wide")
desk = st.components.v2.component(
    "desk",
    html=assets.text("desk/desk.html", "desk/dialogs.html"),
    css=assets.text("desk/desk.css", "desk/card.css"),
    js=assets.text("component.js"),
)
desk(data=assets.DESK_MODULES.main)
