"""The web app: a Datasette plugin."""
