"""The application for any WSGI server. Loading it readies the database and the static files."""

from django.core.handlers.wsgi import WSGIHandler

from batak_site.startup import prepare

prepare()
application = WSGIHandler()
