"""The notebook's screens, and a match's summary."""
