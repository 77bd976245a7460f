"""Bayesian networks: the model, exact inference, and fitting tables to data."""
