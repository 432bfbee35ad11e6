"""A notebook as a whole: its files, its link, and taking matches out of it."""
