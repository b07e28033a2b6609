"""Plays an exported clip on the tmux in PATH, and prints its pace, tearing and memory."""
import math
import statistics
import time

from sandbox import PROGRAM, Sandbox, cpu_ms, memory_mb
from terminal import Screen, rgb

WIDTH, HEIGHT, FPS, FRAMES, BITS, LOOPS = 80, 46, 30, 60, 6, 6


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
    return {sum((row[4 * bit] == rgb(255, 255, 255)) << bit for bit in range(BITS))
            for row in screen.backgrounds[:-1]}


def measure(box: Sandbox) -> None:
    (box.home / "clip.ppm").write_bytes(b"".join(map(picture, range(FRAMES))))
    box.run(PROGRAM, "show", "clip.ppm", "--fps", FPS, "--export", "clip.conf").check_returncode()
    box.env["COLORTERM"] = "truecolor"
    terminal = box.start("tmux", "-L", "clip", "-f", "clip.conf")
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
    print(f"{box.run('tmux', '-V').stdout.strip()}: {frames / took_s:.1f} whole frames a second,",
          f"torn in {100 * torn / len(looks):.1f}% of looks",
          f"and at rest in {100 * stood / len(looks):.1f}%,",
          f"a loop of {FRAMES / FPS:.0f} s in {loop_s:.3f},",
          f"CPU {(loops[-1][2] - loops[0][2]) / took_s / 10:.0f}%,",
          "MB by loop", *(f"{loop[1]:.1f}" for loop in loops))


if __name__ == "__main__":
    sandbox = Sandbox()
    try:
        measure(sandbox)
    finally:
        sandbox.close()
