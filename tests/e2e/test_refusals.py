"""Bad input gets one line, a failing status and a clean terminal."""
from case import Case
from sandbox import PROGRAM


class Refusals(Case):
    def test_bad_arguments(self):
        for arguments, *words in [
            ("--frob", "unknown option '--frob'", "--help"),
            ("plya", "unknown command 'plya'"),
            ("play extra", "unexpected 'extra'"),
            ("play --mode maze", "--mode", "wrap, walls", "'maze'"),
            ("play --speed", "--speed needs", "slow, normal or fast"),
            ("play --tick 0", "--tick", "1 to 60000"),
            ("play --tick 12ms", "--tick", "'12ms'"),
            ("play --seed -1", "--seed", "whole number"),
            ("play --seed 18446744073709551616", "--seed"),
            ("play --size 10", "--size", "small, medium, large, fill", "30x20"),
            ("play --size 2x2", "2x2", "4x2"),
            ("play --size 500x9", "500x9", "200x100"),
            ("play --size 81x10", "80x24", "needs 81x6"),
            ("play --mode walls --size 40x45", "needs 42x25"),
            ("play --fps 3", "--fps is not for this command"),
            ("play --level nowhere", "nowhere"),
            ("play --mode garden --level spiral", "garden has no mazes"),
            ("play --keys-up NoSuchKey", "--keys-up", "'NoSuchKey'"),
            ("play --trace no/such/folder", "trace", "No such file"),
            ("play --mode walls --rival hard", "walls has no rival"),
            ("play --rival ./missing.py", "./missing.py", "No such file"),
            ("play --rival mine.py", "'mine.py'", "./mine.py"),
            ("play --pilot /", "not a file"),
            ("play --pilot /bin/cat --auto", "drop one"),
            ("play --pilot /bin/cat --rival easy,hard", "no snake for --pilot"),
            ("play --pilot /bin/cat --friend", "--mode arena"),
            ("demo nothing", "'nothing'"),
            ("show", "needs FILE"),
            ("join", "no game is running"),
        ]:
            with self.subTest(arguments):
                self.assert_refused(self.snakemux(*arguments.split()), *words)

    def test_no_tmux(self):
        self.box.env["PATH"] = str(self.home)
        self.assert_refused(self.snakemux(), "tmux is not in PATH", "install")

    def test_an_old_tmux(self):
        (self.home / "tmux").write_text("#!/bin/sh\necho tmux 3.1c\n")
        (self.home / "tmux").chmod(0o755)
        self.box.env["PATH"] = str(self.home)
        self.assert_refused(self.snakemux(), "3.1c", "3.2 or newer")

    def test_a_small_terminal(self):
        self.assert_refused(self.snakemux(size=(70, 5)), "70x5", "20x8")

    def test_a_small_terminal_names_what_does_not_fit(self):
        self.assert_refused(self.snakemux("run", "cat", size=(70, 5)), "the program's screen does")

    def test_an_unknown_terminal_type(self):
        for name in "no-such-terminal", "dumb":
            self.box.env["TERM"] = name
            self.assert_refused(self.snakemux(), f"'{name}'", "set TERM")

    def test_no_terminal(self):
        result = self.box.run(PROGRAM, "play")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertRegex(result.stderr, r"\Asnakemux: .*not a terminal.*\n\Z")
        self.assert_nothing_left()

    def test_help_and_version_go_to_standard_output(self):
        for flag, pattern in ("--help", "Usage: snakemux"), ("--version", r"snakemux [\d.]+\n"):
            result = self.box.run(PROGRAM, flag)
            self.assertEqual((result.returncode, result.stderr), (0, ""))
            self.assertRegex(result.stdout, r"\A" + pattern)
