"""Keys reach the game, all of them, and nothing but the game."""
import os
import re
import signal

from case import EYES, STILL, Case, Player, eyes
from sandbox import PROGRAM
from terminal import ENTER, ESCAPE, wait_until

KEY = "\002g"


class Clicker(Case):
    def test_page_down_and_page_up_turn_slides(self):
        for name in "ab":
            (self.home / f"{name}.ppm").write_bytes(b"P6 1 1 255 abc")
        terminal = self.snakemux("show", "a.ppm", "b.ppm")
        terminal.wait_for("a.ppm")
        terminal.press("p")  # or they would turn by themselves
        for key, name in ("\033[6~", "b.ppm"), ("\033[5~", "a.ppm"):
            terminal.press(key)
            terminal.wait_for(name)


class Synchronized(Case):
    def player(self, scope):
        config = self.lay_out_install(self.home / "prefix")
        player = Player(self, "set -g assume-paste-time 0", size=(160, 44))
        player.tmux("bind", "g", "source-file", config)
        player.tmux("set", scope, "synchronize-panes", "on")
        return player

    def typed_in(self, player, pane):
        return player.tmux("capture-pane", "-pt", pane).strip()

    def check_apart(self, player, game, shell):
        player.terminal.wait_for("New game")
        player.terminal.press(ENTER)
        player.terminal.wait_for("Score 0")
        player.terminal.press("s")
        player.terminal.wait_for(EYES["down"])
        player.tmux("select-pane", "-t", shell)
        player.terminal.press("q")
        wait_until(lambda: self.typed_in(player, shell) == "q",
                   lambda: self.typed_in(player, shell))
        player.tmux("select-pane", "-t", game)
        player.terminal.press(ESCAPE)
        player.terminal.wait_for("New game")

    def check_split(self, scope, side):
        player = self.player(scope)
        player.tmux("set", "-g", "@snakemux-split", side)
        player.terminal.press(KEY)
        self.check_apart(player, "%1", "%0")

    def test_a_split_in_a_synchronized_window(self):
        self.check_split("-w", "right")

    def test_a_split_when_all_windows_are(self):
        self.check_split("-gw", "below")

    def test_a_pane_that_is_still_building(self):
        player = self.player("-gw")
        program = self.home / "prefix/bin/snakemux"
        program.unlink()
        program.write_text("#!/bin/sh\necho Building; exec cat\n")
        program.chmod(0o755)
        for split in "right", "below", "off":
            player.tmux("set", "-g", "@snakemux-split", split)
            player.terminal.press(KEY)
            player.terminal.wait_for("Building")
            game = player.tmux("display", "-p", "#{pane_id}").strip()
            shell = player.tmux("split-window", "-dPF", "#{pane_id}", "cat").strip()
            player.terminal.press("early")
            player.terminal.wait_for("early")
            player.tmux("send-keys", "-t", shell, "own")
            wait_until(lambda: self.typed_in(player, shell) == "own",
                       lambda: self.typed_in(player, shell))
            self.assertEqual(self.typed_in(player, game), "Building\nearly")
            player.tmux("kill-pane", "-t", game, ";", "kill-pane", "-t", shell)
            player.terminal.wait(lambda s: "Building" not in s.text)

    def test_a_guest_in_a_synchronized_pane(self):
        self.play()
        player = self.player("-gw")
        player.tmux("split-window", "-h", PROGRAM, "join")
        wait_until(lambda: "off" in player.tmux("show", "-pt", "%1"), lambda: "it shares its keys")

    def check_by_hand(self, scope, ending):
        player = self.player(scope)
        player.tmux("split-window", "-h", "sh", "-c",
                    'read _; sh -c \'echo $$ >pid; exec "$0"\' "$0"; sleep 100', PROGRAM)
        player.tmux("set", scope, "-t", "%1", "synchronize-panes", "on")

        def options():
            return player.tmux("show", "-pt", "%1")
        before = options()
        player.terminal.press(ENTER)
        self.check_apart(player, "%1", "%0")
        os.kill(int((self.home / "pid").read_text()), ending)
        wait_until(lambda: options() == before, options)

    def test_a_game_started_by_hand_gives_the_pane_back_as_it_was(self):
        self.check_by_hand("-p", signal.SIGTERM)

    def test_even_if_it_is_killed(self):
        self.check_by_hand("-w", signal.SIGKILL)


class Keypad(Case):
    def press(self, terminal, key):
        """Sends what a terminal would in the mode that it has been put in."""
        if re.findall(rb"\033([=>])", terminal.output())[-1:] == [b"="]:
            key = "\033O" + {ENTER: "M", "+": "k", "-": "m", ".": "n", "2": "r"}[key]
        terminal.press(key)

    def check_enter(self, terminal):
        terminal.wait_for("New game")
        self.press(terminal, ENTER)
        terminal.wait_for("Score 0")

    def test_enter_answers_a_menu(self):
        self.check_enter(self.snakemux())

    def test_inside_tmux_too_where_the_players_own_keys_still_count(self):
        player = Player(self, "set -g @snakemux-keys-down KP2\nset -g @snakemux-keys-pause C-j")
        player.tmux("new-window", PROGRAM, "--tick", STILL)
        self.check_enter(player.terminal)
        player.terminal.wait(eyes)
        self.press(player.terminal, "2")
        player.terminal.wait_for(EYES["down"])
        player.terminal.press("\n")
        player.terminal.wait_for("Paused")

    def test_the_keypad_in_either_mode_is_bound_like_the_main_keys(self):
        self.play()
        [socket] = self.box.sockets("screen")
        bound = dict(re.findall(r"-T host +(\S+) +(.*)", self.box.tmux(socket, "list-keys")))
        for key in "Enter", "+", "-", ".":
            self.assertEqual(bound.get("KP" + key), bound[key])


class Paste(Case):
    def test_keys_count_again_after_a_paste_whose_end_is_lost(self):
        host = self.play("--tick", STILL)
        guest = self.snakemux("join")
        guest.wait_for("Watching")
        [socket] = self.box.sockets("screen")

        def tables():
            return self.box.tmux(socket, "list-clients", "-F", "#{client_key_table}")
        for terminal, pasted in (guest, ""), (host, "qqq"):
            terminal.press("\033[200~" + pasted)
            terminal.wait_quiet()
            wait_until(lambda: "paste" not in tables(), tables, 5)
            self.assertIsNone(terminal.process.poll())
            terminal.press("q")
            self.assertEqual(terminal.wait_exit(), 0)
