"""After the deal: replay, review, luck and skill."""
