"""Ctrl-Z."""
import re
import termios

from case import Case, has_board, head
from sandbox import PROGRAM
from terminal import CONTROL_C, CONTROL_Z, RIGHT

PLAY = f"{PROGRAM} play --size fill --tick 50"


class Suspend(Case):
    def shell(self, command):
        # Unlike bash and zsh, sh leaves the terminal's settings as a job left them.
        terminal = self.box.start("sh", "-i", env={**self.box.env, "PS1": "ready>"})
        terminal.wait_for("ready>")
        terminal.press(command + "\n")
        return terminal

    def set_off(self, terminal):
        start = head(terminal.wait(has_board))
        terminal.press(RIGHT)
        terminal.wait(lambda s: head(s) not in (start, None))

    def suspend(self, terminal):
        terminal.press(CONTROL_Z)
        terminal.wait(lambda s: re.search(r"(?s)Stopped.*\nready>\s*\Z", s.text))
        self.assertEqual(termios.tcgetattr(terminal.slave), terminal.first_settings)
        for mode, restored in (b"1049", b"l"), (b"25", b"h"), (b"1004", b"l"):
            self.assertEqual(re.findall(rb"\033\[\?%s(.)" % mode, terminal.output())[-1], restored)

    def assert_paused_and_goes_on(self, terminal):
        rest = head(terminal.wait(lambda s: "Paused" in s.text and has_board(s)))
        self.assertEqual(head(terminal.wait_quiet(0.5)), rest)
        terminal.press("p")
        terminal.wait(lambda s: "Paused" not in s.text and head(s) not in (rest, None))

    def test_the_arenas_guests_are_told_of_the_pause(self):
        host = self.shell(f"{PROGRAM} play --mode arena")
        host.wait_for("3:00")
        guest = self.snakemux("join")
        guest.wait_for("Guest 1")
        host.press(RIGHT)
        guest.wait_for("2:5")
        self.suspend(host)
        guest.wait_for("Paused")
        host.press("fg\n")
        host.wait_for("Paused")
        host.press("q")
        guest.wait_exit()

    def test_a_game_comes_back_whole_and_paused_each_time(self):
        terminal = self.shell(PLAY)
        self.set_off(terminal)
        for _ in range(2):
            self.suspend(terminal)
            terminal.press("fg\n")
            self.assert_paused_and_goes_on(terminal)
        terminal.press(CONTROL_C)
        terminal.wait_for("ready>")
        self.assert_nothing_left(but=[terminal.process.pid])

    def test_a_menu_comes_back_and_the_background_leaves_the_terminal_alone(self):
        terminal = self.shell(PROGRAM)
        terminal.wait_for("New game")
        self.suspend(terminal)
        terminal.press("bg; wait; echo $((6 * 7))nd\n")
        terminal.wait_for("42nd")
        self.assertNotIn("New game", terminal.wait_quiet().text)
        terminal.press("fg\n")
        terminal.wait_for("New game")

    def test_with_no_shell_it_pauses(self):
        terminal = self.play("--tick", 50)
        self.set_off(terminal)
        terminal.press(CONTROL_Z)
        self.assert_paused_and_goes_on(terminal)

    def test_a_guest_suspends_alone(self):
        host = self.play("--tick", 50)
        guest = self.shell(f"{PROGRAM} join")
        guest.wait_for("Watching")
        self.suspend(guest)
        self.set_off(host)
        guest.press("fg\n")
        guest.wait(lambda s: "Watching" in s.text and head(s))
