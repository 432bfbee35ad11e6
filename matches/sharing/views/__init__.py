"""Showing a link, and opening one."""
