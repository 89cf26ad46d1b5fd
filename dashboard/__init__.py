"""The Streamlit app and its live feed."""
