"""Running the files of sql/: creating their views, and filling the derived tables."""
