"""Resizes, stops and deaths."""
import os
import random
import shutil
import signal
import time

from case import EYES, FIELD, PAPER, STILL, WALL, Case, Player, eyes, has_board, head
from sandbox import CHECKOUT, PROGRAM, process_file
from terminal import CONTROL_C, DOWN, ESCAPE, RIGHT, wait_until


class Resizes(Case):
    def running_game(self):
        terminal = self.play("--tick", 30, "--seed", 1, "--trace", "trace")
        terminal.press(RIGHT)
        terminal.wait(lambda s: head(s) not in ((10, 11), None))
        return terminal

    def test_a_larger_terminal_pauses_and_centres_and_the_next_game_fills_it(self):
        terminal = self.running_game()
        terminal.resize(100, 30)
        terminal.wait(lambda s: "Paused" in s.text and head(s) and head(s)[1] == 14
                      and s.pixels(FIELD)[0] == (5, 3) and s.pixels(FIELD)[-1] == (44, 25))
        terminal.press(ESCAPE)
        terminal.wait_for("New game")
        terminal.press("n")
        terminal.wait(lambda s: len(s.pixels(FIELD)) == 50 * 29 - 4)

    def test_a_smaller_terminal_is_told_what_the_game_needs(self):
        terminal = self.running_game()
        terminal.resize(39, 14)
        terminal.wait_for("Needs 40x13")
        terminal.resize(80, 24)
        rest = head(terminal.wait(lambda s: has_board(s) and "Paused" in s.text))
        # On a single row tmux draws no text line, which leaves a row of bare paper.
        for size, shown in [((39, 14), lambda s: "Needs 40x13" in s.text),
                            ((12, 2), lambda s: "Needs 20x8" in s.text),
                            ((12, 1), lambda s: s.backgrounds == [[PAPER] * 12])]:
            terminal.resize(*size)
            terminal.wait(shown)
            terminal.press("p")
            self.assertTrue(shown(terminal.wait_quiet(0.5)))
        terminal.resize(80, 24)
        self.assertEqual(head(terminal.wait(lambda s: has_board(s) and "Paused" in s.text)), rest)
        terminal.press("p")
        terminal.wait(lambda s: head(s) not in (rest, None) and "Paused" not in s.text)

    def test_a_storm_ends_in_one_rebuild(self):
        terminal = self.running_game()
        for step in range(40):
            terminal.resize(60 + step, 20 + step % 11)
            time.sleep(0.01)
        terminal.resize(160, 47)
        terminal.wait(lambda s: "Paused" in s.text and s.colour(79, 45) in (FIELD, FIELD + 1))
        terminal.press("q")
        self.assert_clean_exit(terminal)
        self.assertEqual(sum("respawn-pane" in line for line in self.trace()), 2)

    def test_a_new_grid_leaves_a_pane_that_fits_alone(self):
        terminal = self.snakemux("--size", "fill", "--trace", "trace")
        terminal.wait_for("New game")
        terminal.press("n")
        wait_until(lambda: "".join(self.trace()).count("respawn-pane") == 2, lambda: "no new grid")
        self.assertEqual([sum(command in line for line in self.trace())
                          for command in ("resize-window", "resize-pane")], [1, 1])

    def test_an_open_menu_stays_open(self):
        terminal = self.running_game()
        terminal.press(ESCAPE)
        terminal.wait_for("Resume")
        terminal.resize(100, 30)
        terminal.wait(lambda s: "Resume" in s.text and s.colour(44, 25) == FIELD)

    def test_the_title_keeps_its_menu(self):
        terminal = self.snakemux()
        terminal.wait_for("New game")
        terminal.resize(120, 40)
        terminal.wait(lambda s: s.colour(59, 38) == FIELD and "New game" in s.text and eyes(s))


