"""Plays exports on the tmux in PATH, and prints their pace, tearing, size and memory."""
import math
import statistics
import time

from bench import heading, row, sandbox
from sandbox import CHECKOUT, PROGRAM, Sandbox, cpu_ms, memory_mb
from terminal import Screen, Terminal, rgb

WIDTH, HEIGHT, FPS, FRAMES, BITS, LOOPS, LONG_S = 80, 46, 30, 60, 6, 6, 30
REPLAY = CHECKOUT / "tests/fixtures/replay-v1-versus-wrap.txt"


def picture(number: int) -> bytes:
    """Waves in which every dot changes. Each row begins with the frame's number, in binary."""
    dots = bytearray()
    for y in range(HEIGHT):
        for x in range(WIDTH):
            hue = 3 * math.sin(x / 9 + number / 5) + 3 * math.sin(y / 7 - number / 9)
            dots += bytes([255 * (number >> x // 4 & 1)] * 3 if x < 4 * BITS else
                          [int(128 + 127 * math.sin(hue + 2 * channel)) for channel in range(3)])
    return b"P6 %d %d 255\n" % (WIDTH, HEIGHT) + dots


def numbers(screen: Screen) -> set[int]:
    return {sum((line[4 * bit] == rgb(255, 255, 255)) << bit for bit in range(BITS))
            for line in screen.backgrounds[:-2]}


def export_clip(box: Sandbox, clip: bytes, flags: str) -> None:
    (box.home / "clip.ppm").write_bytes(clip)
    box.run(PROGRAM, "show", "clip.ppm", "--fps", FPS, *flags.split(),
            "--export", "out.conf").check_returncode()


def play(box: Sandbox, inside: bool = False) -> Terminal:
    box.env["COLORTERM"] = "truecolor"
    if not inside:
        return box.start("tmux", "-L", "clip", "-f", "out.conf")
    terminal = box.start("tmux", "-T", "RGB", "-S", "viewer", "-f", "/dev/null", "new", "cat")
    terminal.wait_for("[0]")
    box.tmux("viewer", "source-file", "out.conf")
    return terminal


def report_pace(name: str, box: Sandbox, terminal: Terminal) -> None:
    terminal.wait(lambda screen: min(numbers(screen)) > FRAMES // 2)
    loops: list[tuple[float, float, float]] = []  # the time, memory and CPU as each begins
    looks: list[tuple[bool, int]] = []  # whether it was torn, and how much output had come
    frames = 0
    last, pids = FRAMES, box.pids()
    while len(loops) <= LOOPS:
        time.sleep(0.005)
        seen = numbers(terminal.screen())
        if loops:
            looks.append((len(seen) > 1, len(terminal.chunks)))
        if len(seen) == 1 and last not in seen:
            frames += bool(loops)
            if min(seen) < last - FRAMES // 2 and last < FRAMES:
                loops.append((time.monotonic(), memory_mb(pids), cpu_ms(pids)))
            last = min(seen)
    torn = sum(look[0] for look in looks)
    stood = sum(look[0] and look == after for look, after in zip(looks, looks[1:]))
    took_s = loops[-1][0] - loops[0][0]
    loop_s = statistics.linear_regression(range(len(loops)), [loop[0] for loop in loops]).slope
    row(name, f"{frames / took_s:.1f}", f"{torn / len(looks):.1%}", f"{stood / len(looks):.1%}",
        f"{loop_s:.3f}", f"{(loops[-1][2] - loops[0][2]) / took_s / 1000:.0%}",
        f"{loops[0][1]:.1f}, {loops[LOOPS - 1][1]:.1f}")


def report_size(name: str, box: Sandbox, words: str) -> None:
    terminal = play(box)
    terminal.wait_for(words, 120)
    started_s = time.monotonic() - terminal.started
    row(name, f"{(box.home / 'out.conf').stat().st_size / 1e6:.1f}", f"{started_s:.1f}",
        f"{memory_mb(box.pids()):.0f}")


def main() -> None:
    clip = b"".join(map(picture, range(FRAMES)))
    heading("Clip", "Whole frames a second", "Torn looks", "Torn at rest", "A loop, s",
            "CPU, one core", f"Memory in loops 1 and {LOOPS}, MB")
    for name, flags, inside in (("Dots", "", False), ("`--pure`", "--pure", False),
                                ("Dots, by `source-file`", "", True)):
        with sandbox() as box:
            export_clip(box, clip, flags)
            report_pace(name, box, play(box, inside))
    heading("Export", "File, MB", "Start, s", "Memory, MB")
    with sandbox() as box:
        box.run(PROGRAM, "replay", REPLAY, "--export", "out.conf").check_returncode()
        moves = (box.home / "out.conf").read_text().count("select-pane -m")
        report_size(f"A replay of {moves:,} moves", box, "Replay")
    for name, flags in ("dots", ""), ("`--pure`", "--pure"):
        with sandbox() as box:
            export_clip(box, clip * (LONG_S * FPS // FRAMES), flags)
            report_size(f"{LONG_S} s of the clip, {name}", box, "clip.ppm")


if __name__ == "__main__":
    main()
