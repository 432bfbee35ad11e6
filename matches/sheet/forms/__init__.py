"""The forms of the sheet's pages."""
