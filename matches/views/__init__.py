"""Thin views, one module per screen."""
