"""Where the pits are in the wumpus world."""
