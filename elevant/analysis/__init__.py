"""Comparisons, audits and other measures."""
