"""The web port, as HTTP clients, bots and rude TCP peers meet it."""
import gzip
import http.client
import os
import signal
import socket
import struct
import subprocess

from chromium import PATIENCE_SECONDS, eventually
from programs import BIN, PAGE, Case

PROTOCOL_MARK = 0x4d590000
DISCONNECT, ANOTHER_VERSION, BANNED = 1, 3, 6


def frame(payload: bytes, stated_size: int | None = None) -> bytes:
    """A binary frame, with a mask of zeros."""
    size = len(payload) if stated_size is None else stated_size
    return b"\x82" + (bytes([0x80 | size]) if size < 126 else b"\xff" + struct.pack(">Q", size)) + bytes(4) + payload


def read_to_end(connection: socket.socket) -> bytes:
    received = b""
    try:
        while more := connection.recv(65536):
            received += more
    except ConnectionResetError:
        pass
    return received


class Port(Case):
    def get(self, path: str, method: str = "GET", **headers: str) -> tuple[http.client.HTTPResponse, bytes]:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        self.addCleanup(connection.close)
        connection.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        response = connection.getresponse()
        return response, response.read()

    def connect(self, source: str = "127.0.0.1") -> socket.socket:
        return self.enterContext(socket.create_connection(("127.0.0.1", self.port), PATIENCE_SECONDS, (source, 0)))

    def upgrade(self, headers: str = "", source: str = "127.0.0.1") -> socket.socket:
        connection = self.connect(source)
        connection.sendall(f"GET / HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n{headers}"
                           f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode())
        return connection

    def refusal(self, version: int, headers: str = "", source: str = "127.0.0.1") -> int | None:
        """The reason with which the server answers a CONNECT, or None if it goes on to ping."""
        connection = self.upgrade(headers, source)
        received = connection.recv(4096)
        connection.sendall(frame(struct.pack("<HBI", 5, 0, PROTOCOL_MARK + version)))
        parting = struct.pack("<HB", 5, DISCONNECT)
        while parting not in received and b"\x01\x00\x02" not in received:
            more = connection.recv(4096)
            self.assertTrue(more)
            received += more
        return received[received.index(parting) + 3] if parting in received else None

    def protocol_version(self) -> int:
        source = (BIN.parents[2] / "shared/net/disconnect.h").read_text()
        return int(source.split("#define MYR_PROTOCOL_VERSION ")[1].split()[0])

    def test_the_page_comes_compressed_and_only_once(self) -> None:
        self.start_server()
        sent = 0
        for file in sorted(path for path in PAGE.iterdir() if path.suffix != ".gz"):
            path = "/" + file.name.removesuffix("index.html")
            self.assertEqual(self.get(path)[1], file.read_bytes())
            response, body = self.get(path, Accept_Encoding="gzip, br")
            self.assertEqual(body if file.suffix == ".png" else gzip.decompress(body), file.read_bytes())
            sent += len(body)
            again, body = self.get(path, Accept_Encoding="gzip", If_None_Match=response.headers["ETag"])
            self.assertEqual((again.status, body), (304, b""))
        self.assertLessEqual(sent, 5_000_000)

    def test_nothing_else_is_served(self) -> None:
        self.start_server()
        for path in ("/metrics", "/../units.json", "/%2e%2e/units.json", "/myriad.js.gz", "/web/", "/page.js/"):
            self.assertIn(self.get(path)[0].status, (403, 404), path)
        self.assertEqual(self.get("/", "DELETE")[0].status, 405)
        self.assertEqual(self.get("/", "HEAD")[0].status, 200)

    def test_another_version_is_told_so(self) -> None:
        self.start_server()
        self.assertEqual(self.refusal(999), ANOTHER_VERSION)

    def test_a_forwarded_address_is_believed_only_from_a_named_proxy(self) -> None:
        self.start_server("--web-proxy", "127.0.0.2")
        self.command("ban 203.0.113.7")
        self.command("ban 2001:db8::7")
        eventually(lambda: "2001:db8::7" in self.server_log(), "the bans hold")
        version = self.protocol_version()
        for source, forwarded, reason in (("127.0.0.2", "203.0.113.7", BANNED),
                                          ("127.0.0.2", "198.51.100.1, 203.0.113.7", BANNED),
                                          ("127.0.0.2", "198.51.100.1\r\nX-Forwarded-For: 203.0.113.7", BANNED),
                                          ("127.0.0.2", "2001:db8::8", BANNED),
                                          ("127.0.0.2", "203.0.113.7, 198.51.100.1", None),
                                          ("127.0.0.3", "203.0.113.7", None)):
            self.assertEqual(self.refusal(version, f"X-Forwarded-For: {forwarded}\r\n", source), reason, forwarded)
        self.assertNotIn(b" 101 ", read_to_end(self.upgrade(source="127.0.0.2")))
        eventually(lambda: "gave no address" in self.server_log(), "the host is told")

    def test_rude_peers_are_dropped_while_the_match_goes_on(self) -> None:
        self.start_server("--scenario", "field.json", "--wait-for", 1)
        bot = self.start_bot(self.link)
        idle = [self.connect("127.0.0.2") for _ in range(64)]
        one_too_many = self.connect("127.0.0.2")
        one_too_many.sendall(b"GET / HTTP/1.1\r\n\r\n")
        self.assertEqual(read_to_end(one_too_many), b"")

        oversized = self.upgrade()
        oversized.recv(4096)
        oversized.sendall(frame(bytes(20000), stated_size=1 << 30))
        self.assertIn(struct.pack(">BBH", 0x88, 2, 1009), read_to_end(oversized))
        slow, silent = self.connect(), self.upgrade()
        slow.sendall(b"GET / HTTP/1.1\r\nHost")
        for connection in (*idle, slow, silent):
            read_to_end(connection)  # which raises if it stays open
        self.assertGreater(bot.ask("wait")["tick"], 200)
        self.assertEqual([event["event"] for event in bot.events].count("joined"), 1)

    def test_a_stalled_client_is_dropped_and_comes_back(self) -> None:
        self.start_server("--scenario", "brawl", "--units", 2000, "--wait-for", 2)
        stalled, other = (self.start_bot(self.link, "--seat", seat) for seat in (0, 1))
        eventually(lambda: stalled.xs(0), "the match runs")
        os.kill(stalled.process.pid, signal.SIGSTOP)
        try:
            eventually(lambda: not other.seat(0)["connected"], "the server gives up")
        finally:
            os.kill(stalled.process.pid, signal.SIGCONT)
        eventually(lambda: other.seat(0)["connected"], "it is back")
        self.assertEqual([event["event"] for event in other.events].count("joined"), 1)

    def test_ipv6(self) -> None:
        try:
            socket.create_server(("::1", 0), family=socket.AF_INET6).close()
        except OSError:
            self.skipTest("this machine has no IPv6")
        self.start_server(bind="0.0.0.0")
        self.start_bot(f"ws://[::1]:{self.port}/", "--name", "Six")
        self.start_bot(self.link, "--name", "Four")
        eventually(lambda: "Four joined from 127.0.0.1" in self.server_log(), "both have joined")
        self.assertIn("Six joined from ::1", self.server_log())

    def test_a_bot_joins_through_tls_only_if_it_trusts_the_certificate(self) -> None:
        self.start_server("--web-proxy", "127.0.0.1")
        link = self.start_nginx("localhost")
        ran = subprocess.run([BIN / "myriad-bot", link], env=self.environment, text=True, capture_output=True,
                             timeout=PATIENCE_SECONDS, check=False)
        self.assertEqual(ran.returncode, 1)
        self.assertIn("cert", ran.stderr)
        self.environment["SSL_CERT_FILE"] = str(self.folder / "certificate.pem")
        self.assertTrue(self.start_bot(link).seat(0)["connected"])
