"""Terminals that are slow, stalled or hidden, and accounts with low limits."""
import os
import re
import shutil
import signal
import termios
import time

from case import EYES, STILL, Case, Player, eyes, has_board, head
from sandbox import PROGRAM, cpu_ms, process_file
from terminal import ENTER, ESCAPE, RIGHT, wait_until

UNUSED_ACCOUNT = 61999


class Watchful(Case):
    def set_off(self, terminal):
        start = head(terminal.wait(lambda s: eyes(s) and "Score" in s.text))
        terminal.press(RIGHT)
        terminal.wait(lambda s: head(s) not in (start, None))

    def trace_size(self):
        return (self.home / "trace").stat().st_size if (self.home / "trace").exists() else 0

    def wait_for_rest(self):
        """Returns once the game has sent tmux nothing for half a second."""
        def rests():
            size = self.trace_size()
            time.sleep(0.5)
            return size and size == self.trace_size()
        wait_until(rests, lambda: "it never rests", 8)

    def wait_for_motion(self):
        for _ in range(3):
            size = self.trace_size()
            wait_until(lambda: self.trace_size() > size, lambda: "it has stopped")

    def assert_restored(self, terminal):
        terminal.wait_quiet(0.2)
        for mode, restored in (b"1049", b"l"), (b"25", b"h"), (b"1004", b"l"):
            self.assertEqual(re.findall(rb"\033\[\?%s(.)" % mode, terminal.output())[-1], restored)
        self.assertEqual(termios.tcgetattr(terminal.slave), terminal.first_settings)


class Stalls(Watchful):
    def test_a_full_terminal_rests_a_demo_and_is_restored_on_quitting(self):
        terminal = self.snakemux("demo", "plasma", "--trace", "trace")
        terminal.wait_for("plasma")
        terminal.reading.clear()
        self.wait_for_rest()
        terminal.press("q")
        self.assertEqual(terminal.wait_exit(), 0)
        terminal.reading.set()
        self.assert_restored(terminal)

    def test_suspended_output_is_waited_for(self):
        terminal = self.play()
        termios.tcflow(terminal.slave, termios.TCOOFF)
        terminal.press("q")
        self.assert_nothing_left(but=[terminal.process.pid])
        termios.tcflow(terminal.slave, termios.TCOON)
        self.assertEqual(terminal.wait_exit(), 0)
        self.assert_restored(terminal)

    def test_a_guest_watches_on_while_the_host_stalls_and_a_stalled_guest_is_restored(self):
        host = self.snakemux("demo", "plasma", "--trace", "trace")
        host.wait_for("plasma")
        host.reading.clear()
        self.wait_for_rest()
        guest = self.snakemux("join")
        guest.wait(lambda _: len(guest.output()) > 100_000)
        guest.reading.clear()
        host.reading.set()
        first = len(host.chunks)
        host.wait(lambda _: len(host.output(first)) > 100_000)
        host.press("q")
        self.assertEqual(host.wait_exit(), 0)
        guest.reading.set()
        guest.wait_for("the host has ended the game")
        self.assertEqual(guest.wait_exit(), 0)
        self.assert_restored(guest)

    def test_a_terminal_that_takes_nothing_pauses_the_game(self):
        for stop, start in [(lambda: terminal.reading.clear(), lambda: terminal.reading.set()),
                            (lambda: termios.tcflow(terminal.slave, termios.TCOOFF),
                             lambda: termios.tcflow(terminal.slave, termios.TCOON))]:
            terminal = self.play("--mode", "walls", "--size", "38x21", "--tick", 120, "--seed", 1)
            self.set_off(terminal)
            stop()
            time.sleep(2)
            start()
            rest = head(terminal.wait(lambda s: "Paused" in s.text and has_board(s), 3))
            terminal.press("p")
            terminal.wait(lambda s: "Paused" not in s.text and head(s) not in (rest, None))
            terminal.press("q")
            self.assertEqual(terminal.wait_exit(), 0)

    def test_escape_counts_with_the_terminals_answer_right_behind_it(self):
        terminal = self.play()
        terminal.wait_quiet(0.1)
        terminal.press(ESCAPE + "\033[0n")
        terminal.wait_for("New game")

    def test_a_paste_in_brackets_pauses_and_none_of_it_counts(self):
        terminal = self.play("--tick", 100)
        guest = self.snakemux("join")
        guest.wait_for("Watching")
        self.set_off(terminal)
        guest.press("\033[200~q\033[201~")
        terminal.press("\033[200~sq\033[201~")
        terminal.wait_for("Paused", 3)
        self.assertEqual(eyes(terminal.wait_quiet()), EYES["right"])
        self.assertIsNone(guest.process.poll())
        guest.press("q")
        self.assertEqual(guest.wait_exit(), 0)
        terminal.press("q")
        self.assert_clean_exit(terminal)

    def test_a_killed_host_leaves_no_server_for_a_stopped_guest(self):
        host = self.play()
        guest = self.snakemux("join")
        guest.wait_for("Watching")
        [client] = [pid for pid in self.box.pids()
                    if process_file(pid, "cmdline").endswith(b"\0guest\0")]
        os.kill(client, signal.SIGSTOP)
        host.kill()
        self.assert_nothing_left(but=[client, guest.process.pid], deadline_s=3)
        os.kill(client, signal.SIGCONT)
        guest.wait_exit()
        self.assert_restored(guest)


