"""Chalkstep's entry point: `streamlit run app.py`."""

from shell import site

site.run()
