"""Hidden Markov models: filtering, smoothing, the most likely path, and learning."""
