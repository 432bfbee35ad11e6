"""The home page, the settings, and installing on a phone."""
