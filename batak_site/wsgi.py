"""The application for any WSGI server. Loading it readies the database and the static files."""

from django.core.wsgi import get_wsgi_application

from batak_site.startup import prepare

prepare()
application = get_wsgi_application()
