"""The benchmark behind scripts/bench. It prints Markdown tables."""
from __future__ import annotations

import contextlib
import math
import os
import random
import re
import shutil
import statistics
import sys
import time
from typing import Callable, Iterator

from bench_friend import friend_medians
from sandbox import CHECKOUT, PROGRAM, Sandbox, cpu_ms, memory_mb
from terminal import DOWN, ENTER, ESCAPE, RIGHT, Terminal, wait_until

Size = tuple[int, int]

SIZES = [(80, 24), (200, 50), (260, 72)]
VIDEO_SIZES = [(80, 24), (94, 29), (188, 56)]
QUIET_S = 0.025
VIDEO_FPS, VIDEO_FRAMES, VIDEO_S = 60, 47, 6


@contextlib.contextmanager
def sandbox() -> Iterator[Sandbox]:
    with contextlib.closing(Sandbox()) as box:
        yield box


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def start_ms(terminal: Terminal, words: str) -> float:
    """Reading the screen costs time, so that waits until the start is over."""
    await_burst(terminal, 0)
    assert words in terminal.wait_quiet(1).text
    return (terminal.chunks[-1][0] - terminal.started) * 1000


def await_burst(terminal: Terminal, seen: int) -> float:
    """Waits for output past chunk `seen` to come and rest, and returns when it ended."""
    wait_until(lambda: len(terminal.chunks) > seen
               and time.monotonic() > terminal.chunks[-1][0] + QUIET_S, lambda: "nothing moves")
    return terminal.chunks[-1][0]


def key_ms(terminal: Terminal, key: str) -> float:
    seen, pressed = len(terminal.chunks), time.monotonic()
    terminal.press(key)
    return (await_burst(terminal, seen) - pressed) * 1000


def staircase(terminal: Terminal, moves: int) -> list[float]:
    """Turns after each move, so that the head passes through every row."""
    terminal.press(RIGHT)
    time.sleep(0.06)
    times = []
    for move in range(moves):
        await_burst(terminal, len(terminal.chunks))
        times.append(key_ms(terminal, RIGHT if move % 2 else DOWN))
    return times


def report(name: str, box: Sandbox, terminal: Terminal, started_ms: float,
           steer: Callable[[], list[float]]) -> None:
    pids = box.pids()
    cpu, seen = cpu_ms(pids), len(terminal.chunks)
    times = sorted(steer())
    row(name, f"{terminal.columns}x{terminal.rows}", f"{started_ms:.0f}",
        f"{statistics.median(times):.1f}", f"{times[len(times) * 95 // 100]:.1f}",
        f"{(cpu_ms(pids) - cpu) / len(times):.1f}", len(terminal.output(seen)) // len(times),
        f"{memory_mb(pids):.0f}")


def start_game(box: Sandbox, size: Size, board: str = "medium") -> Terminal:
    return box.start(PROGRAM, "play", "--size", board, "--seed", 1, "--tick", 150, size=size)


def bench_game() -> None:
    heading("Program", "Terminal", "Start, ms", "Key to pixel, ms", "95th percentile",
            "CPU a move, ms", "Bytes a move", "Memory, MB")
    nsnake = shutil.which("nsnake", path=os.environ["PATH"] + ":/usr/games")
    for size in SIZES:
        for board in "medium", "fill":
            with sandbox() as box:
                terminal = start_game(box, size, board)
                report(f"snakemux, `{board}`", box, terminal, start_ms(terminal, "Score"),
                       lambda: staircase(terminal, 2 * size[1]))
        with sandbox() as box:
            terminal = box.start("tmux", "-S", "plain", "-f", os.devnull, "new", "cat", size=size)
            report("one tmux pane", box, terminal, start_ms(terminal, "[0]"),
                   lambda: [key_ms(terminal, "x") for _ in range(40)])
    if nsnake:
        with sandbox() as box:
            terminal = box.start(nsnake)
            terminal.wait_for("Arcade")  # This menu never rests.
            shown = next(when for when, data in terminal.chunks if b"Arcade" in data)
            started_ms = (shown - terminal.started) * 1000
            terminal.press(ENTER)
            terminal.wait_for("Score")
            await_burst(terminal, len(terminal.chunks))
            report("nsnake", box, terminal, started_ms,
                   lambda: [key_ms(terminal, key) for key in [DOWN, RIGHT] * 6])


