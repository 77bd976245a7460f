"""The pictures and words of the generalisation demo."""
