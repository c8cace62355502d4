"""The methods of `Workspace`, by subject. Each imports what it needs, to keep commands fast."""
