"""Records become facts: checked, paired with their articles, and stored."""
