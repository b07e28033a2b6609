"""`snakemux run`: the grid as another program's screen and keyboard."""
import os
import re
import signal
import sys

from case import Case
from sandbox import CHECKOUT, process_file
from terminal import CONTROL_C, DOWN, ESCAPE, UP, rgb, wait_until

RED, GREEN, BLUE, WHITE, BLACK = 1, 2, 4, 15, 16
CONTROL_X = "\030"
LISTEN = "echo text ready; echo show; exec cat 3>&1 >heard"


class Run(Case):
    def shell(self, script, *flags, **options):
        return self.snakemux("run", *flags, "--", "sh", "-c", script, **options)

    def draw(self, lines, *flags, **options):
        (self.home / "lines").write_bytes(lines if isinstance(lines, bytes) else lines.encode())
        return self.shell("cat lines; cat >heard", *flags, **options)

    def heard(self):
        return (self.home / "heard").read_text().splitlines()

    def wait_to_hear(self, lines):
        wait_until(lambda: len(self.heard()) >= len(lines), lambda: repr(self.heard()[-200:]))
        self.assertEqual(self.heard(), lines)

    def test_it_draws_only_whole_frames_and_text_stays_text(self):
        words = "#(touch x) #[fg=red] #{pid} %H \"$HOME\" \\ é;"
        terminal = self.draw("fill blue\r\n\n  PIXEL 39 22 Red\npixel 40 0 red\npixel -1 0 red\n"
                             f"pixel 2 3 color46\nmark 2 3 }},\ntext {words}\033[2J\a;\nshow\n"
                             "fill green\ntext later\n")
        terminal.wait(lambda s: len(s.pixels(BLUE)) == 918 and s.glyph(2, 3) == "},")
        screen = terminal.wait_quiet()
        self.assertEqual((screen.pixels(RED), screen.pixels(46)), ([(39, 22)], [(2, 3)]))
        self.assertIn(words + "?[2J?; ", screen.lines[-1])
        terminal.press(CONTROL_X * 2)
        terminal.wait_for("2:colour46M")
        terminal.press(CONTROL_C)
        self.assert_clean_exit(terminal)
        self.assertEqual((self.heard(), list(self.home.rglob("x"))), (["size 40 23"], []))

    def test_every_key_comes_by_name_and_in_order_but_none_of_a_guest(self):
        terminal = self.shell(LISTEN)
        terminal.wait_for("ready")
        guest = self.snakemux("join")
        guest.wait_for("Watching")
        guest.press("ab" + UP + "q")
        self.assertEqual(guest.wait_exit(), 0)
        keys = {chr(code): chr(code) for code in range(33, 127)} | {
            " ": "Space", UP: "Up", "\r": "Enter", "\t": "Tab", "\177": "BSpace", "\001": "C-a",
            "\002": "C-b", "\023": "C-s", "\032": "C-z", "\034": "C-\\", "\004": "C-d",
            "\n": "C-j", "\000": "C-Space", "\033a": "M-a", "\033;": "M-;", "\033[Z": "BTab",
            "\033[1;5C": "C-Right", "\033[15~": "F5", "\033[6~": "NPage", "\033[3~": "DC",
            "é": "é", "ж": "ж"}
        if "3.2" not in self.box.run("tmux", "-V").stdout:
            keys["語"] = "語"
        names = [*keys.values(), *"paste" * 1000, "Escape"]
        terminal.press("".join(keys) + "\033[200~" + "paste" * 1000 + "\033[201~" + ESCAPE)
        self.wait_to_hear(["size 40 23"] + [f"key {name}" for name in names])
        self.assertIsNone(terminal.process.poll())

    def test_a_resize_is_told_and_keeps_the_picture(self):
        terminal = self.draw("pixel 1 1 red\nshow\n")
        terminal.wait(lambda s: s.pixels(RED))
        terminal.resize(60, 20)
        self.wait_to_hear(["size 40 23", "size 30 19"])
        terminal.wait(lambda s: s.pixels(RED) == [(1, 1)] and len(s.pixels(BLACK)) == 569)

    def test_a_size_is_zoomed_and_an_image_is_a_frame(self):
        self.box.env["COLORTERM"] = "truecolor"
        terminal = self.draw(b"text pic\nP6 2 1 255\n\n\0\1\2\3\n" b"mark 0 0 oo\nshow\n",
                             "--size", "4x2")
        screen = terminal.wait(lambda s: "oo" in s.text and "pic" in s.text and
                               len(s.pixels(rgb(2, 3, 10))) == 100)
        self.assertEqual(len(screen.pixels(rgb(10, 0, 1))), 100)
        terminal.resize(20, 8)
        terminal.wait(lambda s: len(s.pixels(rgb(2, 3, 10))) == 16)
        self.assertEqual(self.heard(), ["size 4 2"])
        half = self.draw("fill blue\nmark 0 0 oo\nshow\n", "--size", "70x41")
        half.wait(lambda s: sum(row.count(BLUE) for row in s.backgrounds) == 70 * 21)

    def test_a_flood_is_skipped_and_a_deaf_program_blocks_nothing(self):
        terminal = self.shell("yes 'fill red\nshow\nfill blue\nshow' | head -n 400000; "
                              "echo fill green; echo show; sleep 100 & trap '' TERM; sleep 100",
                              "--trace", "trace")
        terminal.wait(lambda s: len(s.pixels(GREEN)) == 920)
        self.assertLess(sum("rename-window -t r00:0 " in line for line in self.trace()), 500)
        terminal.press(UP * 10_000 + CONTROL_X)
        terminal.wait_for("920 windows")
        terminal.press(CONTROL_C)
        self.assert_clean_exit(terminal)

    def test_a_picture_that_always_moves_is_shown_moving(self):
        terminal = self.shell("i=0; while echo fill colour$((i % 200 + 17)); do echo show; "
                              "i=$((i + 1)); sleep 0.01; done")
        seen = set()
        terminal.wait(lambda s: seen.add(s.colour(0, 22)) or len(seen) > 25)
        terminal.press(CONTROL_C)
        self.assert_clean_exit(terminal)

    def test_the_mark_alone_moves_after_a_busy_spell(self):
        terminal = self.shell("for i in $(seq 20 60); do echo fill colour$i; echo show; "
                              "sleep 0.03; done; echo mark 1 1 ab; echo show; read size; read key; "
                              "echo mark 2 2 ab; echo show; read key")
        terminal.wait(lambda s: s.glyph(1, 1) == "ab")
        terminal.wait_quiet()
        terminal.press(" ")
        terminal.wait(lambda s: (s.glyph(1, 1), s.glyph(2, 2)) == ("  ", "ab"), deadline_s=5)

    def test_its_status_is_ours_and_its_errors_come_last(self):
        terminal = self.shell("sleep 100 & echo oops >&2; echo text ready; echo show; "
                              "read size; read key; exit 7")
        self.assertNotIn("oops", terminal.wait_for("ready").text)
        terminal.press("q")
        self.assert_clean_exit(terminal, 7)
        terminal.wait(lambda _: terminal.output().endswith(b"oops\r\n"))
        self.assert_clean_exit(self.shell("printf pix; kill -9 $$"), 137)
        noisy = self.shell("yes | head -c 999999 >&2; echo end >&2; exec >&- 2>&-; sleep 0.3")
        self.assert_clean_exit(noisy)
        noisy.wait(lambda _: noisy.output().endswith(b"end\r\n"))

    def start_sleeping(self, script):
        terminal = self.shell(f"echo text ready; echo show; {script}")
        terminal.wait_for("ready")
        self.wait_for_program(b"sleep")
        return terminal

    def wait_for_program(self, name):
        wait_until(lambda: name + b"\n" in [process_file(pid, "comm") for pid in self.box.pids()],
                   lambda: f"no {name}")

    def test_it_ends_when_we_do(self):
        for number in signal.SIGTERM, signal.SIGKILL:
            terminal = self.start_sleeping("timeout 100 sleep 100 & sleep 100")
            terminal.process.send_signal(number)
            terminal.wait_exit()
            self.assert_nothing_left(deadline_s=4)

    def test_a_child_in_a_process_group_of_its_own_ends_too(self):
        for script in "timeout 100 sleep 100; :", "timeout 100 sleep 100 & cat >/dev/null":
            terminal = self.start_sleeping(script)
            terminal.press(CONTROL_C)
            self.assert_clean_exit(terminal)

    def test_ffmpeg_and_its_feeder_end_when_we_are_killed(self):
        os.mkfifo(self.home / "pipe")
        pipe = os.open(self.home / "pipe", os.O_RDWR)
        self.addCleanup(os.close, pipe)
        os.write(pipe, b"GIF89a" + bytes(20_000))  # and then the writer falls silent
        terminal = self.snakemux("show", "pipe")
        self.wait_for_program(b"ffmpeg")
        terminal.wait_quiet()
        terminal.process.kill()
        self.assert_nothing_left(deadline_s=4)

    def test_refusals(self):
        self.assert_refused(self.draw("show\n\npixel 1 1 mauve\n"), "sh: line 3: 'mauve' is not")
        self.assert_refused(self.shell("printf 'pixel 1'"), "line 1: it lacks a whole number")
        self.assert_refused(self.snakemux("run", "./missing", "--size"), "cannot run ./missing")
        self.assert_refused(self.shell("touch x", "--size", "100x10"), "it needs 100x6")
        self.assert_refused(self.shell("touch x", "--size", "201x10"), "limit of 200x100")
        self.assertEqual(list(self.home.rglob("x")), [])


class Examples(Case):
    def test_pong(self):
        self.box.env["COLORTERM"] = "truecolor"
        terminal = self.snakemux("run", sys.executable, CHECKOUT / "docs/examples/pong.py",
                                 size=(24, 11))
        terminal.wait(lambda s: s.pixels(WHITE) == [(0, y) for y in range(3, 7)] and "oo" in s.text)
        terminal.press(UP * 9 + DOWN)
        terminal.wait(lambda s: s.pixels(WHITE) == [(0, y) for y in range(1, 5)])
        terminal.press(" ")
        terminal.wait_for("Score 1")
        terminal.wait_for("xx")
        terminal.press("q")
        self.assert_clean_exit(terminal)

    def test_cpu_meter(self):
        terminal = self.snakemux("run", CHECKOUT / "docs/examples/cpu.sh")
        terminal.wait(lambda s: re.search(r"CPU \d+%", s.text) and s.colour(1, 22) == GREEN
                      and len(s.pixels(240)) == 23)
        terminal.press(CONTROL_C)
        self.assert_clean_exit(terminal)