def bench_alone() -> None:
    """The two take turns, so that a change in the machine's load falls on both."""
    def measure(start: Callable[[Sandbox], Terminal]) -> tuple[float, float]:
        with sandbox() as box:
            terminal = start(box)
            started_ms, pids = start_ms(terminal, "Score"), box.pids()
            cpu = cpu_ms(pids)
            moves = len(staircase(terminal, 32))
            return started_ms, (cpu_ms(pids) - cpu) / moves

    def start_alone(box: Sandbox) -> Terminal:
        return box.start("tmux", "-L", "snake", "-f", CHECKOUT / "conf/alone.conf")

    heading("At 80x24", "`snakemux play`", "`alone.conf`", "Ratio")
    rounds = [(measure(lambda box: start_game(box, SIZES[0])), measure(start_alone))
              for _ in range(3)]
    for column, name in enumerate(["Start, ms", "CPU a move, ms"]):
        game, alone = (statistics.median(run[column] for run in runs) for runs in zip(*rounds))
        row(name, f"{game:.1f}", f"{alone:.1f}", f"{alone / game:.2f}")


def bench_watchers() -> None:
    heading("Watchers at 80x24", "Host's key to pixel, ms", "Ratio")
    medians = []
    for count in 0, 4:
        with sandbox() as box:
            host = start_game(box, SIZES[0])
            host.wait_for("Score")
            for _ in range(count):
                box.start(PROGRAM, "join").wait_for("Watching")
            host.wait_quiet()
            medians.append(statistics.median(staircase(host, 96)))
            row(count, f"{medians[-1]:.1f}", f"{medians[-1] / medians[0]:.2f}")


def bench_arena() -> None:
    """The player whose key is timed turns after each move. The three take turns, three times."""
    def measure(snakes: int, guests_play: bool) -> tuple[float, float]:
        with sandbox() as box:
            mode = ["--mode", "arena", "--snakes", snakes] if snakes > 1 else []
            host = player = box.start(PROGRAM, "play", "--seed", 1, "--tick", 150, *mode)
            host.wait_for("arrows start")
            for number in range(1, snakes):
                guest = box.start(PROGRAM, "join")
                guest.wait_for(f"Guest {number} ")
                player = guest if guests_play else host
            if snakes > 1 and not guests_play:
                freeing = [(f"Free the seat of Guest {n}", str(n)) for n in range(1, snakes)]
                for words, keys in [("start", ESCAPE), ("People", "e"), *freeing,
                                    ("Let Guest 7", ESCAPE), ("Resume", ENTER)]:
                    host.wait_for(words)
                    host.press(keys)
            if snakes > 1:
                host.wait_quiet()
                host.press(ENTER)
                host.wait_for("2:5")
            pids = box.pids()
            cpu, began = cpu_ms(pids), time.monotonic()
            times = staircase(player, 64)
            moves = (time.monotonic() - began) / 0.15
            return (cpu_ms(pids) - cpu) / moves, statistics.median(times)

    cases = [("Solo", 1, False), ("The host, 7 computers and 7 watchers", 8, False),
             ("The last of 7 guests, who all play", 8, True)]
    rounds = [[measure(snakes, play) for _, snakes, play in cases] for _ in range(3)]
    medians = [[statistics.median(column) for column in zip(*runs)] for runs in zip(*rounds)]
    heading("At 80x24", "CPU a move, ms", "Ratio", "Key to pixel, ms", "Ratio")
    for (name, _, _), (cpu, key) in zip(cases, medians):
        row(name, f"{cpu:.1f}", f"{cpu / medians[0][0]:.1f}", f"{key:.1f}",
            f"{key / medians[0][1]:.1f}")


def bench_friend() -> None:
    heading("Host's key to pixel, ms", "Friend's, through ssh", "Ratio")
    host, friend = friend_medians(key_ms)
    row(f"{host:.1f}", f"{friend:.1f}", f"{friend / host:.2f}")


def texture(width: int, height: int) -> list[bytes]:
    """Rows of clouds with detail at every scale. No channel is below 64."""
    dice = random.Random(1)
    waves = [[(size, dice.uniform(0, math.tau), dice.uniform(0, math.tau))
              for size in (20, 12, 7, 4, 2, 1, 0.5)] for _ in "rgb"]

    def sample(x: int, y: int, channel: int) -> int:
        return 160 + int(sum(4.8 * size ** 0.6 * math.sin(
            (x * math.cos(angle) + y * math.sin(angle)) / size + phase)
            for size, angle, phase in waves[channel]))
    return [bytes(sample(x, y, channel) for x in range(width) for channel in range(3))
            for y in range(height)]


