"""The pages for practising."""
