"""Hidden Markov models: the model, filtering, and what hindsight adds."""
