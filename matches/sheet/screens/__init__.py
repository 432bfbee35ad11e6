"""What the sheet's templates are given."""
