"""Boolean functions: one neuron, the network of their DNF, and which of them one neuron can compute."""
