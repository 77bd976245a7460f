"""Boolean neurons: a file for each view of a truth table, and the parts that they share."""
