"""Datasette's own pages, the tables and the SQL console, on DuckDB."""
