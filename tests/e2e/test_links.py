"""Terminals at the far end of a slow link."""
import os
import signal
import time

from case import Case
from sandbox import PROGRAM
from terminal import FarTerminal, wait_until
from test_dots import noise, ppm

QUERY = b"\033[5n"
MEGABIT = 125_000


class Links(Case):
    def far(self, *argv, **link):
        terminal = FarTerminal([str(word) for word in argv], 80, 24, **link, cwd=self.home,
                               env={**self.box.env, "COLORTERM": "truecolor"})
        self.box.terminals.append(terminal)
        return terminal

    def assert_keeps_up(self, *arguments):
        terminal = self.far(PROGRAM, *arguments, rate=MEGABIT)
        terminal.wait(lambda _: len(terminal.output()) > 3 * MEGABIT, 60)
        self.assertLess(terminal.worst_wait_s, 2)
        return terminal

    def test_the_plasma_keeps_up(self):
        terminal = self.assert_keeps_up("demo", "plasma")
        terminal.press("q")
        self.assert_clean_exit(terminal)

    def test_a_video_keeps_up_and_is_exact_when_paused(self):
        frames = [noise(80 * 46, seed) for seed in range(5)]
        (self.home / "clip").write_bytes(b"".join(ppm(80, dots) for dots in frames))
        terminal = self.assert_keeps_up("show", "clip", "--loop", "--fps", 60)
        terminal.press(" ")
        terminal.wait(lambda s: "Paused" in s.text and terminal.dots() in frames)

    def test_a_program_keeps_up(self):
        for seed in range(7):
            (self.home / f"frame{seed}").write_bytes(ppm(40, noise(40 * 23, seed)))
        self.assert_keeps_up("run", "sh", "-c",
                             "while :; do for f in frame?; do cat $f; sleep 0.02; done; done")

    def test_a_client_in_the_nest_that_drops_its_output_comes_out_of_it(self):
        (self.home / "clip").write_bytes(b"".join(
            ppm(40, noise(40 * 19, 0) + noise(40 * 4, seed)) for seed in range(37)))
        terminal = self.snakemux("show", "clip", "--pure", "--loop", "--fps", 60)
        terminal.wait_for("clip")
        screen = int(self.box.tmux(self.box.sockets("screen")[0], "display", "-p", "#{pid}"))
        rows, = self.box.sockets("rows0*")

        def dropped():
            return sum(map(int, self.box.tmux(rows, "lsc", "-F", "#{client_discarded}").split()))

        def flood():
            os.kill(screen, signal.SIGSTOP)
            with open(self.box.tmux(rows, "display", "-pt", "s00:", "#{pane_tty}").strip(),
                      "wb") as pane:
                pane.write((b"\033[H" + b"\033[41ma\033[42mb" * 400) * 50)
            os.kill(screen, signal.SIGCONT)
            return dropped()

        def drops_nothing_more():
            before, first = dropped(), len(terminal.chunks)
            time.sleep(0.5)
            return dropped() == before and b"48;" in terminal.output(first)

        wait_until(flood, lambda: "tmux drops nothing")
        wait_until(drops_nothing_more, lambda: "tmux still drops its output")

    def test_queries_go_through_tmux_and_so_cannot_cut_its_sequences(self):
        terminal = self.play("--auto", "--tick", 30)
        server = int(self.box.tmux(self.box.sockets("screen")[0], "display", "-p", "#{pid}"))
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
