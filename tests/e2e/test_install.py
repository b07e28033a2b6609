"""Building on first use, the plugin, and the installed package. Each of these builds the game."""
import os
import re
import shutil

from case import Case, Player
from sandbox import CHECKOUT
from terminal import ENTER

BUILD_S = 180
NOBODY = 65534


class Install(Case):
    def copy_checkout(self, name):
        ignored = shutil.ignore_patterns("build", ".git")
        return shutil.copytree(CHECKOUT, self.home / name, ignore=ignored)

    def must(self, *argv):
        result = self.box.run(*argv)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def play_and_quit(self, terminal):
        terminal.wait_for("New game", BUILD_S)
        terminal.press(ENTER)
        terminal.wait_for("Score 0")
        terminal.press("q")

    def test_the_config_builds_once_and_the_package_plays_without_the_checkout(self):
        checkout = self.copy_checkout("my games")
        terminal = self.box.start("tmux", "-L", "snake", "-f", checkout / "conf/snake.conf")
        terminal.wait_for("%] Building", BUILD_S)
        self.play_and_quit(terminal)
        self.assert_clean_exit(terminal)

        (self.home / "link").symlink_to(checkout / "scripts/play")
        terminal = self.box.start(self.home / "link")
        self.play_and_quit(terminal)
        self.assertNotIn(b"Building", terminal.output())

        (self.home / ".tmux/plugins").mkdir(parents=True)
        (self.home / ".tmux/plugins/snakemux").symlink_to(checkout)
        [alias] = re.findall(r"(?m)^alias .*", (CHECKOUT / "docs/install.md").read_text())
        (self.home / "dot.ppm").write_bytes(b"P6 1 1 255 abc")
        terminal = self.box.start("bash", "--norc")
        terminal.press(f"{alias}\rsnakemux show dot.ppm\r")
        terminal.wait(lambda s: "dot.ppm" in s.lines[-1])
        terminal.press("q")

        build, prefix = checkout / "build", self.home / "a prefix"
        self.must("cmake", "--install", build, "--prefix", prefix)
        self.assertLessEqual({"bin/snakemux", "share/snakemux/snake.conf",
                              "share/snakemux/alone.conf",
                              "share/snakemux/levels/spiral.nsnake", "share/man/man6/snakemux.6"},
                             {str(path.relative_to(prefix)) for path in prefix.rglob("*")})
        if shutil.which("dpkg"):
            self.must("cpack", "--config", build / "CPackConfig.cmake")
            [package] = self.home.glob("snakemux_*.deb")
            self.assertRegex(self.must("dpkg-deb", "--field", package, "Depends"),
                             r"\Atmux \(>= 3\.2\), libc6 [^,]*\Z")
            self.must("dpkg-deb", "--extract", package, self.home / "root")
            prefix = self.home / "root/usr"
        shutil.rmtree(checkout)
        self.play_and_quit(self.box.start("tmux", "-L", "snake", "-f",
                                          prefix / "share/snakemux/snake.conf"))

    def test_a_read_only_plugin_builds_on_the_first_key_and_again_after_an_update(self):
        origin, plugin = self.copy_checkout("origin"), self.home / "it's \"#(touch x)\" $a;[b]"
        git = "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"
        self.must(*git, "-C", origin, "init")
        self.must(*git, "-C", origin, "add", ".")
        self.must(*git, "-C", origin, "commit", "-m", "First")
        self.must(*git, "clone", origin.as_uri(), plugin)
        main = plugin / "src/app/main.c"
        good = main.read_text()
        (plugin / "CMakeLists.txt").write_text("not_a_command()\n")
        if os.geteuid() == 0:  # Nothing is read-only to root.
            self.home.chmod(0o777)
            self.box.popen.update(user=NOBODY, group=NOBODY, extra_groups=[])
        plugin.chmod(0o555)

        player = Player(self)
        player.tmux("run-shell", "\"$HOME\"/it*/snakemux.tmux")
        self.assertFalse((self.home / ".cache").exists())
        before, terminal = player.state(), player.terminal
        terminal.press("\002S")
        self.assertIn("not_a_command", terminal.wait_for("Press Enter", BUILD_S).text)
        terminal.press(ENTER)
        player.wait_for_state(before)

        shutil.copy(origin / "CMakeLists.txt", plugin)
        for update in "", "/* An update. */\n":
            main.write_text(good + update)
            terminal.press("\002S")
            terminal.wait_for("%] Building", BUILD_S)
            self.play_and_quit(terminal)
            player.wait_for_state(before)
        plugin.chmod(0o755)
        self.assertEqual(list(self.home.rglob("x")) + list(plugin.glob("build")), [])

    def test_scripts_play_asks_before_it_installs(self):
        tools = self.home / "tools"
        tools.mkdir()
        for name in "dirname", "readlink", "tr", "grep", "cksum", "cat":
            (tools / name).symlink_to(shutil.which(name))
        for name, script in [("id", "echo 1000"), ("apt-get", "exit 9"),
                             ("sudo", 'echo "$3" >"$HOME/asked"; exit 7')]:
            (tools / name).write_text(f"#!/bin/sh\n{script}\n")
            (tools / name).chmod(0o755)
        play = self.copy_checkout("checkout") / "scripts/play"
        self.box.env["PATH"] = str(tools)
        for answer, status in ("", 1), ("y", 7):
            self.assertFalse((self.home / "asked").exists())
            terminal = self.box.start(play)
            terminal.wait_for("[y/N]")
            terminal.press(answer + ENTER)
            self.assertEqual(terminal.wait_exit(), status)
        self.assertRegex((self.home / "asked").read_text(), "install.* tmux build-essential cmake")
