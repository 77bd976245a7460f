"""Scenarios for the Kalman filter."""
