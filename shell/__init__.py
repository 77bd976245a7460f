"""Around the demos: the list of them, their controls and edits, and the Streamlit site that serves them."""
