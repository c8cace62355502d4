"""Linkers that run elsewhere and are reached over HTTP."""
