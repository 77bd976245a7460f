"""Bayesian networks as users state them, BIF files, and the exact queries on them."""
