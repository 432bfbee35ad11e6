"""What comes from the sheet's pages."""
