"""The card table, built from a seat's view and never from the deal itself."""
