"""The perceptron: its plane, its angle to V*, and its steps."""
