"""The home page, the settings, opening a pasted link, and installing on a phone."""