class Signals(Case):
    def tmux_processes(self):
        """One of each kind: a row server, the screen server, and each kind of client."""
        def find(*words):
            return next(pid for pid in self.box.pids() if pid not in servers
                        and set(words) <= set(process_file(pid, "cmdline").split(b"\0")))
        servers = [int(self.box.tmux(self.box.sockets(name)[0], "display", "-p", "#{pid}"))
                   for name in ("rows2*", "screen")]
        return servers + [find(b"r07"), find(b"r00"), find(b"host"), find(b"-C")]

    def test_a_stop_and_continue_pauses(self):
        terminal = self.play("--tick", 30)
        terminal.press(RIGHT)
        terminal.wait(lambda s: head(s) not in ((10, 11), None))
        terminal.process.send_signal(signal.SIGSTOP)
        rest = head(terminal.wait_quiet())
        terminal.process.send_signal(signal.SIGCONT)
        terminal.wait_for("Paused")
        self.assertIn((head(terminal.wait_quiet())[0] - rest[0]) % 40, (0, 1))

    def test_the_picture_is_whole_after_its_servers_were_held_up(self):
        """From 3.7a, tmux cuts short a format that it has been expanding for 100 ms."""
        terminal = self.play("--tick", STILL, "--servers", 2, size=(160, 40))
        servers = [int(self.box.tmux(socket, "display", "-p", "#{pid}"))
                   for socket in self.box.sockets("rows*")]
        terminal.press("x")
        whole = terminal.wait(lambda s: all(line.startswith(f"r{y:02}") and "75" in line
                                            for y, line in enumerate(s.lines[:30])))
        terminal.press("xx")
        terminal.wait(lambda s: has_board(s) and "r0" not in s.text)
        terminal.press("x")
        for _ in range(8):
            for number, seconds in (signal.SIGCONT, 0.005), (signal.SIGSTOP, 0.12):
                for pid in servers:
                    os.kill(pid, number)
                time.sleep(seconds)
        for pid in servers:
            os.kill(pid, signal.SIGCONT)
        terminal.wait(lambda s: s.lines[:30] == whole.lines[:30])

    def test_term_and_hup_clean_up(self):
        for number in signal.SIGTERM, signal.SIGHUP:
            terminal = self.play()
            terminal.process.send_signal(number)
            self.assert_clean_exit(terminal, 128 + number)

    def test_term_ends_a_slow_build_or_rebuild_within_two_seconds(self):
        def built():
            return (self.home / "trace").exists() and "r70:129" in "".join(self.trace())
        for first_size in (260, 72), (80, 24):
            terminal = self.snakemux("play", "--size", "fill", "--servers", 1, "--trace", "trace",
                                     size=first_size)
            if first_size != (260, 72):
                terminal.wait(has_board)
                terminal.resize(260, 72)
            wait_until(built, lambda: "the build has not begun")
            time.sleep(0.3)
            terminal.process.terminate()
            terminal.process.wait(2)
            self.assert_clean_exit(terminal, 128 + signal.SIGTERM)

    def test_a_server_that_nobody_attached_ends_by_itself(self):
        self.box.run("tmux", "-S", "lost", "-f", CHECKOUT / "conf/grid/server.conf", "new", "-d")
        self.assertTrue((self.home / "lost").is_socket())
        self.assert_nothing_left()

    def test_a_server_that_finds_its_config_gone_still_ends_with_the_game(self):
        wrapper = self.home / "bin/tmux"
        wrapper.parent.mkdir()
        wrapper.write_text(f'#!/bin/sh\n[ "$4" = -f ] && rm -f "$5"\n'
                           f'exec {shutil.which("tmux")} "$@"\n')
        wrapper.chmod(0o755)
        terminal = self.box.start(PROGRAM, "play", env={
            **self.box.env, "PATH": f"{wrapper.parent}:{self.box.env['PATH']}"})
        wait_until(lambda: terminal.process.poll() is not None or self.box.sockets("rows*"),
                   lambda: "no server has started")
        time.sleep(0.5)
        terminal.kill()
        self.assert_nothing_left()

    def test_a_closed_terminal_ends_the_game(self):
        self.play().hang_up()
        self.assert_nothing_left()
        self.assertEqual(self.box.sockets(), [])

    def test_the_death_of_any_tmux_process_ends_the_game_with_a_message(self):
        for index in range(6):
            with self.subTest(index):
                terminal = self.play()
                os.kill(self.tmux_processes()[index], signal.SIGKILL)
                self.assert_refused(terminal, "has ended")

    def test_a_hung_server_gives_a_message_and_the_snake_does_not_die_unseen(self):
        terminal = self.play("--tick", 200, "--mode", "walls", "--size", "38x21")
        os.kill(int(self.box.tmux(self.box.sockets("rows0*")[0], "display", "-p", "#{pid}")),
                signal.SIGSTOP)
        terminal.press(RIGHT)
        self.assert_refused(terminal, "has not answered")
        replay = self.snakemux("replay")
        replay.wait_for("END OF REPLAY")

    def test_control_c_works_even_when_the_screen_server_hangs(self):
        terminal = self.play()
        os.kill(self.tmux_processes()[1], signal.SIGSTOP)
        terminal.press(CONTROL_C)
        self.assert_clean_exit(terminal)

    def test_the_next_start_sweeps_up_after_a_kill_but_spares_a_live_game(self):
        live = self.play("--tick", STILL, "--mode", "walls")
        sockets, pids = self.box.sockets(), self.box.pids()
        self.play().kill()
        self.assert_nothing_left(but=pids)
        self.assertGreater(len(self.box.sockets()), len(sockets))
        third = self.play()
        third.press("q")
        self.assertEqual(third.wait_exit(), 0)
        self.assertEqual(self.box.sockets(), sockets)
        live.press(DOWN)
        live.wait(lambda s: eyes(s) == EYES["down"] and s.pixels(WALL))

    def test_kills_at_random_moments_leave_nothing_and_the_players_tmux_unchanged(self):
        player = Player(self)
        before, seed = player.state(), random.randrange(1 << 32)
        dice = random.Random(seed)
        for _ in range(int(os.environ.get("SNAKEMUX_KILLS", 12))):
            arguments = dice.choice([[], ["play", "--auto", "--tick", 5], ["demo", "plasma"]])
            number = dice.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGHUP])
            delay_s = dice.random() ** 2 * 0.7
            pid = player.tmux("new-window", "-PF", "#{pane_pid}", "env", PROGRAM, *arguments)
            time.sleep(delay_s)
            os.kill(int(pid), number)
            with self.subTest(seed=seed, arguments=arguments, signal=number, delay_s=delay_s):
                self.assert_nothing_left(but=player.pids)
                player.wait_for_state(before)
        last = self.play()
        last.press("q")
        wait_until(lambda: not self.box.sockets(), lambda: str(self.box.sockets()))
