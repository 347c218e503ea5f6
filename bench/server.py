"""The engine as the page meets it, for the benchmarks."""

import json
import subprocess
import urllib.request
from pathlib import Path
from typing import Any


class Server:
    """A server of our own, on a free port."""

    def __init__(self, tokensat: Path) -> None:
        command = [str(tokensat), "play", "--port", "0", "--no-open"]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.server.stdout
        line = self.server.stdout.readline()
        self.url = line[line.index("http") :].strip() + "api/v1"
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def call(self, op: str, **args: Any) -> Any:
        body = json.dumps({"op": op, "args": args, "seconds": 10}).encode()
        request = urllib.request.Request(self.url, body, {"Content-Type": "application/json"})
        with self.opener.open(request) as response:
            return json.load(response)["ok"]
