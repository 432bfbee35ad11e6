"""Handling requests in ways that every feature shares."""
