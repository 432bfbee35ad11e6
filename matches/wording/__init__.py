"""Codes and values from the rules, bots and records, put into the reader's language."""
