"""Evenings: rounds at one table or many, their standings and their board."""
