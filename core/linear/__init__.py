"""Learners that draw one flat boundary, and the lift that lets it curve."""
