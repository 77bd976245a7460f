"""Chalkstep's entry point: `streamlit run app.py`."""

# The worker for large tables imports this file again, and needs no Streamlit.
if __name__ == "__main__":
    from shell import site

    site.run()
