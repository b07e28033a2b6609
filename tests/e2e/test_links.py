"""Terminals at the far end of a slow link, and a tmux that falls behind."""
import os
import shutil
import signal
import time

from case import STILL, Case
from sandbox import PROGRAM
from terminal import CONTROL_C, DOWN, FarTerminal, wait_until
from test_dots import noise, ppm

QUERY = b"\033[5n"
MEGABIT = 125_000
SLOW = MEGABIT // 4
SMALL, LARGE = (80, 24), (140, 40)
LINKS = [(SMALL, MEGABIT), (LARGE, SLOW)]
FRAMES_FOR_EVER = "while :; do for f in frame?; do cat $f; sleep 0.02; done; done"

# Passes for 3.7a, which cuts formats. Older versions spell its `split-window -E` another way.
NEWER_TMUX = """#!/usr/bin/env bash
case " $* " in
*" -V "*) echo tmux 3.7a ;;
*" -C "*) exec {tmux} "$@" < <(
    while IFS= read -r line; do printf '%s\\n' "${{line//@0 -E/"@0 ''"}}"; done) ;;
*) exec {tmux} "$@" ;;
esac
"""


class LossyTerminal(FarTerminal):
    """Misses so many status queries."""
    to_miss = 0

    def _receive(self, *arguments):
        data = super()._receive(*arguments)
        if self.to_miss and QUERY in data:
            self.to_miss -= 1
            return data.replace(QUERY, b"")
        return data


