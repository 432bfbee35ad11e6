"""The application that `batak` serves. Loading it readies the database and the static files."""

from concurrent.futures import ThreadPoolExecutor

from batak_site.connections import most_streams
from batak_site.startup import prepare
from matches.core.lanes import end_with_parent

end_with_parent()
# An ASGI server may load this within its event loop, where Django refuses to use the database.
with ThreadPoolExecutor(1) as thread:
    thread.submit(prepare).result()

from batak_site.handler import Handler  # noqa: E402 (it needs the models)

application = Handler(most_streams())
