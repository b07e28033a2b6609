"""A friend who is invited, and comes through a real sshd."""
import os
import resource
import shutil
import socket
import textwrap

from case import HEAD_2, STILL, WALL, Case
from sandbox import PROGRAM
from sshd import Sshd, free_port
from terminal import CONTROL_Z, DOWN, ENTER, ESCAPE, UP, wait_until
from test_versus import gazes, has_both

WAITING = "Waiting for a match"


class WithKeys(Case):
    def key(self, *kind):
        path = self.home / "-".join(kind or ["key"])
        self.box.run("ssh-keygen", "-qN", "", "-C", "a b", "-f", path, "-t", *kind or ["ed25519"])
        return path.read_text(), path.with_suffix(".pub").read_text()


class Invitation(WithKeys):
    def invite(self, text, name="Ada"):
        return self.box.run(PROGRAM, "invite", name, "-", stdin=None, input=text)

    def test_it_prints_one_line_says_what_to_do_and_changes_no_file(self):
        for kind in ["ed25519"], ["ecdsa"], ["rsa", "-b", "1024"]:
            public = self.key(*kind)[1]
            files = set(self.home.rglob("*"))
            result = self.invite(public)
            [line] = result.stdout.splitlines()
            self.assertTrue(line.startswith('restrict,pty,command="/'), line)
            self.assertTrue(line.endswith(f'" {public[:-len(" a b ")]} snakemux:Ada'), line)
            for words in "authorized_keys", "Send them:     ssh ", "Take it back":
                self.assertIn(words, result.stderr)
            self.assertEqual(set(self.home.rglob("*")), files)
            saved = "\ufeff\r\n# Ada's\r\n  " + public.replace("\n", " \r\n\r\n")
            self.assertEqual(self.invite(saved).stdout, result.stdout)

    def test_called_by_its_name_alone_it_gives_its_whole_path(self):
        public = self.key()[1]
        self.box.env["PATH"] = f"{os.path.dirname(PROGRAM)}:{self.box.env['PATH']}"
        result = self.box.run("snakemux", "invite", "Ada", "-", stdin=None, input=public)
        self.assertEqual((result.returncode, result.stdout), (0, self.invite(public).stdout))

    def test_a_key_is_read_from_a_mail_or_a_chat(self):
        for kind in ["ed25519"], ["ecdsa"], ["rsa", "-b", "2048"]:
            public = self.key(*kind)[1].strip()
            wanted = self.invite(public).stdout
            for width in 24, 32, 60, 72:
                folded = "\n".join(textwrap.wrap(public, width, break_on_hyphens=False))
                for text in (f"```\n{folded}\n```", f"My ssh-rsa key: `{public}`. Thanks",
                             f"Hi,\n\n{folded}\n\nAda\n> {public}", public.replace(" ", "\xa0"),
                             "Ada wrote:\r\n> > " + folded.replace("\n", "\r\n> > ")):
                    self.assertEqual(self.invite(text).stdout, wanted, text)

    def test_no_option_of_a_key_is_dropped(self):
        public = self.key()[1]
        switches = ["agent-forwarding", "port-forwarding", "pty", "touch-required", "user-rc",
                    "verify-required", "X11-forwarding"]
        valued = ["command", "environment", "expiry-time", "from", "permitlisten", "permitopen",
                  "principals", "tunnel"]
        options = ["restrict", "cert-authority", *switches, *(f"no-{name}" for name in switches),
                   *(f'{name}="a b"' for name in valued), 'pty,from="10.0.0.1"', "pty,unheard-of"]
        for option in options:
            for text in (f"{option} {public}", f"{option.upper()}\t{public}",
                         f"Mine: `{option} {public}`", f"> {option}\r\n> {public}"):
                result = self.invite(text)
                self.assertEqual((result.returncode, result.stdout), (1, ""), text)
                self.assertIn("has options", result.stderr)

    def test_words_that_only_look_like_options_are_passed_over(self):
        public = self.key()[1]
        wanted = self.invite(public).stdout
        for words in ("From Ada:", "Restrict it as you like:", "restricted", "no-one else has",
                      "the output of that command", "not empty", "# no-pty\n",
                      "dmarc=pass header.from=example.org\n\n"):
            self.assertEqual(self.invite(f"{words} {public}").stdout, wanted, words)

    def test_a_list_of_keys_gives_a_line_for_each(self):
        keys = [" ".join(self.key(kind)[1].split()[:2]) for kind in ("ed25519", "ecdsa")]
        for ending in "\n", "\r":
            self.assertEqual(self.invite(ending.join(keys)).stdout,
                             self.invite(keys[0]).stdout + self.invite(keys[1]).stdout)

    def test_utf16_is_named(self):
        public = self.key()[1]
        for encoding in "utf-16", "utf-16-le", "utf-16-be":
            (self.home / "sent").write_text(public, encoding)
            result = self.box.run(PROGRAM, "invite", "Ada", "sent")
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertIn("UTF-16", result.stderr)

    def test_all_but_plain_public_keys_is_refused_with_the_cause(self):
        private, public = self.key()
        kind, key = public.split()[:2]
        other = self.key("rsa", "-b", "1024")[1]
        converted = self.box.run("ssh-keygen", "-ef", self.home / "key.pub").stdout
        for text, cause in [(private, "private key"), (f"{public}> {other}", "another person's"),
                            ('command="a b",no-pty ' + public, "options"), ("", "no plain"),
                            (f"{kind}-cert-v01@openssh.com {key}", "no plain"), (kind, "no plain"),
                            (f"{kind} {key[:-4]}", "cut short"), (other[:32], "cut short"),
                            (f"{kind} {key[:-2]}\nme@home", "cut short"),
                            (public + other[:90], "cut short"),
                            (f'{kind} {key[:40]}"{key[40:]}', "damaged"),
                            (f"ssh-rsa {key}", "damaged"),
                            (converted, "ssh-keygen -i"), (public + " " * 2**20, "larger")]:
            with self.subTest(cause):
                result = self.invite(text)
                self.assertEqual((result.returncode, result.stdout), (1, ""))
                self.assertIn(cause, result.stderr)
                self.assertNotIn(key, result.stderr)
        for name in "", 'a"', "a\nb", "$(a)", "#{a}", "a;", " a", "a" * 21:
            result = self.invite(public, name)
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertIn("cannot be a name", result.stderr)


