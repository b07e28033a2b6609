"""Prints how old the picture gets behind slow links, for scripts/bench links.

Each figure is the greatest age in seconds of any dot down the middle of the screen, from the first
picture on. It is meant to stay under two. The source is noise, the heaviest kind of picture. The
link is simulated: like ssh it takes all that it is given, and it delivers that at its rate and a
whole round trip late.
"""
from __future__ import annotations

import sys
import time

from bench import Size, heading, row, sandbox
from sandbox import PROGRAM
from terminal import FarTerminal

WATCH_S = 10
LINKS = [((80, 24), 1000, 0), ((80, 24), 256, 0), ((80, 24), 1000, 300), ((80, 24), 256, 300),
         ((200, 50), 1000, 0)]
# Each has the dots in a pixel's side, and a script that is given snakemux and then the source.
COMMANDS = {
    "`show`": (1, '"$@" | "$0" show -'),
    "`show --pure`": (2, '"$@" | "$0" show - --pure'),
    "`run`": (2, 'exec "$0" run "$@"'),
    "`run --dots`": (1, 'exec "$0" run --dots "$@"'),
}
# Noise whose blue is the time in tenths of a second, so that any mean of its dots tells that too.
SOURCE = """
import random, sys, time
width, height = map(int, sys.argv[1:])
while True:
    dots = bytearray(random.randbytes(3 * width * height))
    dots[2::3] = bytes([int(time.time() * 10) % 256]) * (width * height)
    sys.stdout.buffer.write(b"P6 %d %d 255 " % (width, height) + dots)
    sys.stdout.flush()
    time.sleep(0.03)
"""


def worst_age_s(size: Size, kilobits: int, trip_ms: int, side: int, script: str) -> float:
    columns, rows = size
    source = [sys.executable, "-c", SOURCE, str(columns // side), str(2 * (rows - 1) // side)]
    ages = []
    with sandbox() as box:
        terminal = FarTerminal(["sh", "-c", script, str(PROGRAM), *source], columns, rows,
                               kilobits * 125, trip_ms / 1000, cwd=box.home,
                               env={**box.env, "COLORTERM": "truecolor"})
        box.terminals.append(terminal)
        while time.monotonic() < terminal.started + WATCH_S:
            time.sleep(0.05)
            middle = terminal.dots()[columns // 2::columns]
            if all(dot >> 24 == 1 and dot & 0xffff00 for dot in middle):
                ages += [(int(time.time() * 10) - dot) % 256 / 10 for dot in middle]
        terminal.press("\003")
    return max(ages)


def bench_links() -> None:
    heading("Terminal", "kbit/s", "Round trip, ms", *COMMANDS)
    for size, kilobits, trip_ms in LINKS:
        row("%dx%d" % size, kilobits, trip_ms,
            *(worst_age_s(size, kilobits, trip_ms, *command) for command in COMMANDS.values()))


if __name__ == "__main__":
    bench_links()
