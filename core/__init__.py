"""The algorithms, written to be read beside the lectures. Each yields its steps as records of numbers."""
