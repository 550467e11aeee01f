"""Firefox over WebDriver BiDi. Playwright sends commands that the ESR release does not know."""

import itertools
import json
import subprocess
import time
from contextlib import contextmanager

from player import POINT, TABLE, shown
from support import program, running, wait_until
from websockets.sync.client import connect

import spiderbank as sb

_PREFERENCES = {
    "ui.prefersReducedMotion": 1,
    # No traffic of its own, and no look-up of any name.
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}
_KEYS = {"Control": "\ue009", "Enter": "\ue007", "ArrowLeft": "\ue012"}


@contextmanager
def launched(profile):
    """Gives a function that sends a command and returns its result."""
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    words = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    address, numbers = profile / "WebDriverBiDiServer.json", itertools.count()
    with running([program("firefox-esr", "firefox"), *words], stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: address.exists() and address.stat().st_size)
        port = json.loads(address.read_text())["ws_port"]
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=60) as socket:

            def send(method, **params):
                socket.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
                reply = json.loads(socket.recv(timeout=90))
                assert reply["type"] == "success", reply
                return reply["result"]

            send("session.new", capabilities={})
            yield send
            send("browser.close")
        process.wait(60)


class Tab:
    def __init__(self, send, user):
        self._send, self._user = send, user
        self._id = send("browsingContext.create", type="tab", userContext=user)["context"]
        self.resize(640, 360)

    def new_tab(self):
        return Tab(self._send, self._user)

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self._send("browsingContext.setViewport", context=self._id, viewport=size)

    def go(self, url):
        self._send("browsingContext.navigate", context=self._id, url=url, wait="complete")

    def evaluate(self, function, argument=None):
        code = f"(async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null))()"
        target = {"context": self._id}
        outcome = self._send("script.evaluate", expression=code, target=target, awaitPromise=True)
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def until(self, function, wanted=True, argument=None):
        deadline = time.monotonic() + 30
        while (found := self.evaluate(function, argument)) != wanted:
            assert time.monotonic() < deadline, found
            time.sleep(0.05)

    def sees(self, position):
        self.until(TABLE, shown(position))

    def reads(self, text):
        self.until("(text) => document.body.innerText.includes(text)", argument=text)

    def point(self, column, count=1):
        return self.evaluate(POINT, [column, count])

    def _perform(self, source, actions):
        self._send(
            "input.performActions", context=self._id, actions=[source | {"actions": actions}]
        )

    def stroke(self, *points, kind="touch", times=1):
        """Presses at the first point, and lets go at the last."""
        first, *rest = ({"type": "pointerMove", "x": int(x), "y": int(y)} for x, y in points)
        down, up = ({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))
        source = {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}}
        self._perform(source, [first, down, *rest, up] * times)

    def press(self, selector):
        time.sleep(0.55)  # or it might be the second half of a double press
        middle = """(selector) => {
            const box = document.querySelector(selector).getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }"""
        self.stroke(self.evaluate(middle, selector), kind="mouse")

    def keys(self, *chords):
        actions = []
        for chord in chords:
            keys = [_KEYS.get(key, key) for key in chord.split("+")]
            actions += [{"type": f"key{way}", "value": k} for way in ("Down", "Up") for k in keys]
        self._perform({"type": "key", "id": "keys"}, actions)

    def play(self, moves):
        for move in map(sb.parse_move, moves):
            if move.is_deal:
                self.press("#stock")
            else:
                self.stroke(self.point(move.source, move.count))
                self.stroke(self.point(move.target))
