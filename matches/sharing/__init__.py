"""The links that hand a match on."""
