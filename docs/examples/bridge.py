#!/usr/bin/env python3
"""Lets a Battlesnake server play.

    BATTLESNAKE_URL=http://localhost:8000 snakemux play --rival docs/examples/bridge.py
"""
import json
import os
import sys
import urllib.request
from typing import Any

URL = os.environ.get("BATTLESNAKE_URL") or sys.exit("Set BATTLESNAKE_URL to the server's address")


def post(path: str, state: dict[str, Any]) -> bytes:
    request = urllib.request.Request(URL.rstrip("/") + path, json.dumps(state).encode(),
                                     {"Content-Type": "application/json"})
    with urllib.request.urlopen(request, timeout=4) as reply:
        return bytes(reply.read())


last = None
try:
    for line in sys.stdin:
        state = json.loads(line)
        # Each bridge numbers its games from 1, and a server may be playing for several.
        state["game"]["id"] += f"-{os.getpid()}"
        if not last or last["game"]["id"] != state["game"]["id"]:
            if last:
                post("/end", last)
            post("/start", state)
        last = state
        print(json.loads(post("/move", state))["move"], flush=True)
    if last:
        post("/end", last)
except (OSError, ValueError, KeyError) as error:
    sys.exit(f"{URL}: {error!r}")