def pan(width: int, height: int) -> list[bytes]:
    """Frames in which everything moves. Three marks on the left spell each one's number."""
    rows = texture(width + VIDEO_FRAMES, height + VIDEO_FRAMES // 2)
    marks = [0, height // 8, height // 4 - 1]

    def line(frame: int, y: int) -> bytes:
        mark = (bytes((marks.index(y // 4), frame % 8 * 32, frame // 8 * 32)) * 4
                if y // 4 in marks else b"")
        return mark + rows[y + frame // 2][3 * frame + len(mark):3 * (frame + width)]
    return [b"".join(line(frame, y) for y in range(height)) for frame in range(VIDEO_FRAMES)]


def video_error(terminal: Terminal, frames: list[bytes]) -> float:
    """The mean, in 255ths, between the screen and the frame that its first mark names."""
    time.sleep(0.05)
    shown = b"".join((dot & 0xffffff).to_bytes(3, "big") for dot in terminal.dots())
    frame = frames[(shown[1] // 32 + shown[2] // 32 * 8) % VIDEO_FRAMES]
    return statistics.fmean(abs(a - b) for a, b in zip(shown, frame))


def play_video(size: Size, frames: list[bytes], *flags: object) -> tuple[float, float]:
    """Returns the rate of the mark that changes least often, and the least error seen."""
    with sandbox() as box:
        header = b"P6 %d %d 255\n" % (size[0], 2 * (size[1] - 1))
        (box.home / "clip").write_bytes(b"".join(header + frame for frame in frames))
        box.env["COLORTERM"] = "truecolor"
        terminal = box.start(PROGRAM, "show", "clip", "--loop", "--fps", VIDEO_FPS, *flags,
                             size=size)
        terminal.wait_for("clip", 120)
        time.sleep(1.5)
        seen = len(terminal.chunks)
        time.sleep(VIDEO_S)
        output = terminal.output(seen)
        error = min(video_error(terminal, frames) for _ in range(9))
    marks = [re.findall(rb"48;2;%d;(\d+;\d+)" % mark, output) for mark in range(3)]
    changes: list[int] = [sum(a != b for a, b in zip(row, row[1:])) for row in marks]
    return min(changes) / VIDEO_S, error


def bench_video() -> None:
    heading("Terminal", "Dots", "Frames a second", "Error", "Pixels with `--pure`",
            "Frames a second", "Error", "In the plain nest")
    for size in VIDEO_SIZES:
        width, height = size[0], 2 * (size[1] - 1)
        frames = pan(width, height)
        runs, pure = play_video(size, frames), play_video(size, frames, "--pure")
        plain = play_video(size, frames, "--pure", "--servers", 1, "--stack", 1)
        row("%dx%d" % size, f"{width}x{height}", *(f"{figure:.1f}" for figure in runs),
            f"{width // 2}x{height // 2}", *(f"{figure:.1f}" for figure in pure), f"{plain[0]:.1f}")


def bench_soak() -> None:
    heading("Moves", "snakemux's resident memory, MB", "All processes, MB")
    with sandbox() as box:
        terminal = box.start(PROGRAM, "play", "--auto", "--tick", 1, "--seed", 1, "--size", "fill",
                             size=(140, 41))
        terminal.wait_for("Score")
        began = time.monotonic()
        for moves in 10_000, 60_000, 110_000:
            time.sleep(began + moves / 1000 - time.monotonic())
            assert "win" not in terminal.screen().text
            row(moves, f"{memory_mb([terminal.process.pid], b'Rss'):.2f}",
                f"{memory_mb(box.pids()):.2f}")


SECTIONS = {
    "game": bench_game,
    "alone": bench_alone,
    "watchers": bench_watchers,
    "arena": bench_arena,
    "friend": bench_friend,
    "video": bench_video,
    "soak": bench_soak,
}

if __name__ == "__main__":
    chosen = sys.argv[1:] or [section for section in SECTIONS if section != "soak"]
    if not set(chosen) <= set(SECTIONS):
        sys.exit(f"bench: the sections are {', '.join(SECTIONS)}")
    for section in chosen:
        SECTIONS[section]()
