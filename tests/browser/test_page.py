"""The page in Chromium. A bot in the same match tells what the server has seen of it."""
import time

from chromium import CTRL, HOST, Chromium, eventually
from programs import Bot, Case

# At 960 x 540, where the whole of the field is in view.
READY_BUTTON, OWN_TANKS, GROUND = (832, 499), ((800, 200), (950, 350)), (480, 250)


def is_grass(colour: tuple[int, ...]) -> bool:
    red, green, blue = colour
    return green > blue + 15 and green > 50 and red > 30


class Page(Case):
    def start_browser(self, *flags: str, scale: float = 1) -> Chromium:
        browser = Chromium(self.folder / "profile", *flags, scale=scale)
        self.addCleanup(browser.close)
        return browser

    def play(self, browser: Chromium, link: str) -> Bot:
        """Joins a server that waits for two, as the second."""
        bot = self.start_bot(self.address, "--seat", 0)
        browser.open(link.replace("127.0.0.1", HOST) + "?name=Ada&seat=1")
        eventually(lambda: bot.xs(1) and is_grass(browser.colour_at(GROUND)), "the match shows")
        return bot

    def command_tanks(self, browser: Chromium, bot: Bot, to: tuple[int, int]) -> None:
        before = max(bot.xs(1))
        browser.click(to, "right")
        eventually(lambda: max(bot.xs(1)) < before - 200, "all the tanks have driven off")

    def test_from_the_link_to_the_result(self) -> None:
        self.start_server("--scenario", "field.json", "--password", "sesame")
        bot = self.start_bot(self.address, "--seat", 0, "--password", "sesame")
        browser = self.start_browser()
        link = self.link.replace("127.0.0.1", HOST)
        browser.open(link)
        self.assertFalse(browser.evaluate("isSecureContext"))

        def give_password(refusals: int) -> None:
            eventually(lambda: self.server_log().count("password") == refusals, "it is asked for the password")
            browser.wait_for_frames(10)
            browser.type("sesame")
            browser.press_enter()
            eventually(lambda: bot.seat(1)["connected"], "it has joined")

        browser.type("Zoë")
        browser.press_enter()
        give_password(1)
        self.assertEqual(bot.seat(1)["name"], "Zoë")
        browser.wait_for_frames(10)
        browser.type("hello, ")
        browser.evaluate("""const clipboardData = new DataTransfer(); clipboardData.setData("text", "pasted");
                            dispatchEvent(new ClipboardEvent("paste", {clipboardData}))""")
        browser.press_enter()
        eventually(lambda: bot.has_heard("hello, pasted"), "the chat has come")
        bot.ask("ready")
        browser.click(READY_BUTTON)
        eventually(lambda: bot.xs(1) and is_grass(browser.colour_at(GROUND)), "the match shows")

        browser.drag(*OWN_TANKS)
        self.command_tanks(browser, bot, (800, 270))

        browser.call("Page.navigate", url="about:blank")
        eventually(lambda: not bot.seat(1)["connected"], "it has left")
        browser.open(link)
        give_password(2)
        eventually(lambda: is_grass(browser.colour_at(GROUND)), "the match shows again")
        browser.call("Input.dispatchKeyEvent", type="keyDown", key="Control", code="ControlLeft",
                     windowsVirtualKeyCode=17, location=1, modifiers=CTRL)
        browser.press("a", "KeyA", 65, modifiers=CTRL)
        browser.call("Input.dispatchKeyEvent", type="keyUp", key="Control", code="ControlLeft",
                     windowsVirtualKeyCode=17, location=1)
        self.command_tanks(browser, bot, (650, 270))

        bot.ask("resign")
        eventually(lambda: max(browser.colour_at(GROUND)) < 50, "the result covers the field")
        self.assertEqual(bot.ask("result")["winning_team"], 1)
        self.assertEqual(browser.complaints, [])

    def test_behind_a_proxy_on_a_dense_display_and_in_a_hidden_tab(self) -> None:
        self.start_server("--scenario", "field.json", "--wait-for", 2, "--web-proxy", "127.0.0.1")
        browser = self.start_browser("--ignore-certificate-errors", scale=1.5)
        bot = self.play(browser, self.start_nginx(HOST))
        self.assertEqual(browser.evaluate("[canvas.width, canvas.height]"), [1440, 810])
        browser.drag(*OWN_TANKS)
        self.command_tanks(browser, bot, (800, 270))
        browser.resize((800, 400))
        eventually(lambda: browser.evaluate("[canvas.width, canvas.height]") == [1200, 600], "the canvas follows")

        browser.call("Target.createTarget", url="about:blank")
        eventually(lambda: browser.evaluate("document.hidden"), "the tab is hidden")
        browser.evaluate("for (let timer = 0; timer < 1000; timer++) clearInterval(timer)")  # as at its worst
        time.sleep(12)  # longer than the server waits for a silent client
        self.assertTrue(bot.seat(1)["connected"])
        self.assertEqual(self.server_log().count("Ada joined"), 1)

    def test_fingers_move_the_camera_and_failures_are_explained(self) -> None:
        self.start_server("--scenario", "field.json", "--wait-for", 2)
        browser = self.start_browser()
        self.play(browser, self.link)
        browser.touch("touchStart", (300, 270), (660, 270))
        browser.touch("touchMove", (470, 270), (490, 270))
        browser.touch("touchEnd")
        eventually(lambda: not is_grass(browser.colour_at((20, 250))), "the field has shrunk")
        browser.touch("touchStart", (470, 270), (490, 270))
        browser.touch("touchMove", (300, 270), (660, 270))
        browser.touch("touchEnd")
        eventually(lambda: is_grass(browser.colour_at((20, 250))), "it has grown again")

        browser.evaluate("canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()")
        eventually(lambda: "Reload to take your seat back" in browser.cover(), "the lost context is explained")
        browser.open(self.link.replace("127.0.0.1", HOST) + "?seat=many")
        self.assertIn("seat must be a number", browser.cover())
        browser.call("Page.enable")
        browser.call("Page.addScriptToEvaluateOnNewDocument",
                     source="HTMLCanvasElement.prototype.getContext = () => null")
        browser.open(self.link.replace("127.0.0.1", HOST))
        self.assertIn("WebGL 2", browser.cover())
