"""Times a command or the language server."""

import json
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Command = Sequence[str | Path]


@dataclass
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds * 1000:.1f} ms, {self.megabytes:.0f} MB"


def run(command: Command, folder: Path) -> float:
    start = time.perf_counter()
    status = subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False).returncode
    if status not in (0, 1):
        raise RuntimeError(f"{command[:5]} ended with {status} in {folder}")
    return time.perf_counter() - start


def cost(command: Command, folder: Path, prepare: Callable[[], object] = lambda: None, runs: int = 5) -> Cost:
    """The median time, and the peak memory of a first run that is not timed."""
    prepare()
    # A child of Python would inherit Python's own peak.
    first = subprocess.run(["time", "-f", "%M", *command], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    times = []
    for _ in range(runs):
        prepare()
        times.append(run(command, folder))
    return Cost(statistics.median(times), int(first.stderr.split()[-1]) / 1024)


class Editor:
    """Types into one file, and waits for each answer."""

    def __init__(self, program: Path, file: Path) -> None:
        self.server = subprocess.Popen([program, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.document: dict[str, Any] = {"uri": file.as_uri(), "version": 0}
        colours = {"tokenTypes": "class property variable parameter function keyword comment string number".split()}
        self.send({"id": 1, "method": "initialize", "params": {"capabilities": {"textDocument": {"semanticTokens": colours}}}})
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": {**self.document, "text": file.read_text()}}})
        self.await_diagnostics()

    def send(self, message: dict[str, Any]) -> None:
        assert self.server.stdin
        body = json.dumps(message).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> bytes:
        assert self.server.stdout
        length = int(self.server.stdout.readline().split(b":")[1])
        return self.server.stdout.read(length + 2).lstrip()

    def await_diagnostics(self) -> None:
        while json.loads(self.receive()).get("params", {}).get("version") != self.document["version"]:
            pass

    def ask(self, method: str, line: int, character: int) -> float:
        """The time to an answer, which must not be empty."""
        params = {"textDocument": self.document, "position": {"line": line, "character": character}, "query": "STOCK_1"}
        start = time.perf_counter()
        self.send({"id": 2, "method": method, "params": params})
        while not (answer := self.receive()).startswith(b'{"id":2,'):
            pass
        seconds = time.perf_counter() - start
        result = json.loads(answer).get("result")
        assert result and (not isinstance(result, dict) or result.get("items", True)), f"{method}: {answer!r}"
        return seconds

    def replace(self, line: int, characters: int, text: str) -> float:
        self.document["version"] += 1
        change = {"range": {"start": {"line": line, "character": 0}, "end": {"line": line, "character": characters}}, "text": text}
        start = time.perf_counter()
        self.send({"method": "textDocument/didChange", "params": {"textDocument": self.document, "contentChanges": [change]}})
        self.await_diagnostics()
        return time.perf_counter() - start

    def megabytes(self) -> float:
        return int(Path(f"/proc/{self.server.pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024

    def close(self) -> None:
        self.server.communicate()
