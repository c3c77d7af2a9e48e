"""Myriad's programs, and nginx. Each test has a scratch folder, and stops what it starts."""
import json
import os
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from chromium import eventually

BIN = Path(__file__).resolve().parents[2] / "build/release/bin"
PAGE = BIN.parent / "share/myriad/web"

# Two blocks of tanks that are too far apart to fight.
FIELD = {"map": {"width": 12000, "height": 6000},
         "units": [{"player": 0, "x": 1000, "y": 2800, "count": 9, "columns": 3},
                   {"player": 1, "x": 10500, "y": 2800, "count": 9, "columns": 3}]}

# The location comes from the manual, so that what it tells hosts is what is tried.
NGINX = """
daemon off; pid nginx.pid; error_log nginx.log; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem; ssl_certificate_key key.pem;
        {location}
    }}
}}
"""


class Bot:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process
        self.events: list[dict[str, Any]] = []

    def ask(self, do: str, **more: Any) -> dict[str, Any]:
        assert self.process.stdin and self.process.stdout
        print(json.dumps({"do": do, **more}), file=self.process.stdin, flush=True)
        while "event" in (line := json.loads(self.process.stdout.readline())):
            self.events.append(line)
        return dict(line)

    def has_heard(self, text: str) -> bool:
        self.ask("status")
        return any(event.get("text") == text for event in self.events)

    def seat(self, number: int) -> dict[str, Any]:
        return dict(self.ask("lobby")["seats"][number])

    def xs(self, player: int) -> list[float]:
        return [unit["x"] for unit in self.ask("units").get("units", []) if unit["player"] == player]


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.environment = os.environ | {f"XDG_{name}_HOME": str(self.folder) for name in ("CONFIG", "DATA", "STATE")}
        (self.folder / "field.json").write_text(json.dumps(FIELD))

    def start(self, *command: object, log: str = "others.log") -> subprocess.Popen[str]:
        with (self.folder / log).open("a") as errors:
            process = subprocess.Popen([str(word) for word in command], cwd=self.folder, env=self.environment,
                                       text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def start_server(self, *flags: object, bind: str = "127.0.0.1") -> None:
        self.server = self.start(BIN / "myriad-server", "--bind", bind, "--port", 0, "--web-port", 0, "--no-record",
                                 "--threads", 1, *flags, log="server.log")
        assert self.server.stdout
        udp_port, self.port = (int(self.server.stdout.readline().split(":")[-1].strip("/\n")) for _ in range(2))
        self.address, self.link = f"127.0.0.1:{udp_port}", f"http://127.0.0.1:{self.port}/"

    def server_log(self) -> str:
        return (self.folder / "server.log").read_text()

    def command(self, line: str) -> None:
        print(line, file=self.server.stdin, flush=True)

    def start_bot(self, address: str, *flags: object) -> Bot:
        bot = Bot(self.start(BIN / "myriad-bot", address, "--stdio", *flags))
        eventually(lambda: bot.ask("status") and any(event["event"] == "joined" for event in bot.events),
                   "the bot has joined")
        return bot

    def start_nginx(self, name: str) -> str:
        """Puts the server behind TLS under a sub-path, and gives the link. The certificate is for `name`."""
        with socket.create_server(("127.0.0.1", 0)) as unused:
            port = unused.getsockname()[1]
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                        "-subj", f"/CN={name}", "-addext", f"subjectAltName=DNS:{name}", "-keyout", "key.pem",
                        "-out", "certificate.pem"], cwd=self.folder, check=True, capture_output=True)
        location = (BIN.parents[2] / "docs/browser.md").read_text().split("```nginx")[1].split("```")[0]
        location = location.replace("27450", str(self.port))
        (self.folder / "nginx.conf").write_text(NGINX.format(port=port, location=location))
        self.start("/usr/sbin/nginx", "-p", self.folder, "-e", "nginx.log", "-c", "nginx.conf")
        eventually((self.folder / "nginx.pid").exists, "nginx listens")
        return f"https://{name}:{port}/myriad/"
