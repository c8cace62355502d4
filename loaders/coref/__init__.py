"""The formats of coreference keys and responses."""
