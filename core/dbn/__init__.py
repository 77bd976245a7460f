"""Dynamic Bayesian networks: exact filtering, likelihood weighting and particle filtering."""
