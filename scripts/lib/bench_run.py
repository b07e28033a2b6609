"""Times `snakemux run --dots` at 120x40, for scripts/bench run."""
from __future__ import annotations

import contextlib
import statistics
import sys
import time
from typing import Iterator

from bench import heading, pan, row, sandbox
from sandbox import CHECKOUT, PROGRAM
from terminal import LEFT, Terminal

SIZE, WIDTH, HEIGHT, SECONDS = (120, 40), 120, 78, 5
PLAYER = """
import itertools, sys, time
film, due = open("film", "rb").read(), time.monotonic()
for frame in itertools.cycle(film.split(b"NEXT FRAME")):
    sys.stdout.buffer.write(frame)
    sys.stdout.flush()
    time.sleep(max((due := due + 1 / int(sys.argv[1])) - time.monotonic(), 0))
"""
DOOM = ["run", "--dots", "sh", CHECKOUT / "docs/examples/x11.sh", "320x240",
        "/usr/games/chocolate-doom", "-iwad", "freedoom1.wad", "-geometry", "320x240", "-nosound",
        "-nograbmouse", "-warp", 1, 1]


@contextlib.contextmanager
def playing(film: bytes, *argv: object) -> Iterator[Terminal]:
    with sandbox() as box:
        (box.home / "film").write_bytes(film)
        (box.home / "player.py").write_text(PLAYER)
        box.env["COLORTERM"] = "truecolor"
        terminal = box.start(*argv, size=SIZE)
        terminal.wait_for("quit")
        time.sleep(3)
        yield terminal
        terminal.press("\003")
        terminal.wait_exit()


def middle(terminal: Terminal) -> list[int]:
    return terminal.dots()[HEIGHT // 2 * WIDTH:][:WIDTH]


def rate(terminal: Terminal, key: str = "") -> str:
    """How often a second the middle row changes, while `key` repeats 30 times a second."""
    start, pressed, changes, last = time.monotonic(), 0, 0, middle(terminal)
    while (elapsed := time.monotonic() - start) < SECONDS:
        if elapsed > pressed / 30:
            terminal.press(key)
            pressed += 1
        time.sleep(0.006)
        now = middle(terminal)
        changes, last = changes + (now != last), now
    return f"{changes / SECONDS:.1f}"


def turn_ms(terminal: Terminal) -> float:
    """From Left until a third of the middle row has changed."""
    time.sleep(0.7)
    before, start = middle(terminal), time.monotonic()
    terminal.press(LEFT)
    while sum(a != b for a, b in zip(before, middle(terminal))) < WIDTH // 3:
        assert time.monotonic() < start + 5
        time.sleep(0.003)
    return (time.monotonic() - start) * 1000


def bench_run() -> None:
    film = b"NEXT FRAME".join(b"P6 %d %d 255\n" % (WIDTH, HEIGHT) + frame
                              for frame in pan(WIDTH, HEIGHT))
    heading("Frames a second sent", "Seen through `show -`", "Seen through `run --dots`")
    for sent in 30, 60:
        player = f"{sys.executable} player.py {sent}"
        with playing(film, "sh", "-c", f'{player} | "$0" show -', PROGRAM) as terminal:
            shown = rate(terminal)
        with playing(film, PROGRAM, "run", "--dots", *player.split()) as terminal:
            row(sent, shown, rate(terminal))
    heading("Doom", "Frames a second", "Key to picture, ms", "Slowest of 15")
    with playing(b"", PROGRAM, *DOOM) as terminal:
        for view in "The picture", "The x-ray":
            turning = rate(terminal, LEFT)
            times = [turn_ms(terminal) for _ in range(15)]
            row(view, turning, f"{statistics.median(times):.0f}", f"{max(times):.0f}")
            terminal.press("\030")


if __name__ == "__main__":
    bench_run()
