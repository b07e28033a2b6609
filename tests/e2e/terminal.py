"""A program on a pty, and the screen that a person would see. The benchmark uses this too."""
from __future__ import annotations

import codecs
import collections
import ctypes
import fcntl
import os
import select
import struct
import subprocess
import termios
import threading
import time
from typing import Any, Callable, Sequence, TypeVar

UP, DOWN, RIGHT, LEFT = "\033[A", "\033[B", "\033[C", "\033[D"
ESCAPE, ENTER, CONTROL_C, CONTROL_Z = "\033", "\r", "\003", "\032"
DEADLINE_S = 20.0

Found = TypeVar("Found")
Point = tuple[int, int]

EMULATOR = ctypes.PyDLL(os.environ["SNAKEMUX_EMULATOR"])
EMULATOR.emulator_new.restype = ctypes.c_void_p
EMULATOR.vterm_output_read.restype = ctypes.c_size_t


def rgb(red: int, green: int, blue: int) -> int:
    return 1 << 24 | red << 16 | green << 8 | blue


def wait_until(probe: Callable[[], Found], describe: Callable[[], str],
               deadline_s: float = DEADLINE_S) -> Found:
    """Returns the first true answer of `probe`, or fails at the deadline."""
    end = time.monotonic() + deadline_s
    while not (found := probe()):
        if time.monotonic() > end:
            raise AssertionError(f"not within {deadline_s} s:\n{describe()}")
        time.sleep(0.01)
    return found


class Screen:
    """One moment of a terminal. A pixel is two cells; the last row is the text line."""

    def __init__(self, columns: int, text: str, backgrounds: list[int]) -> None:
        starts = range(0, len(text), columns)
        self.lines = [text[start:start + columns] for start in starts]
        self.backgrounds = [backgrounds[start:start + columns] for start in starts]
        self.text = "\n".join(self.lines)

    def colour(self, x: int, y: int) -> int:
        return self.backgrounds[y][2 * x]

    def glyph(self, x: int, y: int) -> str:
        return self.lines[y][2 * x:2 * x + 2]

    def pixels(self, *colours: int) -> list[Point]:
        return [(x, y) for y, row in enumerate(self.backgrounds[:-1])
                for x, colour in enumerate(row[::2]) if colour in colours]


