"""Winston’s procedure W: learning a concept from examples and near misses."""
