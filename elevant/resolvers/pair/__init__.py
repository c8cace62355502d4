"""The mention-pair resolver: candidates, their features, a perceptron, and its model file."""
