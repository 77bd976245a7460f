"""The wumpus board, the derivation, and the fringe models."""
