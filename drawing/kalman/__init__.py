"""Pictures of the Kalman filter."""
