"""Approximate queries on a Bayesian network: one method, a race of all four, or repeated runs."""
