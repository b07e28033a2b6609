"""Loading the config, and living in the player's own tmux."""
import os
import re
import shutil

from case import EYES, STILL, WALL, Case, Player, eyes, head
from sandbox import CHECKOUT, PROGRAM
from terminal import DOWN, ENTER, RIGHT, rgb, wait_until

HOSTILE = "it's \"#(touch x)\" #{pid} $HOME `touch x`;\n~[*]"


class Inside(Case):
    def setUp(self):
        super().setUp()
        self.config = self.lay_out_install(self.home / "prefix")

    def play_from_title(self, terminal):
        terminal.wait_for("New game")
        terminal.press(ENTER)
        terminal.wait(lambda s: "Score 0" in s.text and any(" :" in line for line in s.lines))
        terminal.press(DOWN)
        terminal.wait_for("..")

    def source_play_and_quit(self, player, *source):
        before = player.state()
        player.tmux("source-file", *source)
        self.play_from_title(player.terminal)
        player.terminal.press("q")
        player.wait_for_state(before)
        self.assert_nothing_left(but=player.pids)


class Config(Inside):
    def test_outside_tmux_it_plays_and_returns_to_the_shell(self):
        for path in self.config, self.config.relative_to(self.home):
            terminal = self.box.start("tmux", "-L", "snake", "-f", path)
            self.play_from_title(terminal)
            terminal.press("q")
            self.assert_clean_exit(terminal)

    def test_inside_tmux_it_leaves_everything_as_it_was(self):
        self.source_play_and_quit(Player(self), self.config.relative_to(self.home))

    def test_the_players_own_set_up_makes_no_difference(self):
        fish = shutil.which("fish")
        self.assertTrue(fish, "these tests need fish")
        config = (f"set -g base-index 1\nset -g pane-base-index 1\nset -g prefix C-a\n"
                  f"set -g detach-on-destroy off\nset -g remain-on-exit on\nset -g mouse on\n"
                  f"set -g default-shell {fish}\nset -g renumber-windows on\n")
        self.box.env["SHELL"] = fish
        # The game's own servers would stop at this, or create the file.
        (self.home / ".tmux.conf").write_text(config + "run 'touch read'\nno-such-command\n")
        player = Player(self, config)
        player.tmux("set", "-g", "destroy-unattached", "on")
        self.source_play_and_quit(player, self.config)
        self.assertFalse((self.home / "read").exists())

    def test_a_popup_when_the_option_asks(self):
        player = Player(self, f"set -g @snakemux-popup on\nbind g source-file {self.config}",
                        size=(100, 30))
        before = player.state()
        player.terminal.press("\002g")
        self.play_from_title(player.terminal)
        self.assertEqual(player.state(), before)
        player.terminal.press("q")
        self.assert_nothing_left(but=player.pids)

    def test_a_control_client_gets_a_window_for_a_popup(self):
        player = Player(self)
        player.tmux("detach-client", "-s", "work")
        control = self.box.start("tmux", "-u", "-S", player.socket, "-CC", "attach")
        control.wait(lambda _: b"%session-changed" in control.output())

        def windows():
            return player.tmux("list-windows", "-F", "#W")

        def pane():
            return player.tmux("capture-pane", "-p", "-t", "work:snakemux")
        for size in "on", "60%":
            player.tmux("set", "-g", "@snakemux-popup", size)
            self.assertEqual(
                self.box.start("tmux", "-S", player.socket, "source", self.config).wait_exit(), 0)
            wait_until(lambda: "New game" in pane(), pane)
            player.tmux("send-keys", "-t", "work:snakemux", "q")
            wait_until(lambda: windows() == "edit\n", windows)

    def test_hostile_paths_stay_text(self):
        folder = self.home / HOSTILE
        config = self.lay_out_install(folder)
        (folder / "tmux").symlink_to(shutil.which("tmux"))
        self.box.env.update(HOME=str(folder), PATH=f"{folder}:{self.box.env['PATH']}")
        self.box.env["TMUX_TMPDIR"] = str(self.home / "#(touch x)' \"$a;\n")
        os.mkdir(self.box.env["TMUX_TMPDIR"])
        pattern = str(config).replace("[*]", r"\[\*\]")
        self.source_play_and_quit(Player(self), pattern)
        terminal = self.box.start("tmux", "-S", self.home / "outside", "-f", config)
        self.play_from_title(terminal)
        self.assertEqual(list(self.home.rglob("x")), [])
        self.assertFalse(os.path.exists("/x"))