class Links(Case):
    def setUp(self):
        super().setUp()
        self.box.env["COLORTERM"] = "truecolor"

    def far(self, *argv, size=SMALL, kind=FarTerminal, **link):
        terminal = kind([str(word) for word in argv], *size, **link, cwd=self.home,
                        env=self.box.env)
        self.box.terminals.append(terminal)
        return terminal

    def screen_server(self):
        return int(self.box.tmux(self.box.sockets("screen")[0], "display", "-p", "#{pid}"))

    def write_clip(self, width, height):
        frames = [noise(width * height, seed) for seed in range(5)]
        (self.home / "clip").write_bytes(b"".join(ppm(width, dots) for dots in frames))
        return frames

    def assert_keeps_up(self, terminal):
        """Three seconds' worth arrives with no long wait, and the picture still moves."""
        first = len(terminal.chunks)
        terminal.wait(lambda _: len(terminal.output(first)) > 3 * terminal.rate, 60)
        for _ in range(2):
            dots = terminal.dots()
            terminal.wait(lambda _: terminal.dots() != dots)
        self.assertLess(terminal.worst_wait_s, 2)

    def assert_keeps_up_on_each_link(self, *arguments):
        for size, rate in LINKS:
            with self.subTest(size=size, rate=rate):
                terminal = self.far(PROGRAM, *arguments, size=size, rate=rate)
                self.assert_keeps_up(terminal)
                terminal.press(CONTROL_C)
                terminal.wait_exit()

    def test_the_plasma_keeps_up(self):
        self.assert_keeps_up_on_each_link("demo", "plasma")

    def test_a_video_keeps_up(self):
        self.write_clip(140, 78)
        self.assert_keeps_up_on_each_link("show", "clip", "--loop", "--fps", 60)

    def test_a_video_in_pixels_keeps_up(self):
        self.write_clip(70, 39)
        self.assert_keeps_up_on_each_link("show", "clip", "--loop", "--fps", 60, "--pure")

    def test_a_program_that_sends_images_keeps_up(self):
        for seed in range(7):
            (self.home / f"frame{seed}").write_bytes(ppm(70, noise(70 * 39, seed)))
        self.assert_keeps_up_on_each_link("run", "sh", "-c", FRAMES_FOR_EVER)

    def test_a_program_that_sends_lines_keeps_up(self):
        for seed in range(7):
            (self.home / f"frame{seed}").write_text("".join(
                f"pixel {i % 140} {i // 140} #{dot & 0xffffff:06x}\n"
                for i, dot in enumerate(noise(140 * 78, seed))) + "show\n")
        self.assert_keeps_up_on_each_link("run", "--dots", "sh", "-c", FRAMES_FOR_EVER)

    def test_a_program_that_changes_only_some_rows_keeps_up(self):
        for seed in range(7):
            (self.home / f"frame{seed}").write_text("".join(
                f"pixel {i % 40} {i // 40} #{dot & 0xffffff:06x}\n"
                for i, dot in enumerate(noise(40 * 8, seed))) + "show\n")
        self.assert_keeps_up(self.far(PROGRAM, "run", "sh", "-c", FRAMES_FOR_EVER, rate=SLOW))

    def test_a_programs_heavy_image_is_followed_up_the_nest_so_that_no_query_overtakes_it(self):
        for seed in range(7):
            (self.home / f"frame{seed}").write_bytes(
                ppm(40, noise(40 * 8, seed) + noise(40 * 15, mask=0)))
        self.assert_keeps_up(self.far(PROGRAM, "run", "--trace", "trace", "sh", "-c",
                                      FRAMES_FOR_EVER, rate=SLOW))
        self.assertIn(" C-u ", "".join(self.trace()))

    def test_after_a_lost_answer_any_key_brings_the_picture_back(self):
        terminal = self.far(PROGRAM, "demo", "plasma", kind=LossyTerminal)
        terminal.wait(lambda _: terminal.output().count(QUERY) > 3)
        terminal.to_miss = 1
        terminal.wait_quiet(2)
        first = len(terminal.chunks)
        terminal.press("z")
        terminal.wait(lambda _: terminal.output(first).count(QUERY) > 3)

    def test_a_paused_video_is_made_exact_in_parts_that_hold_up_no_key(self):
        frames = self.write_clip(80, 46)
        terminal = self.far(PROGRAM, "show", "clip", "--loop", "--fps", 60, rate=SLOW)
        terminal.wait_for("clip")
        terminal.press(" ")
        terminal.wait(lambda s: "Paused" in s.text and terminal.dots() in frames)
        self.assertLess(terminal.worst_wait_s, 2)
        terminal.press("q")
        self.assert_clean_exit(terminal)

    def test_a_watcher_keeps_up_with_a_faster_host_and_ends_on_its_picture(self):
        frames = self.write_clip(40, 22)
        host = self.snakemux("show", "clip", "--loop", "--fps", 60, size=(40, 12))
        host.wait_for("clip")
        watcher = self.far(PROGRAM, "join", size=(40, 12), rate=MEGABIT // 2)
        self.assert_keeps_up(watcher)
        for keys in ["z", "\033[O", "\033[I"] * 2:  # Two are the focus going and coming.
            watcher.press(keys)
            time.sleep(0.4)
        self.assert_keeps_up(watcher)
        host.press(" ")
        watcher.wait(lambda s: "Paused" in s.text and watcher.dots() in frames)
        watcher.wait_quiet()
        self.assertEqual(watcher.dots(), host.dots())

    def test_nothing_piles_up_for_a_stalled_host_while_a_guest_watches(self):
        if "3.2" in self.box.run("tmux", "-V").stdout:
            self.skipTest("its display-message takes no client")
        host = self.far(PROGRAM, "demo", "plasma", rate=MEGABIT)
        host.wait_for("plasma")
        guest = self.snakemux("join")
        guest.wait_for("Watching")
        host.delay_s, first = 5, len(guest.chunks)
        guest.wait(lambda _: len(guest.output(first)) > 12 * MEGABIT, 60)
        self.assertLess(sum(len(data) for _, data in list(host.on_the_way)), 2 * MEGABIT)
        host.delay_s = 0
        host.wait(lambda _: all(due < time.monotonic() + 1 for due, _ in list(host.on_the_way)))
        host.worst_wait_s = 0
        self.assert_keeps_up(host)

    def assert_stops_dropping(self, terminal, server, pane, frozen=None):
        """Floods a pane, with the process `frozen` stopped, until the server drops output."""
        def dropped():
            return sum(map(int, self.box.tmux(server, "lsc", "-F", "#{client_discarded}").split()))

        def flood():
            if frozen:
                os.kill(frozen, signal.SIGSTOP)
            with open(self.box.tmux(server, "display", "-pt", pane, "#{pane_tty}").strip(),
                      "wb") as tty:
                tty.write((b"\033[H" + b"\033[41ma\033[42mb" * 400) * 50)
            if frozen:
                os.kill(frozen, signal.SIGCONT)
            return dropped()

        def drops_nothing_more():
            before, first = dropped(), len(terminal.chunks)
            time.sleep(0.5)
            return dropped() == before and b"48;" in terminal.output(first)

        wait_until(flood, lambda: "tmux drops nothing")
        wait_until(drops_nothing_more, lambda: "tmux still drops its output")

    def test_a_client_in_the_nest_that_drops_its_output_comes_out_of_it(self):
        (self.home / "clip").write_bytes(b"".join(
            ppm(40, noise(40 * 19, 0) + noise(40 * 4, seed)) for seed in range(37)))
        terminal = self.snakemux("show", "clip", "--pure", "--loop", "--fps", 60)
        terminal.wait_for("clip")
        rows, = self.box.sockets("rows0*")
        self.assert_stops_dropping(terminal, rows, "s00:", self.screen_server())

    def test_in_the_xray_the_hosts_client_comes_out_of_it_too(self):
        (self.home / "clip").write_bytes(b"".join(
            ppm(80, [dot for dot in noise(4, seed) for _ in range(20)] * 46) for seed in range(37)))
        terminal = self.snakemux("show", "clip", "--loop", "--fps", 60)
        terminal.wait_for("clip")
        terminal.press("x")
        terminal.wait_for("rename-window")
        time.sleep(0.5)  # Until the link is known to be fast, frames have lulls anyway.
        screen, = self.box.sockets("screen")
        self.assert_stops_dropping(terminal, screen, "%1")

    def test_a_row_that_was_cut_is_drawn_again_at_rest(self):
        if self.box.run("tmux", "-V").stdout < "tmux 3.7":
            shim = self.home / "bin/tmux"
            shim.parent.mkdir()
            shim.write_text(NEWER_TMUX.format(tmux=shutil.which("tmux")))
            shim.chmod(0o755)
            self.box.env["PATH"] = f"{shim.parent}:{self.box.env['PATH']}"
        terminal = self.play("--tick", STILL, "--servers", 4)
        whole = terminal.wait_quiet(1).backgrounds[20]
        rows, = self.box.sockets("rows3*")
        line = self.box.tmux(rows, "show", "-gv", "status-format[0]").strip()
        # A change of option redraws the rows, and a change of variable does not.
        self.box.tmux(rows, "setenv", "-g", "cut", "1", ";", "set", "-g", "@whole", line, ";",
                      "set", "-g", "status-format[0]", "#{?cut,,#{E:@whole}}")
        terminal.wait_quiet()
        self.box.tmux(rows, "setenv", "-gu", "cut")
        self.assertNotEqual(terminal.wait_quiet().backgrounds[20], whole)
        terminal.press(DOWN)
        terminal.wait(lambda s: s.backgrounds[20] == whole, 10)

    def test_a_games_moves_weigh_too_little_to_bring_queries_of_their_own(self):
        terminal = self.play("--auto", "--tick", 20, "--trace", "trace")
        wait_until(lambda: "".join(self.trace()).count("select-pane -m") > 100, lambda: "no moves")
        queries = terminal.output().count(QUERY)
        self.assertLess(queries, 3 + (time.monotonic() - terminal.started) / 0.4)

    def test_queries_go_through_tmux_and_so_cannot_cut_its_sequences(self):
        terminal = self.play("--auto", "--tick", 30)
        server = self.screen_server()
        for _ in range(2):
            first = len(terminal.chunks)
            terminal.wait(lambda _: QUERY in terminal.output(first))
            time.sleep(0.1)
            os.kill(server, signal.SIGSTOP)
            terminal.wait_quiet(0.1)
            first = len(terminal.chunks)
            terminal.wait_quiet(0.5)
            self.assertEqual(terminal.output(first), b"")
            os.kill(server, signal.SIGCONT)

    def test_a_short_run_leaves_no_answers_for_the_shell(self):
        script = ('"$0" run sh -c "echo show; until test -e end; do sleep 0.01; done"; '
                  'echo ended; exec cat >typed')
        terminal = self.far("sh", "-c", script, PROGRAM, delay_s=0.3)
        wait_until(lambda: terminal.free_at, lambda: "tmux never attaches")
        (self.home / "end").touch()
        terminal.wait_for("ended")
        terminal.press("mine\n\004")
        self.assertEqual(terminal.wait_exit(), 0)
        self.assertEqual((self.home / "typed").read_bytes(), b"mine\n")
        self.assertEqual(terminal.wait_for("mine").text.split(), ["ended", "mine"])
