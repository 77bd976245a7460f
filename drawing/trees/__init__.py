"""Decision trees: the tree, the gains and rows at each node, and the steps."""
