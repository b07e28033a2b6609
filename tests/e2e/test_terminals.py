"""Terminals, locales and folders that are not the usual ones."""
import os
import shutil
import stat
import subprocess

from case import APPLE, BODY, EYES, STILL, Case, eyes, head
from sandbox import process_file
from terminal import DOWN, rgb, wait_until


class Surroundings(Case):
    def test_the_c_locale(self):
        self.box.env["LC_ALL"] = "C"
        screen = self.snakemux().wait(lambda s: "Quit" in s.text and eyes(s))
        self.assertNotIn("_", screen.text)

    def test_eight_colours_keep_field_wall_snake_and_food_apart(self):
        arguments = "play", "--mode", "walls", "--size", "fill", "--seed", 1
        full = self.play(*arguments[1:]).wait_quiet()
        places = [(20, 1), (0, 0), full.pixels(*BODY)[1], full.pixels(APPLE)[0]]
        self.box.env["TERM"] = "xterm-color"
        for theme in "night", "nokia", "light", "colourblind":
            with self.subTest(theme):
                terminal = self.snakemux(*arguments, "--theme", theme)
                terminal.wait(lambda s: s.glyph(*head(full)) == EYES["right"])
                colours = [terminal.wait_quiet(0.1).colour(*place) for place in places]
                # Its two tones leave nokia to tell things apart by pattern.
                looks = {(colour, theme == "nokia" and terminal.screen().glyph(*place))
                         for colour, place in zip(colours, places) if colour in range(8)}
                self.assertEqual(len(looks), 4, looks)
                terminal.press("q")

    def test_a_terminfo_database_without_tmux_entries(self):
        # The nest asks only for `screen` and `vt220`, which every database has.
        terminal = self.play()
        types = {self.box.tmux(socket, "list-clients", "-F", "#{client_termname}")
                 for socket in self.box.sockets("rows*")}
        self.assertEqual(set("".join(types).split()) - {"vt220"}, {"screen", "xterm-256color"})
        terminal.press("q")
        # An entry that is there but unusable stands in for a missing one.
        (self.home / "entries").write_text("tmux-256color|no use,\n\tam,\ntmux|no use,\n\tam,\n")
        subprocess.run([shutil.which("tic"), "-o", self.home / ".terminfo", self.home / "entries"],
                       check=True, capture_output=True)
        self.assertEqual(len(self.play().wait_quiet().pixels(*BODY)), 2)

    def test_true_colour_survives_the_whole_nest(self):
        (self.home / "dot.ppm").write_bytes(b"P6 1 1 255 \x12\x9a\x57")
        self.box.env["COLORTERM"] = "truecolor"
        self.snakemux("show", "dot.ppm").wait(lambda s: len(s.pixels(rgb(18, 154, 87))) == 23 * 23)

    def test_gnu_screen_gets_the_256_colours_that_it_can_show(self):
        (self.home / "dot.ppm").write_bytes(b"P6 1 1 255 \x00\xaf\x5f")
        self.box.env["COLORTERM"] = "truecolor"
        for env in {"STY": "1.pts-0.host"}, {"STY": "1.pts-0.host", "TMUX": "/none,1,0"}, {}:
            terminal = self.snakemux("show", "dot.ppm",
                                     env={**self.box.env, "TERM": "screen", **env})
            terminal.wait(lambda s: len(s.pixels(35)) == 23 * 23)
            self.assertNotIn(b"8;2;", terminal.output())

    def test_a_temp_path_too_long_for_a_socket(self):
        long = self.home / ("x" * 120)
        long.mkdir()
        self.box.env.update(TMUX_TMPDIR=str(long), TMPDIR=str(long), XDG_RUNTIME_DIR=str(long))
        terminal = self.play()
        words = b"".join(process_file(pid, "cmdline") for pid in self.box.pids()).split(b"\0")
        [socket] = {word for word in words if word.endswith(b"/screen")}
        terminal.press("q")
        self.assert_clean_exit(terminal)
        self.assertFalse(os.path.exists(os.path.dirname(socket)))

    def test_only_the_account_can_reach_the_sockets(self):
        self.play(umask=0)
        self.assertEqual({stat.S_IMODE(socket.parent.stat().st_mode)
                          for socket in self.box.sockets()}, {0o700})

    def test_the_mouse_is_left_to_the_terminal(self):
        terminal = self.snakemux()
        terminal.wait_for("New game")
        self.assertNotRegex(terminal.output(), rb"\033\[\?100[0236]h")

    def test_a_tmux_that_cannot_work_is_refused_by_name(self):
        (self.home / "tmux").write_text("#!/bin/sh\necho tmux 3.7\n")
        (self.home / "tmux").chmod(0o755)
        self.box.env["PATH"] = str(self.home)
        self.assert_refused(self.snakemux(), "is tmux 3.7,", "install tmux 3.7a or newer")

    def test_several_games_at_once(self):
        first, second = self.play("--tick", STILL), self.play("--tick", STILL)
        first.press("q")
        self.assertEqual(first.wait_exit(), 0)
        second.press(DOWN)
        second.wait(lambda s: eyes(s) == EYES["down"])


class StrayInput(Case):
    def assert_unharmed(self, terminal, pids):
        def steers():
            """Keys count again once tmux has worked through the rest."""
            terminal.press(DOWN)
            return eyes(terminal.wait_quiet(0.5)) != EYES["right"]
        wait_until(steers, lambda: terminal.screen().text, 60)
        screen = terminal.screen()
        self.assertEqual((head(screen), eyes(screen)), ((10, 11), EYES["down"]))
        self.assertEqual(self.box.pids(), pids)

    def test_tmuxs_keys_mouse_reports_and_terminal_replies_do_nothing(self):
        terminal = self.play("--tick", STILL)
        pids = self.box.pids()
        terminal.press("\002c\002:\002[\002%\034\023")
        terminal.press("\033[<0;5;5M\033[<0;5;5m\033[<2;9;24M\033[<64;5;5M\033[M #!")
        terminal.press("\033[?62;4c\033[>41;379;0c\033]11;rgb:0000/0000/0000\033\\")
        self.assert_unharmed(terminal, pids)

    def test_a_pasted_megabyte_does_nothing(self):
        terminal = self.play("--tick", STILL)
        pids = self.box.pids()
        line = "The quick brown fox jumps over the lazy dog.\r"
        terminal.press(line * (int(os.environ.get("SNAKEMUX_PASTE_BYTES", 1 << 20)) // len(line)))
        self.assert_unharmed(terminal, pids)
