"""The Django project: settings, URLs and the `batak` command."""

__version__ = "1.2.0"
