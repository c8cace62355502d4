"""The categories that users add as views."""
