"""The page's figures, printed and not judged. Use a quiet machine: tests/browser/run measure"""
import time

from chromium import HOST, Chromium, eventually
from programs import PAGE, Case


class Figures(Case):
    def test_print_figures(self) -> None:
        self.start_server("--scenario", "front", "--units", 100_000, "--bots", 1)
        browser = Chromium(self.folder / "profile")
        self.addCleanup(browser.close)
        began = time.monotonic()
        browser.open(self.link.replace("127.0.0.1", HOST) + "?name=Ada")
        eventually(lambda: "Ada joined" in self.server_log(), "it is in the lobby")
        browser.wait_for_frames()
        print(f"From the link to the lobby: {time.monotonic() - began:.1f} s")
        print(f"Download: {sum(path.stat().st_size for path in [*PAGE.glob('*.gz'), PAGE / 'icon.png']) / 1e6:.1f} MB")
        self.command("start")
        eventually(lambda: "playing" in self.server_log(), "the match runs")
        for turn in (100, -100, -100, 100):  # out to the whole map, in to single tanks, and back
            time.sleep(5)
            browser.mouse("mouseWheel", (480, 270), deltaX=0, deltaY=10 * turn)
        print(f"Heap in a battle of 100,000: {browser.evaluate('myriad.HEAP8.length') / 1e6:.0f} MB")
        self.assertEqual((browser.cover(), browser.complaints), ("", []))
