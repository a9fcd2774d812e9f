"""Serves the built site on the loopback address, and spoils the files that a test asks it to."""

import functools
import gzip
import http.server
import threading
from pathlib import Path
from typing import Callable
from urllib.parse import urlsplit

# What the probe fetches.
DATA = bytes(index % 251 for index in range(1_000_000))
PAST_THE_LIMIT = (64 << 20) + 1


class Handler(http.server.SimpleHTTPRequestHandler):
    server: "Site"

    def do_GET(self) -> None:
        name = urlsplit(self.path).path.lstrip("/")
        try:
            if name.startswith("data/"):
                FAULTS[name.removeprefix("data/")](self, DATA)
            elif name in self.server.faults:
                FAULTS[self.server.faults[name]](self, (self.server.folder / name).read_bytes())
            elif name.startswith("play-"):
                self.send_page(name.removeprefix("play-"))
            else:
                super().do_GET()
        except ConnectionError:
            # The browser has left, or has cancelled the request.
            pass

    def send_page(self, program: str) -> None:
        """The page that users copy, with the one change that they make."""
        page = (self.server.folder / "hello.html").read_text(encoding="utf-8")
        body = page.replace('play("hello")', f'play("{program}")').encode()
        self.begin(len(body), {"Content-Type": "text/html"})
        self.wfile.write(body)

    def begin(self, length: int, headers: dict[str, str] | None = None) -> None:
        self.send_response(200)
        for name, value in {"Content-Length": str(length), "Cache-Control": "no-store", **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()

    def send_held(self, body: bytes, headers: dict[str, str] | None = None) -> None:
        """Sends a half, and the rest when the test says so."""
        middle = (len(body) + 1) // 2
        self.begin(len(body), headers)
        self.wfile.write(body[:middle])
        self.server.released.wait()
        self.wfile.write(body[middle:])

    def send_gzipped(self, body: bytes) -> None:
        self.send_held(gzip.compress(body, compresslevel=1), {"Content-Encoding": "gzip"})

    def send_cut(self, body: bytes) -> None:
        self.begin(len(body))
        self.wfile.write(body[: len(body) // 2])

    def send_damaged(self, body: bytes) -> None:
        self.begin(1000)
        self.wfile.write(body[:1000])

    def send_missing(self, _: bytes) -> None:
        self.send_error(404)

    def send_huge(self, body: bytes) -> None:
        self.begin(PAST_THE_LIMIT)
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


FAULTS: dict[str, Callable[[Handler, bytes], None]] = {
    "cut": Handler.send_cut,
    "damaged": Handler.send_damaged,
    "gzipped": Handler.send_gzipped,
    "held": Handler.send_held,
    "huge": Handler.send_huge,
    "missing": Handler.send_missing,
}


class Site(http.server.ThreadingHTTPServer):
    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        self.folder = folder
        # The name of a file, and what goes wrong with it.
        self.faults: dict[str, str] = {}
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def url(self, path: str) -> str:
        return f"http://127.0.0.1:{self.server_port}/{path}"
