"""The shapes demo."""
