"""Linkers that the tool can run."""