class Appending(WithKeys):
    """By the shell's >>. `Adding` does all the same by --add."""
    SCRIPT = '"$0" invite "$@" >> ~/.ssh/authorized_keys'

    def setUp(self):
        super().setUp()
        self.file = self.home / ".ssh/authorized_keys"
        self.file.parent.mkdir(0o700)
        self.owner = self.key("ecdsa")[1]
        self.file.write_text(self.owner)
        self.key()
        self.line = self.box.run(PROGRAM, "invite", "Ada", "key.pub").stdout

    def add(self, name="Ada", key="key.pub", program=PROGRAM, status=0, **popen):
        result = self.box.run("sh", "-c", "umask 002; " + self.SCRIPT, program, name, key, **popen)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr

    def remove(self, name="Ada"):
        return self.box.run(PROGRAM, "invite", "--remove", name).returncode

    def lines(self):
        return [line.strip() + "\n" for line in self.file.read_text().splitlines() if line.strip()]

    def test_it_is_not_glued_to_the_last_line_and_twice_is_once(self):
        self.file.write_text(self.owner.strip())
        for _ in range(2):
            self.assertIn("Ada is invited, with 1 key", self.add())
            self.assertEqual(self.file.read_text(), self.owner + self.line)
        self.assertEqual([self.remove("Ad"), self.remove(), self.remove()], [1, 0, 1])
        self.assertEqual(self.file.read_text(), self.owner)

    def test_a_full_disk_is_a_failure_that_changes_nothing(self):
        def fill():
            resource.setrlimit(resource.RLIMIT_FSIZE, (len(self.owner) + 40,) * 2)
        self.assertIn("cannot write", self.add(status=1, preexec_fn=fill))
        self.assertEqual(self.file.read_text(), self.owner)
        full = self.box.run("sh", "-c", '"$0" invite Ada key.pub > /dev/full', PROGRAM)
        self.assertEqual(full.returncode, 1)

    def test_others_cannot_write_the_file_or_its_folder(self):
        self.file.unlink()
        self.file.parent.chmod(0o775)
        self.add()
        self.assertEqual((self.file.stat().st_mode | self.file.parent.stat().st_mode) & 0o22, 0)

    def test_after_a_move_each_key_of_the_friend_runs_the_new_program(self):
        self.key("rsa", "-b", "1024")
        moved = shutil.copy(PROGRAM, self.home / "moved")
        self.add(program=moved)
        self.assertIn("2 keys", self.add(key="rsa--b-1024.pub", program=moved))
        self.add()
        second = self.box.run(PROGRAM, "invite", "Ada", "rsa--b-1024.pub").stdout
        self.assertEqual(self.lines(), [self.owner, self.line, second])
        self.assertEqual((self.remove(), self.lines()), (0, [self.owner]))

    def test_what_was_glued_or_doubled_is_mended_and_the_owners_key_stays(self):
        for owner in self.owner.strip(), " ".join(self.owner.split()[:2]):
            for mend, left in (self.add, [self.line]), (self.remove, []):
                self.file.write_text(owner + self.line + self.line + "# the end\n")
                mend()
                self.assertEqual(self.lines(), [owner + "\n", "# the end\n"] + left)

    def test_a_doubled_line_is_not_taken_for_a_second_key(self):
        self.file.write_text(self.line * 2)
        self.key("ed25519")
        self.add(key="ed25519.pub")
        self.assertEqual([len(self.lines()), len(set(self.lines()))], [2, 2])

    def test_a_line_that_sshd_would_go_by_or_that_was_edited_is_left_alone(self):
        before = self.owner + 'from="10.0.0.1",' + self.line
        self.file.write_text(before)
        self.assertIn("line 1 of", self.add("Bo", "ecdsa.pub", status=1))
        self.assertIn("line 2 of", self.add("Bo", status=1))
        self.assertIn("options of your own", self.add(status=1))
        self.assertEqual(self.file.read_text(), before)
        self.assertEqual((self.remove(), self.lines()), (0, [self.owner]))

    def test_a_link_stays_a_link(self):
        self.file.rename(self.home / "kept")
        self.file.symlink_to(self.home / "kept")
        self.add()
        self.assertEqual((self.home / "kept").read_text(), self.owner + self.line)

    def test_nothing_is_glued_through_a_pipe_or_in_another_file(self):
        for path, way in (self.file, "| tee -a"), (self.home / "other", ">>"):
            path.write_text(self.owner.strip())
            self.box.run("sh", "-c", f'"$0" invite Ada key.pub {way} "$1"', PROGRAM, path)
            self.assertEqual(path.read_text(), self.owner + self.line)