class Hidden(Watchful):
    def start(self, *arguments, config=""):
        player = Player(self, config)
        player.tmux("new-window", "-n", "game", PROGRAM, *arguments, "--trace", "trace")
        return player

    def test_a_hidden_demo_rests_unless_a_guest_watches_and_goes_on_when_seen(self):
        player = self.start("demo", "plasma", config="set -s focus-events on")
        player.terminal.wait_for("plasma")
        player.tmux("select-window", "-t", "work:edit")
        self.wait_for_rest()
        pids = self.box.pids()
        before = cpu_ms(pids)
        time.sleep(0.5)
        self.assertLess(cpu_ms(pids) - before, 50)
        guest = self.snakemux("join")
        self.wait_for_motion()
        guest.wait_for("Watching")
        guest.press("q")
        self.wait_for_rest()
        player.tmux("select-window", "-t", "work:game")
        self.wait_for_motion()

    def test_the_autopilot_plays_on_beside_the_active_pane_until_that_is_zoomed(self):
        player = self.start("play", "--auto", "--size", "30x6", "--tick", 50)
        player.terminal.wait(eyes)
        player.tmux("split-window", "-t", "work:game", "cat", "-")
        time.sleep(0.6)
        self.wait_for_motion()
        player.tmux("resize-pane", "-Z", "-t", "work:game")
        self.wait_for_rest()

    def test_a_detached_video_rests_and_goes_on_when_attached(self):
        frames = (b"P6 1 1 255 " + bytes([step * 50] * 3) for step in range(5))
        (self.home / "clip.ppm").write_bytes(b"".join(frames))
        player = self.start("show", "clip.ppm", "--loop", "--fps", 10)
        player.terminal.wait_for("clip.ppm")
        player.tmux("detach-client", "-s", "work")
        self.wait_for_rest()
        self.box.start("tmux", "-S", player.socket, "attach")
        self.wait_for_motion()

    def test_a_watcher_that_outlives_its_pane_spares_the_players_tmux(self):
        player = self.start("demo", "plasma")
        player.terminal.wait_for("plasma")
        game = int(player.tmux("display", "-pt", "work:game", "#{pane_pid}"))

        def watchers():
            return {pid for pid in self.box.pids() if b"run-shell" in process_file(pid, "cmdline")}
        old = watchers()
        wait_until(lambda: watchers() - old, lambda: "no new watcher")
        os.kill(game, signal.SIGKILL)
        self.assert_nothing_left(but=player.pids)
        self.assertEqual(player.tmux("list-windows", "-F", "#W"), "edit\n")

    def test_a_script_plays_in_a_session_that_nobody_has_attached(self):
        def tmux(*argv):
            return self.box.tmux(self.home / "script", *argv)

        def wait_for(words):
            wait_until(lambda: words in tmux("capture-pane", "-p"),
                       lambda: tmux("capture-pane", "-p"))
        tmux("-f", "/dev/null", "new", "-d", "-x", 80, "-y", 24, PROGRAM, "play", "--mode", "walls",
             "--size", "20x8", "--tick", 50)
        for _ in range(2):
            wait_for("arrows start")
            tmux("send-keys", "Right")
            wait_for("Enter ")
            tmux("send-keys", "Enter")

    def test_the_players_prefix_and_command_prompt_pause_the_game(self):
        player = self.start("play", "--tick", 60)
        self.set_off(player.terminal)
        time.sleep(1.5)
        self.assertNotIn("Paused", player.terminal.screen().text)
        for begin, end in ("\002:", ENTER), ("\002", "\007"):
            player.terminal.press(begin)
            self.wait_for_rest()
            player.terminal.press(end)
            player.terminal.wait_for("Paused")
            player.terminal.press("p")
            self.wait_for_motion()
            time.sleep(0.3)


class Limits(Case):
    def test_too_few_open_files(self):
        for limit in 8, 16, 28:
            with self.subTest(limit):
                terminal = self.box.start("prlimit", f"--nofile={limit}", PROGRAM, "play",
                                          "--tick", STILL, "--servers", 2, "--size", "fill")
                self.assert_refused(terminal, "open files")

    def test_too_few_processes(self):
        if os.geteuid() != 0:
            self.skipTest("only root can count from nothing, under an account of its own")
        shutil.copy(PROGRAM, self.home / "snakemux")
        os.chown(self.home, UNUSED_ACCOUNT, UNUSED_ACCOUNT)
        for limit in range(2, 16):
            with self.subTest(limit):
                terminal = self.box.start("prlimit", f"--nproc={limit}", "./snakemux", "play",
                                          "--size", "fill", user=UNUSED_ACCOUNT)
                self.assert_refused(terminal)
                self.assertRegex(terminal.output(), rb"ulimit -u|Resource temporarily unavailable")
