"""`snakemux run`: the grid as another program's screen and keyboard."""
import os
import random
import re
import signal
import subprocess
import sys

from case import Case, Player
from sandbox import CHECKOUT, PROGRAM, process_file
from terminal import CONTROL_C, DOWN, ESCAPE, UP, rgb, wait_until

RED, GREEN, BLUE, WHITE, BLACK = 1, 2, 4, 15, 16
CONTROL_X, FOCUS_OUT = "\030", "\033[O"
LISTEN = "echo text ready; echo show; exec cat 3>&1 >heard"


def mouse(button, column, row, end="M"):
    """What a terminal sends: buttons from 0, plus 32 for a drag; 64 is the wheel, "m" a release."""
    return f"\033[<{button};{column + 1};{row + 1}{end}"


def click(button, column, row):
    return mouse(button, column, row) + mouse(button, column, row, "m")


def wait_for_mouse(terminal, state=b"h"):
    terminal.wait(lambda _: re.findall(rb"\033\[\?1002(.)", terminal.output())[-1:] == [state])


def cells(screen, colour):
    return [(x, y) for y, row in enumerate(screen.backgrounds[:-1])
            for x, found in enumerate(row) if found == colour]


class Run(Case):
    def shell(self, script, *flags, **options):
        return self.snakemux("run", *flags, "--", "sh", "-c", script, **options)

    def draw(self, lines, *flags, **options):
        (self.home / "lines").write_bytes(lines if isinstance(lines, bytes) else lines.encode())
        return self.shell("cat lines; cat >heard", *flags, **options)

    def heard(self):
        return (self.home / "heard").read_text().splitlines()

    def wait_to_hear(self, lines):
        """A busy machine counts as the player's absence, so `away` is left out."""
        def heard():
            return [line for line in self.heard() if line != "away"]
        wait_until(lambda: len(heard()) >= len(lines), lambda: repr(heard()[-200:]))
        self.assertEqual(heard(), lines)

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

    def test_dots_follow_the_terminal_and_what_is_drawn_by_lines_is_exact(self):
        self.box.env["COLORTERM"] = "truecolor"
        terminal = self.draw("fill black\nrect 1 1 2 3 orange\npixel 39 21 208\n"
                             "mark 0 0 oo\nshow\n", "--dots", size=(40, 12))

        def picture(width, height):
            return [rgb(255, 165, 0) if 1 <= x < 3 and 1 <= y < 4 else 208 if (x, y) == (39, 21)
                    else 0 if x < 40 and y < 22 else BLACK
                    for y in range(height) for x in range(width)]
        terminal.wait(lambda _: terminal.dots() == picture(40, 22))
        terminal.resize(51, 14)
        terminal.wait(lambda _: terminal.dots() == picture(51, 26))
        self.wait_to_hear(["size 40 22", "size 51 26"])

    def test_a_label_stays_text_in_window_names_at_every_zoom(self):
        words = "#(touch x)#[fg=red]#{pid},}%H\"$A\\;\\1##é┼⚑\033"
        shown = words[:-1] + "?"
        lines = f"fill blue\nshow\nlabel 1 3 red {words}\nshow\n"
        for flags, place in ((["--dots"], (1, 1)), ([], (2, 3)), (["--size", "80x46"], (1, 1)),
                             (["--size", "20x10"], (4, 8))):
            terminal = self.draw(lines, *flags)
            terminal.wait(lambda s: s.lines[place[1]].replace("▄", " ").find(shown) == place[0]
                          and set(s.backgrounds[place[1]]) == {BLUE})
            names = self.box.run(PROGRAM, "tmux", "list-windows", "-aF", "#W").stdout
            self.assertIn("⚑", names)
            terminal.press(CONTROL_C)
            self.assert_clean_exit(terminal)
        self.assertEqual(list(self.home.rglob("x")), [])

    def test_a_label_outlasts_a_change_of_zoom(self):
        terminal = self.draw("label 0 0 red a long label\nshow\n", "--size", "20x11")
        terminal.wait_for("a long label")
        terminal.resize(30, 9)
        terminal.wait(lambda s: re.search("a.long.label▄", s.text))

    def test_a_label_is_seen_on_a_film_that_is_approximated(self):
        for seed in range(5):
            (self.home / f"film{seed}").write_bytes(
                b"P6 80 46 255\n" + random.Random(seed).randbytes(80 * 46 * 3) +
                b"label 3 4 #fff Health\nshow\n")
        terminal = self.shell("while :; do for f in film*; do cat $f; sleep 0.03; done; done",
                              "--dots")
        lettered = set()

        def has_lettered_each(screen):
            if screen.lines[2][3:9] == "Health":
                lettered.add(tuple(screen.backgrounds[2]))
            return len(lettered) >= 5
        terminal.wait(has_lettered_each)

    def test_the_mouse_is_heard_in_pixels_at_any_zoom(self):
        for flags, size, cell in ((["--size", "9x5"], (81, 24), (8, 4)),
                                  (["--size", "9x10"], (41, 22), (4, 2)),
                                  (["--size", "61x30"], (80, 24), (1, 1)),
                                  ([], (41, 12), (2, 1)), (["--dots"], (41, 12), (1, 1))):
            with self.subTest(flags):
                terminal = self.draw("mouse on\npixel 3 2 red\npixel 3 3 black\nshow\n", *flags,
                                     size=size)
                wait_for_mouse(terminal)
                found = cells(terminal.wait(lambda s: len(cells(s, RED)) == cell[0] * cell[1]), RED)
                (left, top), (right, bottom) = found[0], found[-1]
                terminal.press(mouse(0, left, top) + mouse(32, right, bottom) +
                               mouse(32, right + 1, bottom) + mouse(0, left - 1, top, "m") +
                               mouse(64, right, bottom) + mouse(65, left, top))
                self.wait_to_hear(self.heard()[:1] + [
                    "mouse down 3 2 1", "mouse drag 4 2 1", "mouse up 2 2 1", "mouse wheel 3 2 up",
                    "mouse wheel 3 2 down"])
                terminal.press(CONTROL_C)
                self.assert_clean_exit(terminal)
                wait_for_mouse(terminal, b"l")

    def test_every_click_counts_but_none_off_the_grid_or_of_a_guest(self):
        terminal = self.draw("mouse on\ntext ready\nshow\n", "--size", "30x16")
        wait_for_mouse(terminal)
        guest = self.snakemux("join")
        guest.wait_for("Watching")
        guest.press(click(0, 20, 8) + mouse(64, 20, 8) + "q")
        self.assertEqual(guest.wait_exit(), 0)
        terminal.press("".join(click(0, *place) for place in
                               [(9, 8), (70, 8), (20, 0), (20, 3), (20, 20), (20, 23)]))
        terminal.press(click(2, 10, 4) * 4 + click(16 + 1, 69, 19) + "a")
        terminal.press(mouse(0, 12, 5) + mouse(32, 12, 23) + mouse(0, 12, 23, "m") + "b")
        self.wait_to_hear(["size 30 16", *["mouse down 0 0 3", "mouse up 0 0 3"] * 4,
                           "mouse down 29 15 2", "mouse up 29 15 2", "key a",
                           "mouse down 1 1 1", "mouse up 1 1 1", "key b"])

    def test_the_mouse_is_the_terminal_s_own_again_after_mouse_off(self):
        terminal = self.shell("echo mouse on; grep -q key; echo mouse off; cat >/dev/null")
        wait_for_mouse(terminal)
        terminal.press("a")
        wait_for_mouse(terminal, b"l")

    def test_it_hears_of_a_look_away_once_and_only_if_it_asks(self):
        for asks, away in ("", []), ("away on", ["away"]), ("mouse on", ["away"]):
            terminal = self.draw(f"{asks}\ntext ready\nshow\n")
            terminal.wait_for("ready")
            terminal.press("a" + FOCUS_OUT * 2 + "b\033[200~c\033[201~d")
            wait_until(lambda: "key d" in self.heard(), lambda: repr(self.heard()))
            self.assertEqual(self.heard()[self.heard().index("key a"):],
                             ["key a", *away, "key b", "key c", "key d"])
            terminal.press(CONTROL_C)
            self.assert_clean_exit(terminal)

    def test_it_hears_when_the_player_goes_to_another_tmux_window(self):
        player = Player(self)
        player.tmux("new-window", PROGRAM, "run", "sh", "-c", "echo mouse on; " + LISTEN)
        player.terminal.wait_for("ready")
        wait_for_mouse(player.terminal)
        player.terminal.press(click(0, 6, 2))
        self.wait_to_hear(["size 40 22", "mouse down 3 2 1", "mouse up 3 2 1"])
        player.tmux("select-window", "-t", "work:edit")
        wait_until(lambda: self.heard()[-1] == "away", lambda: repr(self.heard()))

    def test_a_program_that_has_shown_nothing_is_told_to_flush(self):
        terminal = self.shell("echo fill red; read size; read key; echo show; read key")
        self.assertIn("flush", terminal.wait_for("Nothing shown yet").lines[-1])
        terminal.press("a")
        terminal.wait(lambda s: s.pixels(RED) and "Nothing" not in s.text)

    def test_the_help_names_every_line_of_the_manual(self):
        manual = (CHECKOUT / "docs/run.md").read_text().partition("| Part |")[0]
        verbs = set(re.findall(r"^\| `(\w+)", manual, re.M))
        self.assertGreater(len(verbs), 10)
        words = re.findall(r"\w+", self.box.run(PROGRAM, "run", "--help").stdout)
        self.assertEqual(verbs - set(words), set())

    def test_a_flood_is_skipped_and_a_deaf_program_blocks_nothing(self):
        terminal = self.shell("yes 'fill red\nshow\nfill blue\nshow' | head -n 400000; "
                              "echo fill green; echo show; sleep 100 & trap '' TERM; sleep 100",
                              "--trace", "trace")
        terminal.wait(lambda s: len(s.pixels(GREEN)) == 920, 120)
        self.assertLess(sum("rename-window -t r00:0 " in line for line in self.trace()), 500)
        terminal.press(UP * 10_000 + CONTROL_X)
        terminal.wait_for("(920 pixels)")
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

    def test_only_its_own_session_is_killed_whatever_ps_lists(self):
        """As ps does under PS_PERSONALITY=bsd, the stand-in lists another terminal's process."""
        bystander = self.box.start("cat")
        (self.home / "ps").write_text(f"#!/bin/sh\necho {bystander.process.pid}\n")
        (self.home / "ps").chmod(0o755)
        self.box.env["PATH"] = f"{self.home}:{self.box.env['PATH']}"
        for end in lambda t: t.press(CONTROL_C), lambda t: t.kill():
            terminal = self.start_sleeping("timeout 100 sleep 100 & cat >/dev/null")
            end(terminal)
            terminal.wait_exit()
            self.assertIsNone(bystander.process.poll())
            self.assert_nothing_left(but=[bystander.process.pid], deadline_s=4)
        self.assertIsNone(bystander.process.poll())

    def test_ffmpeg_and_its_feeder_end_when_we_are_killed(self):
        os.mkfifo(self.home / "pipe")
        pipe = os.open(self.home / "pipe", os.O_RDWR)
        self.addCleanup(os.close, pipe)
        os.write(pipe, b"GIF89a" + bytes(20_000))  # and then the writer falls silent
        terminal = self.snakemux("show", "pipe")
        self.wait_for_program(b"ffmpeg")
        terminal.wait_quiet()
        terminal.kill()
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

    def test_minesweeper(self):
        terminal = self.snakemux("run", sys.executable, CHECKOUT / "docs/examples/mines.py", 1,
                                 size=(24, 9))
        terminal.wait_for("Click digs")
        wait_for_mouse(terminal)
        terminal.press(click(2, 22, 7))
        terminal.wait(lambda s: s.glyph(11, 7) == " ⚑")
        terminal.press(click(2, 22, 7) + click(0, 0, 0))
        terminal.wait(lambda s: "⚑" not in s.text and " 1" in s.text and s.colour(0, 0) == 250)
        terminal.press("".join(click(0, 2 * x, y) for y in range(8) for x in range(12)))
        screen = terminal.wait(lambda s: "Boom" in s.text and s.text.count("●") == 13)
        for x, y in screen.pixels(250, 251):
            near = "".join(line[max(2 * x - 2, 0):2 * x + 4]
                           for line in screen.lines[max(y - 1, 0):min(y + 2, 8)])
            self.assertIn(screen.glyph(x, y).strip() or "0", ["●", str(near.count("●"))])
        terminal.press("q")
        self.assert_clean_exit(terminal)

    def test_an_x_program_is_seen_typed_to_and_clicked(self):
        desktop = subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.addCleanup(desktop.communicate)
        self.addCleanup(desktop.terminate)
        self.assertTrue(desktop.stdout.readline())  # It has taken the first free display.
        self.box.env |= {"COLORTERM": "truecolor", "TMPDIR": str(self.home)}
        terminal = self.snakemux("run", "--dots", "sh", CHECKOUT / "docs/examples/x11.sh", "160x92",
                                 "sh", "-c", "echo chatter; xev -geometry 160x92+0+0 -bw 0 >events")
        terminal.wait(lambda _: terminal.dots()[-1] == rgb(255, 255, 255))
        wait_for_mouse(terminal)
        terminal.press("語\033[2~aa$\r" + click(2, 60, 20) + mouse(64, 60, 20))

        def events():
            return re.findall(r"(\w+) event.*\n.*root:(\S+),\n.*(?:keysym \w+, |button )(\w+)",
                              (self.home / "events").read_text())
        wait_until(lambda: len(events()) >= 16, lambda: repr(events()))
        self.assertEqual([name for what, _, name in events() if what == "KeyPress"],
                         ["Insert", "a", "a", "Shift_L", "dollar", "Return"])
        self.assertEqual([event[1:] for event in events() if event[0] == "ButtonPress"],
                         [("(121,81)", "3"), ("(121,81)", "4")])
        terminal.press(CONTROL_C)
        self.assert_clean_exit(terminal)
        self.assertEqual(list(self.home.rglob("cookie")), [])
        self.assertEqual(terminal.wait_quiet().text.strip(), "")

    def test_an_x_program_that_fails_is_heard(self):
        terminal = self.snakemux("run", "--dots", "sh", CHECKOUT / "docs/examples/x11.sh", "160x92",
                                 "sh", "-c", "echo no such level; exit 1")
        terminal.wait_exit()
        terminal.wait_for("no such level")

    def test_cpu_meter(self):
        terminal = self.snakemux("run", CHECKOUT / "docs/examples/cpu.sh")
        terminal.wait(lambda s: re.search(r"CPU \d+%", s.text) and s.colour(1, 22) == GREEN
                      and len(s.pixels(240)) == 23)
        terminal.press(CONTROL_C)
        self.assert_clean_exit(terminal)
