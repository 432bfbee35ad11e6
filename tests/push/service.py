"""A push service on loopback, which checks who signed each message and decrypts it."""

import json
import os
from base64 import urlsafe_b64decode
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from uuid import uuid4

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid


@dataclass
class Received:
    headers: dict
    size: int
    text: str
    claims: dict
    server_key: str

    @property
    def payload(self):
        return json.loads(self.text)


class Inbox:
    """A browser's subscription, with the private key that never leaves the browser."""

    def __init__(self, origin):
        self.path = f"/send/{uuid4().hex}"
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.fields = {
            "endpoint": origin + self.path,
            "p256dh": urlsafe_base64_encode(point),
            "auth": urlsafe_base64_encode(self.auth),
        }
        self.received, self.has_received = [], Event()

    def receive(self, headers, body):
        assert Vapid.verify(headers["authorization"])
        token, server_key = headers["authorization"].removeprefix("vapid t=").split(",k=")
        claims = json.loads(urlsafe_b64decode(token.split(".")[1] + "=="))
        text = http_ece.decrypt(body, private_key=self.key, auth_secret=self.auth).decode()
        self.received.append(Received(headers, len(body), text, claims, server_key))
        self.has_received.set()

    def take(self):
        """The title and body of each message since the last call."""
        taken, self.received = self.received, []
        return [(each.payload["title"], each.payload["body"]) for each in taken]


class Service(ThreadingHTTPServer):
    """Answers with `status` and `headers`, but only while `answering` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.status, self.headers, self.answering = 201, {}, Event()
        self.answering.set()
        self.inboxes, self.paths = {}, []
        Thread(target=self.serve_forever, args=[0.005], daemon=True).start()

    def new_inbox(self):
        inbox = Inbox(self.origin)
        self.inboxes[inbox.path] = inbox
        return inbox

    def stop(self):
        self.answering.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        service.paths.append(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if inbox := service.inboxes.get(self.path):
            inbox.receive({name.lower(): value for name, value in self.headers.items()}, body)
        service.answering.wait()
        self.send_response(service.status)
        for name, value in {"Content-Length": 0, **service.headers}.items():
            self.send_header(name, value)
        self.end_headers()

    do_GET = do_POST  # noqa: N815

    def log_message(self, *arguments):
        pass
