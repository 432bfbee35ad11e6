"""A group, its devices, and its evenings."""
