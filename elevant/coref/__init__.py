"""Coreference: storing, scoring and errors."""
