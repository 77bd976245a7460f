"""Bayesian networks: the diagram, factors as tables, and the steps of exact inference."""
