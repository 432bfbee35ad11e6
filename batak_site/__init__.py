"""The Django project: settings, URLs and the `batak` command."""