class Adding(Appending):
    SCRIPT = '"$0" invite --add "$@"'

    def test_it_makes_what_is_missing(self):
        shutil.rmtree(self.file.parent)
        self.assertEqual(self.remove(), 1)
        self.add()
        self.assertEqual(self.file.read_text(), self.line)
        self.assertEqual([path.stat().st_mode & 0o777 for path in (self.file.parent, self.file)],
                         [0o700, 0o600])


class Friend(Case):
    def setUp(self):
        super().setUp()
        self.sshd = Sshd(self.box)
        self.addCleanup(self.sshd.close)
        self.sshd.invite("Ada")

    def host(self, tick=STILL, **options):
        host = self.snakemux("play", "--friend", "--tick", tick, "--seed", 1, **options)
        host.wait_for("Waiting for a friend")
        return host

    def come(self, host, name="Ada", **options):
        friend = self.sshd.ssh(name, **options)
        for terminal in friend, host:
            terminal.wait(lambda s: "Waiting" not in s.text and "invite" not in s.text
                          and "Rounds" in s.text)
        friend.wait_for(f"You are {name}")
        return friend

    def start_round(self, host, friend, words="starts in"):
        friend.press(ENTER)
        host.wait_for("Waiting for Player 1")
        host.press(ENTER)
        host.wait_for(words)

    def test_a_friend_sees_nothing_but_a_match_that_is_opened_for_them(self):
        host = self.snakemux("play", "--mode", "versus")
        host.wait_for("Rounds")
        friend = self.sshd.ssh("Ada")
        friend.wait_for(WAITING)
        for _ in range(2):  # The second time, it knows where the sockets are.
            self.assertNotIn("Rounds", friend.wait_quiet(0.9).text)
            host.press(ESCAPE)
            host.wait_for("Versus")
            host.press("vf")
            friend.wait_for("You are Ada")
            self.snakemux("join").wait_for("Watching")
            host.press(ESCAPE)
            host.wait_for("Versus")
            host.press("v2")
            host.wait_for("rival easy")
            friend.wait_for("the host has left the match")
            self.assertEqual(friend.wait_exit(), 0)
            self.assertNotIn(b"rival easy", friend.output())
            friend = self.sshd.ssh("Ada")
            friend.wait_for(WAITING)
        friend.press("q")
        self.assertEqual(friend.wait_exit(), 0)

    def test_the_menu_lets_a_friend_in_as_soon_as_the_match_is_drawn(self):
        host = self.snakemux()
        host.wait_for("Versus")
        host.press("vf")
        host.wait(has_both)
        host.wait_quiet(1)
        [screen] = self.box.sockets("screen")
        self.assertIn("friend", self.box.tmux(screen, "list-sessions", "-F", "#S").split())

    def test_odd_paths_and_names_stay_text_and_any_terminal_has_256_colours(self):
        folder = self.home / "a \"b\\\" 'c' $(touch d) `e`;#!é"
        folder.mkdir()
        self.box.env["XDG_DATA_HOME"] = str(folder / "data")
        self.sshd.invite("Zoë O'Hara", shutil.copy(PROGRAM, folder))
        host = self.host()
        for term in "xterm", "unheard-of":
            friend = self.come(host, "Zoë O'Hara", term=term)
            friend.wait(lambda s: s.backgrounds == host.screen().backgrounds and has_both(s))
            self.assertIn("Zoë O'Hara", host.screen().text)
            friend.press("q")
            self.assertEqual(friend.wait_exit(), 0)
            host.wait_for("Waiting for Zoë")

    def test_sshd_follows_an_invitation_that_is_renewed_and_then_taken_back(self):
        moved = shutil.copy(PROGRAM, self.home / "moved")
        self.sshd.invite("Bo", moved)
        os.remove(moved)
        self.box.run(PROGRAM, "invite", "--add", "Bo", self.sshd.folder / "Bo.pub")
        self.sshd.ssh("Bo").wait_for(WAITING)
        self.box.run(PROGRAM, "invite", "--remove", "Ada")
        self.sshd.ssh("Ada").wait_for("Permission denied")
        self.sshd.ssh("Bo").wait_for(WAITING)

    def test_a_name_in_any_script_is_shown_over_the_snake(self):
        host = self.host()
        for name in "Việt Άννα", "田中":
            self.sshd.invite(name)
            friend = self.sshd.ssh(name)
            host.wait(lambda s: name in "".join(s.lines[:-1]).replace("田 ", "田"))
            friend.press("q")
            self.assertEqual(friend.wait_exit(), 0)

    def use_tmux_that_needs(self, variable):
        folder = self.home / "bin"
        folder.mkdir()
        (folder / "tmux").write_text(
            f'#!/bin/sh\n[ "${variable}" = {folder} ] && exec {shutil.which("tmux")} "$@"\n'
            "echo no libevent >&2; exit 127")
        (folder / "tmux").chmod(0o755)
        self.box.env.update({"PATH": f"{folder}:{self.box.env['PATH']}", variable: str(folder)})

    def test_a_tmux_that_needs_the_hosts_libraries_gets_them(self):
        self.use_tmux_that_needs("LD_LIBRARY_PATH")
        self.come(self.host())

    def test_everybody_learns_why_the_hosts_tmux_fails_elsewhere(self):
        self.use_tmux_that_needs("OTHER")
        self.snakemux("play", "--friend", size=(160, 24)).wait_for("no libevent")
        self.sshd.ssh("Ada").wait_for("no libevent")
        del self.box.env["OTHER"]
        self.assertIn("no libevent", self.box.run(PROGRAM, "join").stderr)

    def test_a_signpost_that_cannot_be_written_is_told_and_the_program_goes_on(self):
        self.box.env["XDG_DATA_HOME"] = str(self.home / "data")
        (self.home / "data/snakemux/sockets").mkdir(parents=True)
        host = self.snakemux("play", "--friend", size=(160, 24))
        host.wait_for("A friend may not get in: cannot write")
        host.press("q")
        self.assertEqual(host.wait_exit(), 0)

    def test_the_key_gives_no_command_no_file_and_no_forwarding(self):
        self.host()
        self.sshd.authorize(self.sshd.make_key("plain").read_text())
        listener = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(listener.close)
        there = "127.0.0.1:%d" % listener.getsockname()[1]
        (self.home / "file").write_text("text")

        def succeeds(name, program, *words):
            return self.box.run(program, *self.sshd.options(name), *words).returncode == 0

        def forwards(name):
            terminal = self.sshd.ssh(name, "-W", there)
            listener.settimeout(0.05)

            def outcome():
                try:
                    return listener.accept()[0].close() or "yes"
                except socket.timeout:
                    return "prohibited" in terminal.screen().text and "no"
            return wait_until(outcome, lambda: terminal.screen().text) == "yes"

        def listens(name):
            terminal = self.sshd.ssh(name, "-vNR", f"127.0.0.1:{free_port()}:{there}")
            terminal.wait(lambda _: b"remote forward success" in terminal.output()
                          or b"remote forward failure" in terminal.output())
            return b"remote forward success" in terminal.output()

        # A key with no options shows that each would work, but for the invitation's.
        for name, allowed in ("Ada", False), ("plain", True):
            made = self.home / "made"
            self.assertEqual([succeeds(name, "ssh", "127.0.0.1", f"echo >{made}"),
                              succeeds(name, "ssh", "-tt", "127.0.0.1", f"echo >{made}"),
                              made.exists(),
                              succeeds(name, "scp", f"127.0.0.1:{self.home}/file", "copy"),
                              (self.home / "copy").exists(),
                              succeeds(name, "sftp", "-b", "/dev/null", "127.0.0.1"),
                              forwards(name), listens(name)], [allowed] * 8)

    def test_no_key_reaches_tmux_or_the_hosts_menu(self):
        host = self.host()
        friend = self.come(host)
        [screen] = self.box.sockets("screen")

        def state():
            return self.box.tmux(screen, "list-panes", "-aF", "#S #D #{pane_in_mode}", ";",
                                 "list-clients", "-F", "#S #{client_pid} #{client_prefix}")
        before = state()
        friend.press("\002c\002:\002[\002%\002)px?.r" + CONTROL_Z + "\034\033[<2;9;24M" + DOWN)
        seen = host.wait(gazes("right", "down"))
        self.assertEqual(state(), before)
        self.assertNotIn("Paused", seen.text)
        host.press(ESCAPE)
        friend.wait_for("> Resume")
        friend.press(DOWN + ENTER + "nv" + ESCAPE)
        self.assertIn("> Resume", host.wait_quiet().text)
        friend.press("qq")  # From 3.6, tmux may still be waiting to join the first to the Escape.
        self.assertEqual(friend.wait_exit(), 0)
        self.assertIn("> Resume", host.wait_quiet().text)

    def test_no_key_reaches_a_mode_that_the_host_has_opened(self):
        host = self.host()
        friend = self.come(host)
        [screen] = self.box.sockets("screen")
        for mode, key, prompt, way in (("choose-tree", ":", "(current)", "down"),
                                       ("copy-mode", "g", "(goto line)", "up")):
            self.box.tmux(screen, mode, "-t", "host:")
            friend.wait_quiet()
            friend.press(key + (DOWN if way == "down" else UP))
            self.assertNotIn(prompt, friend.wait_quiet().text)
            self.box.tmux(screen, "copy-mode", "-q", "-t", "host:")
            host.wait(gazes("right", way))

    def test_what_the_host_plays_next_is_not_bound_by_the_friends_terminal(self):
        host = self.host(size=(120, 40))
        friend = self.come(host)
        friend.resize(24, 9)
        host.wait_for("Needs")
        host.press(ESCAPE)
        host.wait_for("Resume")
        host.press("y")
        host.wait_for("bronze")
        self.assertEqual(friend.wait_exit(), 0)

    def test_the_picture_fits_the_smaller_terminal_and_no_round_starts_unseen(self):
        def walls(terminal):
            return terminal.screen().pixels(WALL)
        host = self.host(size=(130, 40))
        host.wait(lambda _: len(walls(host)) == 4 * 96)
        friend = self.come(host)
        friend.wait(lambda s: has_both(s) and len(walls(friend)) == 96
                    and walls(friend) == walls(host))
        friend.resize(30, 9)
        host.wait_for("Needs 32x10")
        friend.press(ENTER)
        host.press(ENTER)
        self.assertNotIn("starts in", host.wait_quiet().text)
        friend.resize(80, 24)
        friend.wait(has_both)
        self.start_round(host, friend)
        friend.press("q")
        host.wait(lambda s: len(walls(host)) == 4 * 96 and "Waiting for Ada" in s.text)

    def test_a_link_that_closes_pauses_and_the_seat_is_kept_until_its_friend_leaves(self):
        self.sshd.invite("Bo")
        host = self.host()
        friend = self.come(host)
        self.start_round(host, friend)
        friend.kill()
        host.wait_for("Waiting for Ada  Paused")
        other = self.sshd.ssh("Bo")
        other.wait_for("Watching, 1st in line")
        host.press(ENTER + UP)
        self.assertIn("Paused", host.wait_quiet().text)
        friend = self.come(host)
        self.start_round(host, friend)
        friend.press("q")
        other.wait_for("You are Bo")

    def test_a_link_that_falls_silent_pauses_holds_up_nothing_and_is_replaced(self):
        host = self.snakemux("play", "--friend", "--mode", "versus-wrap", "--tick", 50)
        host.wait_for("Waiting for a friend")
        friend = self.come(host)
        friend.press(UP)
        host.wait_for("Waiting for Player 1")
        host.press(DOWN)
        host.wait_for("versus-wrap")
        friend.reading.clear()
        heads = set()
        host.wait(lambda s: heads.update(s.pixels(HEAD_2)) or "Paused" in s.text)
        self.assertGreater(len(heads), 2)
        again = self.come(host)
        friend.reading.set()
        friend.wait_exit()
        self.start_round(host, again, "goes on in")
        again.reading.clear()
        host.press("q")
        self.assertEqual(host.wait_exit(), 0)
