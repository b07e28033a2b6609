"""Puzzles, from the title to the stars, and the solver's command."""
import os
import re
import signal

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
        os.kill(terminal.process.pid, signal.SIGKILL)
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