class Options(Inside):
    def run_inside(self, config, *arguments):
        player = Player(self, config + "\nset -g remain-on-exit on", size=(120, 24))
        player.tmux("new-window", PROGRAM, "play", *arguments)
        return player

    def test_options_set_the_game_and_its_keys(self):
        terminal = self.run_inside(
            "set -g @snakemux-mode Walls\nset -g @snakemux-size ' 30x6 '\n"
            "set -g @snakemux-keys-down 'i ;'\nset -g @snakemux-keys-pause F5", "--tick", STILL
        ).terminal
        terminal.wait(lambda s: "walls" in s.text and len(s.pixels(WALL)) == 2 * 32 + 2 * 6)
        terminal.press(";")
        terminal.wait(lambda s: eyes(s) == EYES["down"])
        terminal.press("\033[15~")
        terminal.wait_for("Paused")

    def test_flags_win_over_options(self):
        player = self.run_inside("set -g @snakemux-mode walls\nset -g @snakemux-theme nokia",
                                 "--mode", "garden")
        player.terminal.wait(lambda s: "garden" in s.text and len(s.pixels(149)) > 500)

    def test_a_maze_from_a_flag_wins_over_a_mode_that_has_none(self):
        player = self.run_inside("set -g @snakemux-mode garden", "--level", "spiral")
        player.terminal.wait_for("wrap in Spiral")

    def test_a_bad_value_stays_on_screen_as_text(self):
        player = Player(self, size=(160, 24))
        for option, accepts in ("speed", "slow, normal or fast"), ("keys-up", "tmux's names"):
            player.tmux("set", "-g", "@snakemux-" + option, "#(touch x)#{pid}'\"\n;.")
            player.tmux("source-file", self.config)
            screen = player.terminal.wait_for("Press Enter")
            self.assertRegex(screen.text, f"@snakemux-{option}.*{accepts}")
            self.assertIn("#(touch", screen.text)
            player.terminal.press(ENTER)
            player.terminal.wait(lambda s: "snakemux" not in s.text)
            player.tmux("set", "-gu", "@snakemux-" + option)
        self.assertEqual(list(self.home.rglob("x")), [])

    def test_another_version_of_tmux_in_path(self):
        other = os.environ.get("SNAKEMUX_OTHER_TMUX_DIR")
        if not other:
            self.skipTest("SNAKEMUX_OTHER_TMUX_DIR names no second tmux")
        player = Player(self, "set -g @snakemux-mode garden")
        path = f"PATH={other}:{self.box.env['PATH']}"
        player.tmux("run-shell", f"{path} '{CHECKOUT}/snakemux.tmux'")
        self.assertIn("snake.conf", player.tmux("list-keys", "-T", "prefix"))
        player.tmux("new-window", "env", path, PROGRAM, "play")
        player.terminal.wait_for("garden")

    def test_true_colour_survives_the_players_tmux_too(self):
        (self.home / "dot.ppm").write_bytes(b"P6 1 1 255 \x12\x9a\x57")
        player = Player(self, "set -as terminal-features ',*:RGB'")
        player.tmux("new-window", PROGRAM, "show", "dot.ppm")
        player.terminal.wait(lambda s: len(s.pixels(rgb(0x12, 0x9a, 0x57))) == 22 * 22)


class Attention(Inside):
    def running_game(self, config):
        player = Player(self, config)
        player.tmux("new-window", "-n", "game", PROGRAM, "play", "--tick", 40)
        start = head(player.terminal.wait(lambda s: eyes(s) and "Score" in s.text))
        player.terminal.press(RIGHT)
        player.terminal.wait(lambda s: head(s) not in (start, None))
        return player

    def wait_for_pause(self, player):
        def pane():
            return player.tmux("capture-pane", "-p", "-t", "work:game")
        wait_until(lambda: "Paused" in pane(), pane)

    def check_leaving(self, config):
        player = self.running_game(config)
        player.tmux("select-window", "-t", "work:edit")
        self.wait_for_pause(player)
        player.tmux("select-window", "-t", "work:game")
        player.terminal.wait_for("Paused")
        player.terminal.press("p")
        rest = head(player.terminal.wait(lambda s: "Paused" not in s.text and head(s)))
        player.terminal.wait(lambda s: head(s) and (head(s)[0] - rest[0]) % 40 > 8)
        player.tmux("detach-client", "-s", "work")
        self.wait_for_pause(player)

    def test_leaving_pauses_when_tmux_reports_focus(self):
        self.check_leaving("set -s focus-events on")

    def test_leaving_pauses_when_tmux_does_not(self):
        self.check_leaving("")

    def test_the_players_popup_and_menu_pause_the_game(self):
        config = ("set -g assume-paste-time 0\nbind g display-popup -E 'echo Above; read _'\n"
                  "bind G display-menu Above a ''\n")
        if not re.match(r"tmux 3\.[2-7]", self.box.run("tmux", "-V").stdout):
            config += "set -s focus-events on"
        player = self.running_game(config)
        for key, close in ("g", ENTER), ("G", "a"):
            player.terminal.press("\002" + key)
            player.terminal.wait_for("Above")
            self.wait_for_pause(player)
            player.terminal.press(close)
            player.terminal.wait(lambda s: "Above" not in s.text)
            player.terminal.press("p")
            rest = head(player.terminal.wait(lambda s: "Paused" not in s.text and head(s)))
            player.terminal.wait(lambda s: head(s) and (head(s)[0] - rest[0]) % 40 > 8)

    def test_the_players_hook_on_errors_hears_nothing_of_the_game(self):
        player = self.running_game("set -gq command-error 'set -g @heard yes'")
        start = head(player.terminal.wait(head))
        player.terminal.wait(lambda s: head(s) and (head(s)[0] - start[0]) % 40 > 8)
        self.assertEqual(player.tmux("show", "-gqv", "@heard"), "")

    def test_a_pane_inherited_by_another_terminal_is_not_watched(self):
        player = Player(self)
        player.tmux("new-window", "cat")
        self.box.env.update(TMUX_PANE="%0",
                            TMUX=player.tmux("display", "-p", "#{socket_path},#{pid},0").strip())
        terminal, pictures = self.snakemux("demo", "plasma"), set()
        terminal.wait_for("plasma")
        terminal.wait(lambda s: pictures.add(str(s.backgrounds)) or len(pictures) > 40)
        self.assertEqual(player.tmux("show", "-pt", "%0"), "")


