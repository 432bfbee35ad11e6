"""The organiser's pages, the guests' pages and the board."""
