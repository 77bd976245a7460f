"""What a perceptron with limited sensors can and cannot tell about a figure."""
