"""The knowledge base: getting it into a workspace, and saying what it holds."""
