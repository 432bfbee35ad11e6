"""Creating and changing matches."""
