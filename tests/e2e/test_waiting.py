"""Playing while a command runs: the game says when it has ended."""
import shutil
import time

from case import Case, Player
from sandbox import PROGRAM, process_file
from terminal import CONTROL_Z, DOWN, ENTER, RIGHT, wait_until

KEY = "\002g"
SHELLS = {"bash": "bash --norc", "zsh": "zsh -f", "fish": "fish --no-config", "sh": "sh"}
LONG_ENOUGH_S = 2  # for the game to take ten looks


class Waiting(Case):
    """`make FILE` and `build.sh FILE` run until the test ends them."""

    def setUp(self):
        super().setUp()
        self.config = self.lay_out_install(self.home / "prefix")
        self.tools = self.home / "tools"
        self.tools.mkdir()
        self.box.env["PATH"] = f"{self.tools}:{self.box.env['PATH']}"
        self.script(self.tools / "make", f'exec -a make {shutil.which("cat")} "$1"')
        self.script(self.home / "build.sh", 'make "$1"; true')
        self.box.run("mkfifo", "a", "b", "built")
        self.player = Player(self, f"set -g assume-paste-time 0\nbind g source-file {self.config}",
                             size=(140, 30))
        self.terminal = self.player.terminal

    def script(self, path, text):
        path.write_text(f"#!{shutil.which('bash')}\n{text}\n")
        path.chmod(0o755)

    def shell(self, name="bash"):
        self.open_pane(*SHELLS[name].split(), "-i")
        self.terminal.press("expr 6000 + 543" + ENTER)
        self.terminal.wait_for("6543")

    def open_pane(self, *command):
        self.pane = self.player.tmux("new-window", "-P", "-F", "#{pane_id}", *command).strip()

    def start(self, line, fifo="a"):
        self.terminal.press(line + ENTER)
        return self.running(fifo)

    def running(self, fifo):
        """Waits for `make FIFO`, which ends when the result is closed."""
        writer = open(self.home / fifo, "w")
        self.addCleanup(writer.close)
        return writer

    def open_game(self):
        self.terminal.press(KEY)
        self.terminal.wait_for("New game")

    def play(self):
        self.terminal.wait_for("New game")
        self.terminal.press(ENTER)
        self.terminal.wait_for("Score 0")
        self.terminal.press(DOWN)
        self.terminal.wait_for("..")

    def assert_untold(self):
        time.sleep(LONG_ENOUGH_S)
        self.assertNotIn("has finished", self.terminal.screen().text)

    def quit(self):
        self.terminal.press("q")
        self.terminal.wait(lambda s: "Score" not in s.text and "New game" not in s.text
                           and not any(b"launch" in process_file(pid, "cmdline")
                                       for pid in set(self.box.pids()) - set(self.player.pids)))

    def current_pane(self):
        return self.player.tmux("display", "-pt", "work:", "#{pane_id}").strip()

    def check_chain(self, shell, option, value):
        self.player.tmux("set", "-g", option, value)
        self.shell(shell)
        before = self.player.state()
        first = self.start("make a && make b")
        self.terminal.press(KEY)
        self.play()
        first.close()
        second = self.running("b")
        self.assert_untold()
        second.close()
        self.terminal.wait_for("make has finished")
        self.terminal.wait_for("resume")
        self.quit()
        self.player.wait_for_state(before)
        self.assertEqual(self.current_pane(), self.pane)

    def test_a_window_from_bash_pauses_after_the_whole_chain(self):
        self.check_chain("bash", "@snakemux-split", "off")

    def test_a_split_from_zsh_pauses_after_the_whole_chain(self):
        self.check_chain("zsh", "@snakemux-split", "right")

    def test_a_popup_from_fish_pauses_after_the_whole_chain(self):
        self.check_chain("fish", "@snakemux-popup", "on")

    def test_it_tells_once_and_the_game_plays_on(self):
        self.shell("sh")
        command = self.start("make a")
        self.terminal.press(KEY)
        self.play()
        command.close()
        self.terminal.wait_for("make has finished")
        self.terminal.press("p")
        self.terminal.wait_for("p pause")
        # The news stays for a few seconds, and then goes with a key.
        self.terminal.wait(lambda s: "has finished" not in s.text or self.terminal.press(DOWN))
        self.player.tmux("send-keys", "-t", self.pane, "make b", "Enter")
        with self.running("b"):
            self.assert_untold()
        self.assert_untold()

    def test_scripts_and_wrapped_commands_go_by_their_names_on_the_title(self):
        self.script(self.home / "raw.sh", 'stty raw; make "$1"; stty sane')
        self.script(self.tools / "sudo", '"$@"; true')
        self.shell()
        for line, name in [("bash -e build.sh a", "build.sh"), ("./raw.sh a", "raw.sh"),
                           ("sudo make a", "make"), ("sh -c 'cd . && make a; :'", "Your command")]:
            with self.subTest(line):
                with self.start(line):
                    self.open_game()
                    self.assert_untold()
                self.terminal.wait_for(f"{name} has finished")
                self.quit()

    def test_the_shells_own_work_counts_as_the_command(self):
        self.shell()
        with self.start("make a; x=$(make b)") as first:
            self.open_game()
            first.close()
            with self.running("b"):
                self.assert_untold()
        self.terminal.wait_for("make has finished")

    def test_a_chain_goes_by_the_name_of_its_last_command(self):
        self.shell()
        with self.start("make a && ./build.sh b") as first:
            self.open_game()
            first.close()
            with self.running("b"):
                self.assert_untold()
        self.terminal.wait_for("build.sh has finished")

    def test_a_line_to_share_does_not_keep_the_player_from_the_pane(self):
        self.shell()
        with self.start("make a"):
            self.open_game()
            self.terminal.press("y")
            self.terminal.wait_for("Score 0")
            self.terminal.press(RIGHT)
            self.terminal.wait(lambda s: "Score" in s.text and "silver" not in s.text)
        self.terminal.wait_for("make has finished")
        self.quit()
        self.assertEqual(self.current_pane(), self.pane)

    def test_a_subshell_and_a_shell_inside_a_shell_are_told_apart(self):
        self.shell()
        self.terminal.press("zsh -f\r")
        with self.start("(make a; true)"):
            self.open_game()
            self.assert_untold()
        self.terminal.wait_for("Your command has finished")

    def test_a_script_that_ends_during_the_build_is_told(self):
        program = self.home / "prefix/bin/snakemux"
        program.unlink()
        self.script(program, f"cat {self.home}/built; exec {PROGRAM}")
        self.shell()
        command = self.start("./build.sh a; expr 7000 + 654")
        self.terminal.press(KEY)
        with self.running("built"):
            command.close()
            wait_until(lambda: "7654" in self.player.tmux("capture-pane", "-pt", self.pane), str)
        self.terminal.wait_for("build.sh has finished")

    def test_a_pane_that_closes_or_dies_has_finished(self):
        for remain in "off", "on":
            self.player.tmux("set", "-g", "remain-on-exit", remain)
            self.open_pane("-c", self.home, "make a")
            with self.running("a"):
                self.open_game()
            self.terminal.wait_for("make has finished")
            self.quit()

    def test_quitting_leads_to_that_pane_wherever_the_player_has_been(self):
        self.shell()
        with self.start("make a"):
            self.open_game()
            for window in ":edit", ":snakemux":
                self.player.tmux("select-window", "-t", window)
        self.terminal.wait_for("make has finished")
        self.quit()
        self.assertEqual(self.current_pane(), self.pane)

    def test_the_key_brings_a_new_command_to_a_game_that_is_open(self):
        self.shell()
        self.open_game()
        self.player.tmux("select-window", "-t", self.pane)
        with self.start("make a"):
            self.terminal.press(KEY)
            self.play()
        self.terminal.wait_for("make has finished")

    def test_a_suspended_command_has_not_finished(self):
        self.shell()
        with self.start("make a"):
            self.open_game()
            self.player.tmux("send-keys", "-t", self.pane, CONTROL_Z)
            self.assert_untold()
            self.player.tmux("send-keys", "-t", self.pane, "fg", "Enter")
        self.terminal.wait_for("make has finished")

    def test_an_idle_shell_is_never_told(self):
        for name in SHELLS:
            for opening in KEY, f"tmux source-file {self.config}\r":
                with self.subTest(name, opening=opening):
                    self.shell(name)
                    self.terminal.press(opening)
                    self.terminal.wait_for("New game")
                    self.assert_untold()
                    self.quit()
                    self.player.tmux("kill-pane", "-t", self.pane)

    def test_the_option_turns_it_off(self):
        self.player.tmux("set", "-g", "@snakemux-wait", "off")
        self.shell()
        with self.start("make a"):
            self.open_game()
        self.assert_untold()
