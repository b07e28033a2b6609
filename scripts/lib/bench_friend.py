"""The benchmark's match against a friend, who comes through a real sshd on loopback."""
from __future__ import annotations

import contextlib
import statistics
from typing import Callable

from sandbox import PROGRAM, Sandbox
from sshd import Sshd
from terminal import DOWN, UP, Terminal

FOCUS_LOST = "\033[O"


def friend_medians(key_ms: Callable[[Terminal, str], float]) -> tuple[float, float]:
    """The host's and the friend's. They take turns, and only one is ready, so no round starts."""
    times: tuple[list[float], list[float]] = [], []
    with contextlib.closing(Sandbox()) as box, contextlib.closing(Sshd(box)) as sshd:
        sshd.invite("Ada")
        host = box.start(PROGRAM, "play", "--friend", "--seed", 1)
        for _ in range(3):
            friend = sshd.ssh("Ada")
            friend.wait_for("You are Ada")
            for terminal, own in zip((host, friend), times):
                terminal.wait_quiet()
                terminal.press(DOWN)
                terminal.wait_for("Waiting for")
                terminal.wait_quiet()
                own += [key_ms(terminal, key) for key in [UP, DOWN] * 16]
                host.press(FOCUS_LOST)  # The host is then no longer ready.
            friend.press("q")
            friend.wait_exit()
    return statistics.median(times[0]), statistics.median(times[1])
