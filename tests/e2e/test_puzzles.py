"""Puzzles, from the title to the stars, and the solver's command."""
import datetime
import os
import re

from case import Case
from sandbox import CHECKOUT, PROGRAM
from terminal import DOWN, ENTER, LEFT, RIGHT, UP

KEYS = str.maketrans({"u": UP, "r": RIGHT, "d": DOWN, "l": LEFT})


class Puzzles(Case):
    def test_a_puzzle_outlasts_a_kill_and_earns_its_stars(self):
        solution = self.box.run(PROGRAM, "solve", "1").stdout.split()[2]
        terminal = self.snakemux(size=(50, 14))
        for words, keys in (("Puzzles", "p"), ("Stars 0 of 90", ENTER),
                            ("Moves 0  par 12", solution[:6].translate(KEYS)), ("Moves 6", "u")):
            terminal.wait_for(words)
            terminal.press(keys)
        terminal.wait_for("Moves 5")
        terminal.kill()
        terminal = self.snakemux("puzzle", "1")
        for words, keys in (("Moves 5", solution[5:].translate(KEYS)), ("PERFECT", ENTER),
                            ("2. For later", "."), ("costs the third star", "."),
                            ("Moves 1 ", "n"), ("7. Wormhole", ENTER),
                            ("Stars 3 of 90", "q")):
            terminal.wait_for(words)
            terminal.press(keys)
        self.assert_clean_exit(terminal)

    def test_solve_answers_for_the_manuals_example_and_for_bad_files(self):
        manual = (CHECKOUT / "docs/puzzles.md").read_text()
        example = re.search(r"(?s)name = .*?\nend\n", manual)[0]
        answer = re.search(r"par \d+ [urdl]+\n", manual)[0]
        for text, status, words in ((example, 0, answer),
                                    (example.replace("c", "."), 1, "no solution\n"),
                                    (example.replace("c", "x"), 1, "mine:5: the 'x'")):
            (self.home / "mine").write_text(text)
            result = self.box.run(PROGRAM, "solve", "mine")
            self.assertEqual(result.returncode, status)
            self.assertIn(words, result.stdout + result.stderr)


class Daily(Case):
    def setUp(self):
        super().setUp()
        self.data = self.home / ".local/share/snakemux"
        now = datetime.datetime.now(datetime.timezone.utc)
        self.box.env["TZ"] = f"NOON{now.hour - 12:+}"
        self.date = now.date().isoformat()
        self.day = (now.date() - datetime.date(1970, 1, 1)).days

    def solve(self, name):
        return self.box.run(PROGRAM, "solve", name).stdout.split()[2]

    def status(self):
        return self.box.run(PROGRAM, "status").stdout

    def store(self, *lines):
        self.data.mkdir(parents=True, exist_ok=True)
        (self.data / "daily").write_text("\n".join(["snakemux daily 3", *lines, "end\n"]))

    def test_it_is_solved_from_the_title_across_a_quit_and_shared_on_leaving(self):
        self.store(f"played {self.day - 1} 5 0 no")
        solution = self.solve("Today")
        self.assertEqual(self.solve(self.date), solution)
        terminal = self.snakemux()
        for words, keys in (("Daily puzzle     new today", "u"), (f"Puzzle {self.date}", "..."),
                            ("Moves 2 ", "uu" + solution[:3].translate(KEYS)), ("Moves 3 ", "q")):
            terminal.wait_for(words)
            terminal.press(keys)
        self.assert_clean_exit(terminal)
        terminal = self.snakemux("puzzle", "TODAY")
        terminal.wait_for("Moves 3 ")
        terminal.press(solution[3:].translate(KEYS))
        terminal.wait_for("2 days running")
        terminal.press("q")
        self.assert_clean_exit(terminal)
        par = len(solution)
        terminal.wait_for(
            f"snakemux puzzle {self.date}: ★★☆, {par} moves, par {par}, 2 hints, 2 days running")
        self.assertEqual(self.status(), "streak 2, to do: daily\n")
        self.assertEqual([*self.data.glob("tries/*"), *self.data.glob("puzzles")], [])
        self.snakemux().wait(lambda s: "Daily puzzle     ✓ ★★☆" in s.text and "streak 2" in s.text)

    def test_names_that_are_no_day_are_refused_and_a_file_can_have_one(self):
        for name in "2999-01-01", "2023-02-29", "2024-1-5", "05.01.2024":
            self.assert_refused(self.snakemux("puzzle", name), name, "such as")
            self.assertIn("such as", self.box.run(PROGRAM, "solve", name).stderr)
        for name in "today", "1-2":
            (self.home / name).write_text("start\n######\n#>@.e#\n#....#\n######\nend\n")
        self.assertEqual([self.solve("./today"), self.solve("1-2")], ["rr", "rr"])
        self.assertNotEqual(self.solve("today"), "rr")

    def test_status_says_what_is_left_and_writes_nothing(self):
        before = sorted(self.home.rglob("*"))
        self.assertEqual(self.status(), "to do: daily, puzzle\n")
        self.assertEqual(sorted(self.home.rglob("*")), before)
        past = [f"solved {self.day - ago} 3 9 9 0 no" for ago in range(3650, 0, -1)]
        played, solved = f"played {self.day} 0 0 no", f"solved {self.day} 1 9 5 0 no"
        for lines, words in ((past, "streak 3650, to do: daily, puzzle"),
                             (past[:-1], "to do: daily, puzzle"),
                             ([played], "streak 1, to do: puzzle"),
                             (past + [played, solved], "streak 3651, all done"),
                             (["solved #(x)"], "snakemux: cannot read daily file")):
            self.store(*lines)
            self.assertEqual(self.status(), words + "\n")
        self.assertEqual(os.listdir(self.data), ["daily"])
