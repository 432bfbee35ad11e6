"""The daily match: the same three deals for everyone."""
