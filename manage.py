#!/usr/bin/env python
import os
import sys

from django.core.management import execute_from_command_line

from batak_site.cli import use_utf8_output

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "batak_site.settings")
    use_utf8_output()
    execute_from_command_line(sys.argv)
