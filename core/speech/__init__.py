"""Speech recognition: features, an HMM for each word, and a language model."""