class Shim(Case):
    def test_others_find_a_game_whose_tmux_goes_by_its_name(self):
        manager = self.home / "manager"
        manager.write_text('#!/bin/sh\n[ "${0##*/}" = tmux ] && '
                           f'exec {shutil.which("tmux")} "$@"')
        manager.chmod(0o755)
        (self.home / "tmux").symlink_to(manager)
        self.box.env["PATH"] = f"{self.home}:{self.box.env['PATH']}"
        self.play()
        self.assertIn("r00", self.box.run(PROGRAM, "tmux", "list-sessions").stdout)
        self.snakemux("join").wait_for("Watching")


class Plugin(Inside):
    def test_it_fills_in_the_status_from_a_current_build_and_never_builds(self):
        plugin = self.home / HOSTILE.replace("~", "%d(,}")
        for name in "scripts", "conf":
            shutil.copytree(CHECKOUT / name, plugin / name)
        shutil.copy(CHECKOUT / "snakemux.tmux", plugin)
        (plugin / "src").mkdir()
        (plugin / "CMakeLists.txt").touch()
        right = "<#{snakemux_status}> é $a \\$b '\"%%;"
        player = Player(self, "set -g status-interval 1\nset -g status-left-length 40\n"
                              "set -g status-left '[#S]#{snakemux_status}!'")
        player.tmux("set", "-g", "status-right", right[:-1] + "\\;")
        written = player.tmux("show", "-gv", "status-right")
        for _ in range(2):
            player.tmux("run-shell", '"$HOME"/it*/snakemux.tmux')
            self.assertEqual(player.tmux("show", "-gv", "status-right"),
                             written.replace("#{snakemux_status}", "#(#{@snakemux-status})"))
        nothing = self.box.run(plugin / "scripts/status")
        self.assertEqual((nothing.returncode, nothing.stdout, nothing.stderr), (0, "", ""))
        self.assertFalse((self.home / ".cache").exists())

        self.box.run("sh", "-c", r"""root=$0; . "$root/scripts/lib/build.sh"; mkdir -p "$build"
            printf '#!/bin/sh\necho "ran $*"' >"$build/snakemux"; chmod +x "$build/snakemux"
            source_sum >"$build/source-sum" """, plugin)
        player.terminal.wait(lambda s: "]ran status!" in s.text and "<ran status>" in s.text)
        (plugin / "src/update.c").touch()
        player.terminal.wait(lambda s: "[work]!" in s.text and "<>" in s.text)
        self.assertEqual(list(self.home.rglob("x")), [])

    def test_it_binds_the_chosen_key_and_no_other(self):
        player = Player(self, "set -g @snakemux-key F6")
        player.tmux("run-shell", f"'{CHECKOUT}/snakemux.tmux'")
        keys = player.tmux("list-keys", "-T", "prefix")
        self.assertEqual([line.split()[3] for line in keys.splitlines() if "snake.conf" in line],
                         ["F6"])

    def test_it_leaves_a_bound_key_alone_and_says_so(self):
        player = Player(self, f"bind S clock-mode\nrun-shell \"'{CHECKOUT}/snakemux.tmux'\"")
        player.terminal.wait_for("set @snakemux-key")
        self.assertNotIn("snake.conf", player.tmux("list-keys"))

    def test_it_knows_a_bound_key_in_any_spelling_and_changes_nothing(self):
        player = Player(self, "bind S clock-mode\nbind -r C-g clock-mode\nbind F5 clock-mode")
        before = player.state()
        for key in "S", "^g", "f5", "PageUp", "#", "\\;", '"', "M-up", "no-such-key":
            player.tmux("set", "-g", "@snakemux-key", key)
            player.tmux("run-shell", f"'{CHECKOUT}/snakemux.tmux'")
            player.tmux("set", "-gu", "@snakemux-key")
            self.assertEqual(player.state(), before, key)
        player.terminal.wait_for("@snakemux-key takes")
