"""Decision trees: ID3, the scores it chooses by, and what is done with a grown tree."""
