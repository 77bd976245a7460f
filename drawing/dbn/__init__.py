"""The dbn demo: a network unrolled over time, and the beliefs that follow it."""
