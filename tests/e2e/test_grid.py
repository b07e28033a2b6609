"""`snakemux tmux`: the user's own commands on a running grid."""
import re

from case import FIELD, STILL, Case, head
from sandbox import PROGRAM
from terminal import ESCAPE, RIGHT

YELLOW, BLUE = 3, 4


class Grid(Case):
    def tmux(self, *arguments, **options):
        return self.box.run(PROGRAM, "tmux", *arguments, **options)

    def pixels(self, *game):
        listed = self.tmux(*game, "list-windows", "-a").stdout
        return [(int(y), int(x)) for y, x in re.findall(r"^r(\d+):(\d+): colour", listed, re.M)]

    def test_a_painted_pixel_stays_until_the_game_changes_it(self):
        terminal = self.play("--tick", STILL, "--seed", 1)
        x, y = head(terminal.screen())
        done = self.tmux("rename-window", "-t", f"r{y:02}:{x + 1}", "yellow", ";",
                         "renamew", "-t=r22:39", "blue;", "renamew", "-tr00:0", "blue")
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))
        terminal.wait(lambda s: (s.pixels(YELLOW), s.pixels(BLUE))
                      == ([(x + 1, y)], [(0, 0), (39, 22)]))
        terminal.press(RIGHT + "p.")
        terminal.wait(lambda s: head(s) and head(s)[0] > x)
        terminal.press("....")
        screen = terminal.wait(lambda s: head(s) and head(s)[0] >= x + 5
                               and s.colour(x + 1, y) == FIELD)
        self.assertEqual(screen.pixels(BLUE), [(0, 0), (39, 22)])
        terminal.press("q")
        self.assert_clean_exit(terminal)

    def test_with_no_target_it_reaches_every_pixel_once_even_after_a_resize(self):
        terminal = self.play("--tick", STILL)
        self.assertEqual(self.pixels(), [(y, x) for y in range(23) for x in range(40)])
        terminal.resize(40, 12)
        terminal.wait(lambda _: self.pixels() == [(y, x) for y in range(11) for x in range(20)])
        self.assertEqual(self.tmux("display", "-pt", "r10:3", "#S #I").stdout, "r10 3\n")
        self.assertEqual(self.tmux("display", "-pt", "host:", "#S").stdout, "host\n")

    def test_rows_that_are_drawn_in_stacks_show_it_too(self):
        terminal = self.play("--tick", STILL, "--stack", 5)
        terminal.wait_quiet()
        self.tmux("rename-window", "-t", "r07:3", "yellow")
        terminal.wait(lambda s: s.pixels(YELLOW) == [(3, 7)], deadline_s=5)

    def test_each_line_of_a_file_finds_its_own_server(self):
        terminal = self.play("--tick", STILL)
        (self.home / "paint").write_text("# renamew -t r99:0\r\nset -g @by me\r\n" + "".join(
            f"rename-window -t 'r{y:02}:1' yellow\r\n" for y in range(23)))
        done = self.tmux("source-file", "paint")
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))
        terminal.wait(lambda s: s.pixels(YELLOW) == [(1, y) for y in range(23)])
        self.assertEqual(self.tmux("display", "-pt", "r22:", "#{@by}").stdout, "me\n")
        refused = self.tmux("source", "-", stdin=None,
                            input="renamew -t r00:0 blue\nswapw -s r00:0 -t r22:0\n")
        self.assertIn("another tmux server", refused.stderr)
        self.assertNotIn("blue", self.tmux("lsw", "-a").stdout)

    def test_windows_swap_between_the_rows_of_one_server(self):
        terminal = self.play("--tick", STILL, "--servers", 1)
        self.tmux("renamew", "-t", "r00:0", "blue", ";", "swapw", "-s", "r00:0", "-t", "r22:3")
        terminal.wait(lambda s: s.pixels(BLUE) == [(3, 22)])

    def test_escape_closes_a_tree_and_does_nothing_else(self):
        terminal = self.play("--tick", STILL)
        plain = terminal.wait_quiet()
        for target in [], ["-t", "r03:"], ["-t", "host:"]:
            self.assertEqual(self.tmux("choose-tree", *target).returncode, 0)
            terminal.wait(lambda s: not s.pixels(FIELD) or "(sort:" in s.text)
            terminal.wait_quiet()
            terminal.press(ESCAPE)
            terminal.wait(lambda s: s.backgrounds == plain.backgrounds)
        terminal.press(ESCAPE)
        terminal.wait_for("Quit")

    def test_a_tree_over_a_moving_picture_closes_too(self):
        terminal = self.snakemux("demo", "plasma", size=(60, 20))
        terminal.wait_for("plasma")
        self.tmux("choose-tree")
        terminal.wait_for("─")
        terminal.press(ESCAPE)
        first = terminal.wait(lambda s: "─" not in s.text and "▄" in s.lines[-2])
        terminal.wait(lambda s: s.backgrounds[-2] != first.backgrounds[-2])

    def test_refusals_and_tmux_s_own(self):
        self.assertIn("no game is running", self.tmux("ls").stderr)
        self.play("--tick", STILL)
        for arguments, words in [("renamew -t r99:0 red", "no session for 'r99:0'"),
                                 ("renamew -t @5 red", "such as r05:10"),
                                 ("renamew -t r05:77 red", "can't find window"),
                                 ("swapw -s r00:0 -t r22:0", "'r22:0' is on another tmux server"),
                                 ("source-file none", "none"),
                                 ("nonsense", "unknown command"), ("2 ls", "no game '2'"),
                                 ("1", "needs a command"), ("", "needs")]:
            with self.subTest(arguments):
                result = self.tmux(*arguments.split())
                self.assertGreater(result.returncode, 0)
                self.assertEqual((result.stderr.count("\n"), words in result.stderr), (1, True),
                                 result.stderr)

    def test_it_picks_among_games_as_join_does(self):
        self.play("--tick", STILL)
        self.play("--tick", STILL, size=(40, 12))
        counts = [len(self.pixels(number)) for number in (1, 2)]
        self.assertEqual(sorted(counts), [220, 920])
        asked = self.tmux("lsw", "-t", "r00", "-F", "x", stdin=None, input="2\n")
        self.assertIn("Which game?", asked.stderr)
        self.assertEqual(asked.stdout, "x\n" * {220: 21, 920: 41}[counts[1]])
