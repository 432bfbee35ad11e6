"""Batak 3-5-8: the rules, the bots and the Django app built on them."""
