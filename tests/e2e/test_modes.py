"""Each mode, the menus, scores and saved games."""
import signal

from case import APPLE, BODY, HEAD, WALL, Case, has_board, head, score
from sandbox import CHECKOUT, PROGRAM
from terminal import DOWN, ENTER, ESCAPE, RIGHT, UP

LEAF, POISON, DEVIL = 76, 201, (160, 124)
ROOM = "\r\n".join(["name = #[fg=red]#(touch x)", "START", "########", "#  @   #", "#   #  #",
                    "#      #", "########", "end", ""])


class Modes(Case):
    def test_a_garden_has_four_of_each_leaf_and_they_differ_in_pattern(self):
        screen = self.play("--mode", "garden").wait_quiet()
        self.assertEqual([screen.glyph(*at) for at in screen.pixels(LEAF)], ["▟▛"] * 4)
        self.assertEqual([screen.glyph(*at) for at in screen.pixels(POISON)], ["☠!"] * 4)

    def test_a_cleared_garden_leads_to_one_with_twice_the_leaves(self):
        terminal = self.snakemux("play", "--mode", "garden", "--auto", "--tick", 8, "--seed", 1)
        screen = terminal.wait(lambda s: "Level 2" in s.text and len(s.pixels(POISON)) == 8)
        self.assertGreaterEqual(score(screen), 4)

    def test_wild_warns_of_a_surprise_and_then_shows_it(self):
        terminal = self.snakemux("play", "--mode", "wild", "--auto", "--tick", 25, "--seed", 19)
        terminal.wait_for("Devil in")
        terminal.wait(lambda s: "Devil for" in s.text and s.pixels(*DEVIL) and not s.pixels(*BODY))

    def test_a_built_in_maze_is_played(self):
        terminal = self.snakemux("play", "--level", "Pinwheel", "--auto", "--tick", 5, "--seed", 1)
        self.assertGreater(len(terminal.wait(lambda s: score(s) >= 3).pixels(WALL)), 20)

    def test_every_built_in_maze_fits_80x24_inside_tmux(self):
        names = self.box.run(PROGRAM, "level").stdout.split()
        self.assertGreaterEqual(len(names), 6)
        for name in names:
            rows = self.box.run(PROGRAM, "level", name).stdout.partition("start\n")[2].splitlines()
            self.assertLessEqual(len(rows[0]) * 2, 80)
            self.assertLessEqual(len(rows[:-1]), 22)

    def test_the_players_own_maze_whose_name_stays_text(self):
        levels = self.home / ".local/share/snakemux/levels"
        levels.mkdir(parents=True)
        (levels / "#(touch x)#{pid}.nsnake").write_text(ROOM)
        terminal = self.snakemux(size=(100, 24))
        terminal.wait_for("Settings")
        terminal.press("z")
        terminal.wait_for("#(touch")
        terminal.press(DOWN)
        terminal.wait(lambda s: "[fg=red]#" in s.lines[-1] and "6x3" in s.text)
        terminal.press(ENTER)
        terminal.wait_for("Maze   #(touch x)#{pid}")
        terminal.press(ENTER)
        terminal.wait(lambda s: "Score 0" in s.text and "[fg=red]#" in s.text
                      and len(s.pixels(WALL)) == 5 * 5)
        self.assertEqual(list(self.home.rglob("x")), [])

    def test_a_maze_too_big_for_the_terminal(self):
        terminal = self.snakemux("play", "--level", CHECKOUT / "conf/levels/spiral.nsnake",
                                 size=(160, 9))
        self.assert_refused(terminal, "spiral.nsnake:", "does not fit", "needs")

    def test_the_menus_explain_each_mode_and_remember_the_choices(self):
        terminal = self.snakemux()
        for key, listed, choice, chosen in [("m", "none of the poison", "2", "Mode   walls"),
                                            ("s", "fast", "3", "Speed  fast"),
                                            ("i", "48x22", "1", "Size   small"),
                                            ("z", "spiral", DOWN + ENTER, "Maze   diamond"),
                                            ("t", "nokia", "2", "Theme  nokia")]:
            terminal.wait_for("New game")
            terminal.press(key)
            terminal.wait_for(listed)
            terminal.press(choice)
            terminal.wait_for(chosen)
        terminal.wait(lambda s: s.colour(0, 0) == s.colour(0, 22) == 149 and "nokia" in s.text)
        terminal.press("q")
        self.assert_clean_exit(terminal)
        again = self.snakemux()
        again.wait_for("Settings")
        again.press("o")
        self.assertRegex(again.wait_for("Back").text, "(?s)walls.*diamond.*fast.*nokia")
        again.press(ENTER)
        again.wait_for("walls in Diamond")


