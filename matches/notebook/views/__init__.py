"""The notebook's screens, and what can be done with one of its matches."""
