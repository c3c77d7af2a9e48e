"""Headless Chromium, driven through its DevTools pipe as a player drives it: by mouse, keys and fingers."""
import base64
import json
import os
import re
import shutil
import signal
import subprocess
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

# A name, since 127.0.0.1 counts as a secure origin and so has features that a friend's link lacks.
HOST = "friend.test"
PATIENCE_SECONDS = 120
FLAGS = ["--headless", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-sync",
         "--disable-component-update", "--no-proxy-server", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
         f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND", "--remote-debugging-pipe"]
CTRL = 2


def eventually(condition: Callable[[], Any], what: str) -> None:
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > give_up:
            raise TimeoutError(f"gave up waiting until {what}")
        time.sleep(0.1)


class Chromium:
    def __init__(self, profile: Path, *flags: str, size: tuple[int, int] = (960, 540), scale: float = 1) -> None:
        program = shutil.which("chromium")
        assert program, "chromium is not installed"
        # It reads commands from descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *FLAGS, *flags,
             f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0)],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        self.size, self.scale = size, scale
        self.calls, self.unread, self.session, self.tab = 0, b"", "", ""
        self.complaints: list[str] = []  # exceptions, and the console's errors
        self.open_tab()

    def close(self) -> None:
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()

    def receive(self) -> dict[str, Any]:
        assert self.process.stdout
        while b"\0" not in self.unread:
            more = os.read(self.process.stdout.fileno(), 1 << 20)
            assert more, "Chromium has exited"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message: dict[str, Any] = json.loads(text)
        details = message.get("params", {})
        if (message.get("method") == "Runtime.exceptionThrown" or details.get("type") == "error"
                or "GL_INVALID" in details.get("entry", {}).get("text", "")):
            self.complaints.append(json.dumps(details)[:600])
        return message

    def call(self, method: str, **parameters: Any) -> Any:
        assert self.process.stdin
        self.calls += 1
        session = {} if method.startswith("Target.") else {"sessionId": self.session}
        self.process.stdin.write(json.dumps({"id": self.calls, "method": method, "params": parameters, **session})
                                 .encode() + b"\0")
        self.process.stdin.flush()
        while (answer := self.receive()).get("id") != self.calls:
            pass
        assert "error" not in answer, f"{method}: {answer}"
        return answer["result"]

    def open_tab(self) -> None:
        self.tab = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=self.tab, flatten=True)["sessionId"]
        self.call("Runtime.enable")
        self.call("Log.enable")
        self.resize(self.size)

    def resize(self, size: tuple[int, int]) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1], deviceScaleFactor=self.scale,
                  mobile=False)

    def evaluate(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        return answer["result"].get("value")

    def cover(self) -> str:
        """What the page says in place of the game; empty while the game shows."""
        return str(self.evaluate("cover.hidden ? '' : message.textContent + ' ' + advice.textContent"))

    def open(self, link: str) -> None:
        """Waits until the game has started, or the page has given up."""
        self.call("Page.navigate", url=link)
        eventually(lambda: self.evaluate("cover.hidden || !reload.hidden"), "the page has loaded")

    def wait_for_frames(self, count: int = 3) -> None:
        for _ in range(count):
            self.evaluate("new Promise(requestAnimationFrame)")

    def mouse(self, kind: str, at: tuple[float, float], button: str = "none", **more: Any) -> None:
        self.call("Input.dispatchMouseEvent", type=kind, x=at[0], y=at[1], button=button, **more)

    def drag(self, start: tuple[float, float], end: tuple[float, float], button: str = "left") -> None:
        self.mouse("mouseMoved", start)
        self.mouse("mousePressed", start, button, clickCount=1)
        self.mouse("mouseMoved", end, button)
        self.mouse("mouseReleased", end, button, clickCount=1)
        self.wait_for_frames()

    def click(self, at: tuple[float, float], button: str = "left") -> None:
        self.drag(at, at, button)

    def press(self, key: str, code: str, number: int, **more: Any) -> None:
        """`code` is the key's place, and `number` its old numeric code."""
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key, code=code, windowsVirtualKeyCode=number, **more)
            more = {"modifiers": more.get("modifiers", 0)}
        self.wait_for_frames(2)

    def press_enter(self) -> None:
        self.press("Enter", "Enter", 13)

    def type(self, text: str) -> None:
        for letter in text:
            self.call("Input.dispatchKeyEvent", type="char", text=letter)
        self.wait_for_frames(2)

    def touch(self, kind: str, *points: tuple[float, float]) -> None:
        self.call("Input.dispatchTouchEvent", type=kind,
                  touchPoints=[{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)])
        self.wait_for_frames(2)

    def screenshot(self, path: Path) -> None:
        self.wait_for_frames()
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))

    def colour_at(self, at: tuple[float, float]) -> tuple[int, ...]:
        self.wait_for_frames()
        clip = {"x": at[0], "y": at[1], "width": 1, "height": 1, "scale": 1}
        png = base64.b64decode(self.call("Page.captureScreenshot", clip=clip)["data"])
        packed = b"".join(png[found.end():][:int.from_bytes(found[1])] for found in re.finditer(b"(?s)(....)IDAT", png))
        return tuple(zlib.decompress(packed)[1:4])  # no filter changes a picture's first pixel
