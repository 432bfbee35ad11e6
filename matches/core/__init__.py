"""What every feature stands on: load a match, write it, who may, tell listeners, due work."""
