"""The perceptron: its examples, its learning rule, and the V* that the proof compares it with."""
