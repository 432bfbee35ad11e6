"""Self-play that makes the expert's weights. No game needs this package."""
