"""The linear demo: four learners side by side, or the lift into a third dimension."""
