"""Running linkers: ours, services on the web, and the user's own."""
