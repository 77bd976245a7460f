"""Measurements, as ratios within one run: `python -m benchmarks.stepping`, `.engines` and `.tables`."""