class Stored(Case):
    def scores(self):
        return self.box.run(PROGRAM, "scores").stdout

    def paused_with_a_score(self, *arguments):
        terminal = self.play("--size", "22x2", "--speed", "fast", *arguments)
        self.score_on_two_rows(terminal, 1)
        terminal.press("p")
        terminal.wait_for("Paused")
        return terminal, terminal.wait_quiet(0.15)

    def test_a_first_score_is_listed_and_shown_as_the_best(self):
        terminal, _ = self.paused_with_a_score()
        terminal.press("p" + UP)
        points = score(terminal.wait_for("Game over: bit itself  Rank 1"))
        self.assertRegex(self.scores(), r"wrap, other sizes, fast\n.*\n"
                         rf".*\b{points} +22x2 +fast +\d{{4}}-\d\d-\d\d")
        terminal.press(ENTER)
        terminal.wait_for(f"Score 0  Best {points}")
        terminal.press(ESCAPE)
        terminal.wait_for("Records")
        terminal.press("h")
        terminal.wait_for("22x2")

    def test_seeded_games_are_not_ranked(self):
        terminal, _ = self.paused_with_a_score("--seed", 1)
        terminal.press("p" + DOWN)
        terminal.wait_for("Game over")
        self.assertNotIn("Rank", terminal.wait_quiet().text)
        self.assertNotIn("22x2", self.scores())

    def test_quitting_or_a_signal_saves_the_game_and_continue_resumes_it_paused(self):
        terminal, before = self.paused_with_a_score()
        for end in (lambda: terminal.press("q"), lambda: terminal.hang_up(),
                    lambda: terminal.process.send_signal(signal.SIGTERM)):
            end()
            self.assert_nothing_left()
            terminal = self.snakemux()
            terminal.wait_for(f"Continue wrap, score {score(before)}")
            terminal.press("c")
            terminal.wait(lambda s: "Paused" in s.text and s.backgrounds == before.backgrounds)
        terminal.press("p" + UP)
        terminal.wait_for("Game over")
        self.assertEqual(self.scores().count("22x2"), 1)
        terminal.press("q")
        self.assertNotIn("Continue", self.snakemux().wait_for("Quit").text)

    def test_another_game_does_not_lose_the_saved_games_score(self):
        terminal, before = self.paused_with_a_score()
        terminal.press("q")
        terminal.wait_exit()
        other = self.play("--mode", "walls")
        other.press(RIGHT)
        other.wait(lambda s: head(s) not in ((10, 11), None))
        other.press("q")
        other.wait_exit()
        self.assertRegex(self.scores(), rf"\b{score(before)} +22x2")

    def test_play_goes_on_when_nothing_can_be_stored(self):
        (self.home / "file").write_text("")
        self.box.env["XDG_DATA_HOME"] = str(self.home / "file")
        terminal, _ = self.paused_with_a_score()
        terminal.press("p" + UP)
        terminal.wait(lambda s: "Game over" in s.text and "Not a directory" in s.text)
        terminal.press(ENTER)
        terminal.wait(lambda s: has_board(s) and score(s) == 0 and s.pixels(HEAD, APPLE))
        terminal.press("q")
        terminal.wait_for("Quit without saving")
        terminal.press("!")
        self.assertEqual(terminal.wait_exit(), 1)
        terminal.wait_for("snakemux: not saved: cannot")
