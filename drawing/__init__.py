"""From a run to frames: pictures, sentences and arithmetic, as plain data for the player."""
