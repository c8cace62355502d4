"""The tables that people ask for, as selections from the public views."""
