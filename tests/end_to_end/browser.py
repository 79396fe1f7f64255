"""One tab of headless Chromium, driven over the DevTools protocol."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any


class Browser:
    def __init__(self, profile: Path) -> None:
        options = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                   "--disable-component-update", "--disable-sync", "--remote-debugging-pipe",
                   f"--user-data-dir={profile}"] + (["--no-sandbox"] if os.getuid() == 0 else [])
        # Chromium takes commands on descriptor 3 and answers on 4.
        self.process = subprocess.Popen(["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", *options],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unread = b""
        self.events: list[str] = []
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        self.call("Page.enable")

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            block = os.read(self.process.stdout.fileno(), 1 << 20)
            if not block:
                raise RuntimeError("Chromium has ended")
            self.unread += block
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        self.events.append(message.get("method", ""))
        return message

    def call(self, method: str, **parameters: Any) -> Any:
        assert self.process.stdin
        self.process.stdin.write(json.dumps({"id": 1, "method": method, "params": parameters, **self.session}).encode() + b"\0")
        self.process.stdin.flush()
        while "id" not in (message := self.receive()):
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def navigate(self, method: str, **parameters: Any) -> None:
        """Returns once the page has loaded, or has been restored by Back."""
        self.events.clear()
        self.call(method, **parameters)
        while "Page.frameNavigated" not in self.events:
            self.receive()
        self.evaluate("""new Promise((done) => document.readyState === "complete" ? done() : addEventListener("load", done))
                           .then(() => new Promise((done) => setTimeout(done)))""")

    def open(self, url: str) -> None:
        self.navigate("Page.navigate", url="about:blank")
        self.navigate("Page.navigate", url=url)

    def leave_and_come_back(self) -> None:
        history = self.call("Page.getNavigationHistory")
        self.navigate("Page.navigate", url="about:blank")
        self.navigate("Page.navigateToHistoryEntry", entryId=history["entries"][history["currentIndex"]]["id"])

    def evaluate(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{script}: {answer['result']}")
        return answer["result"].get("value")

    def show_on(self, medium: str, width: int) -> None:
        self.call("Emulation.setEmulatedMedia", media=medium)
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=800, deviceScaleFactor=1, mobile=False)

    def close(self) -> None:
        """Chromium ends when its pipe does."""
        self.process.communicate()