class Terminal:
    """A thread reads the pty all the time, except while `reading` is cleared."""

    def __init__(self, argv: Sequence[str], columns: int, rows: int, **popen: Any) -> None:
        self.master, self.slave = os.openpty()
        self.emulator = ctypes.c_void_p(EMULATOR.emulator_new(columns, rows))
        self.resize(columns, rows)
        self.first_settings = termios.tcgetattr(self.slave)
        self.chunks: list[tuple[float, bytes]] = []  # all output, with its time of arrival
        self.reading, self.closing = threading.Event(), False
        self.reading.set()
        self.answering = threading.Lock()
        self.started = time.monotonic()
        popen.setdefault("stdin", self.slave)
        self.process: subprocess.Popen[bytes] = subprocess.Popen(
            argv, **popen, stdout=self.slave, stderr=self.slave,
            start_new_session=True, preexec_fn=lambda: fcntl.ioctl(1, termios.TIOCSCTTY, 0))
        self.thread = threading.Thread(target=self._read, daemon=True)
        self.thread.start()

    def _receive(self, wait_s: float = 0.02, most: int = 1 << 16) -> bytes:
        ready = select.select([self.master], [], [], wait_s)[0] and self.reading.is_set()
        return os.read(self.master, most) if ready else b""

    def _read(self) -> None:
        answer = ctypes.create_string_buffer(4096)
        # When tmux drops output it can cut a character. That is one bad character where it stands,
        # but libvterm would carry it over the escape sequences that follow, and into the redraw.
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        while self.reading.wait() and not self.closing:
            data, now = self._receive(), time.monotonic()
            if not data:
                continue
            text = decoder.decode(data).encode()
            with self.answering:
                EMULATOR.vterm_input_write(self.emulator, text, ctypes.c_size_t(len(text)))
                self.chunks.append((now, data))
                length = EMULATOR.vterm_output_read(self.emulator, answer, ctypes.c_size_t(4096))
                if length:
                    os.write(self.master, answer.raw[:length])

    def hang_up(self) -> None:
        if not self.closing:
            self.closing = True
            self.reading.set()
            self.thread.join()
            os.close(self.master)
            os.close(self.slave)

    def resize(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        EMULATOR.vterm_set_size(self.emulator, rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def press(self, keys: str) -> None:
        with self.answering:  # A terminal answers what it has shown before anyone can react to it.
            data = keys.encode()
        while data:
            data = data[os.write(self.master, data):]

    def screen(self) -> Screen:
        count = self.columns * self.rows
        characters, backgrounds = (ctypes.c_uint32 * count)(), (ctypes.c_int32 * count)()
        EMULATOR.emulator_read(self.emulator, characters, backgrounds)
        return Screen(self.columns, "".join(map(chr, characters)), backgrounds[:])

    def dots(self) -> list[int]:
        """The colours of the half cells above the text line, row by row."""
        dots = (ctypes.c_int32 * (2 * self.columns * self.rows))()
        EMULATOR.emulator_read_dots(self.emulator, dots)
        return dots[:-2 * self.columns]

    def output(self, first_chunk: int = 0) -> bytes:
        return b"".join(data for _, data in self.chunks[first_chunk:])

    def wait(self, test: Callable[[Screen], Any], deadline_s: float = DEADLINE_S) -> Screen:
        """Returns the first screen that passes."""
        screen, read_at = self.screen(), -1

        def probe() -> Any:
            nonlocal screen, read_at
            if read_at != len(self.chunks):
                read_at = len(self.chunks)
                screen = self.screen()
            return test(screen) and screen
        found: Screen = wait_until(probe, lambda: self.screen().text, deadline_s)
        return found

    def wait_for(self, words: str, deadline_s: float = DEADLINE_S) -> Screen:
        return self.wait(lambda screen: words in screen.text, deadline_s)

    def wait_quiet(self, quiet_s: float = 0.3, deadline_s: float = DEADLINE_S) -> Screen:
        """Returns once nothing has been drawn for that long, counted from now at the earliest."""
        asked = time.monotonic()
        wait_until(lambda: time.monotonic() - max([asked] + [t for t, _ in self.chunks[-1:]])
                   > quiet_s, lambda: "the screen never rests\n" + self.screen().text, deadline_s)
        return self.screen()

    def kill(self) -> None:
        """Returns once the program has gone, and so holds no lock."""
        self.process.kill()
        self.wait_exit()

    def wait_exit(self) -> int:
        wait_until(lambda: self.process.poll() is not None, lambda: self.screen().text)
        return self.process.returncode


class FarTerminal(Terminal):
    """At the end of a link that delivers late, at `rate` bytes a second. Like ssh, it takes all
    that it is given."""

    def __init__(self, argv: Sequence[str], columns: int, rows: int, rate: float = 1e9,
                 delay_s: float = 0, **popen: Any) -> None:
        self.rate, self.delay_s = rate, delay_s
        self.on_the_way: collections.deque[tuple[float, bytes]] = collections.deque()
        self.free_at = self.worst_wait_s = 0.0
        super().__init__(argv, columns, rows, **popen)

    def _receive(self, wait_s: float = 0.002, most: int = 1 << 12) -> bytes:
        if self.on_the_way and self.on_the_way[0][0] <= time.monotonic():
            return self.on_the_way.popleft()[1]
        if data := super()._receive(wait_s, most):
            now = time.monotonic()
            self.free_at = max(self.free_at, now) + len(data) / self.rate
            self.worst_wait_s = max(self.worst_wait_s, self.free_at + self.delay_s - now)
            self.on_the_way.append((self.free_at + self.delay_s, data))
        return b""
