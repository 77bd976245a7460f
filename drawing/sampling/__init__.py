"""The sampling demo: the first samples node by node, the race, and repeated runs."""
