"""Lessons: ordered stops, each a scenario with a range of its steps and a note."""
