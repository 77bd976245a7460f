"""One file for each demo, named after its URL: its controls, its edits, and its wiring."""
