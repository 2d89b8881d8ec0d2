"""Serves a built site on this machine, with the compression and the headers of a good host."""

import gzip
import mimetypes
from contextlib import suppress
from functools import lru_cache, partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from site_build.assembling import POLICY

USUAL_PORT = 8000
TYPES = {".js": "text/javascript", ".wasm": "application/wasm", ".css": "text/css"}
COMPRESSED_ALREADY = (".zip", ".png")


class SiteHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        if path.is_dir():
            path /= "index.html"
        if not path.is_file():
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        body = path.read_bytes()
        kind = TYPES.get(path.suffix) or mimetypes.guess_type(path)[0] or "text/plain"
        self.send_response(HTTPStatus.OK)
        if (
            "gzip" in self.headers.get("Accept-Encoding", "")
            and path.suffix not in COMPRESSED_ALREADY
        ):
            body = _compressed(body)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600" if "/build-" in self.path else "no-cache")
        self.send_header("Content-Security-Policy", POLICY)
        self.end_headers()
        self.send_body(body)

    def send_body(self, body: bytes) -> None:
        self.wfile.write(body)

    def handle(self) -> None:
        with suppress(ConnectionError):  # The page may have been closed.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Print nothing for each request."""


@lru_cache(maxsize=128)
def _compressed(body: bytes) -> bytes:
    return gzip.compress(body, 6)


def site_server(folder: Path) -> ThreadingHTTPServer:
    """Listen on the usual port if it is free, since a browser keeps its games by the address."""
    handler = partial(SiteHandler, directory=str(folder))
    try:
        return ThreadingHTTPServer(("127.0.0.1", USUAL_PORT), handler)
    except OSError:
        return ThreadingHTTPServer(("127.0.0.1", 0), handler)
