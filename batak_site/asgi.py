"""The application that `batak` serves. Loading it readies the database and the static files."""

from concurrent.futures import ThreadPoolExecutor

from batak_site.connections import most_streams
from batak_site.startup import prepare

# An ASGI server may load this within its event loop, where Django refuses to use the database.
with ThreadPoolExecutor(1) as thread:
    thread.submit(prepare).result()

from batak_site.handler import Handler

application = Handler(most_streams())
