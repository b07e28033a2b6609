"""No game is lost: to another game, to a second terminal, or to a disk that takes nothing."""
import fcntl
import re
import shutil

from case import Case, has_board, head
from sandbox import CHECKOUT, PROGRAM
from terminal import CONTROL_C, ENTER, ESCAPE, RIGHT, wait_until

WATERMARK = 239


class Saves(Case):
    def setUp(self):
        super().setUp()
        self.data = self.home / ".local/share/snakemux"
        self.data.mkdir(parents=True)

    def move_and_pause(self, terminal, key=RIGHT):
        start = head(terminal.wait(has_board))
        terminal.press(key)
        terminal.wait(lambda s: head(s) not in (start, None))
        terminal.press("p")
        terminal.wait_for("Paused")
        return head(terminal.wait_quiet(0.15))

    def quit(self, terminal, words):
        terminal.press("q")
        self.assertEqual(terminal.wait_exit(), 0)
        self.assertEqual(len(terminal.wait_for(words).text.strip().splitlines()), 1)

    def save(self, mode):
        terminal = self.play("--mode", mode, "--seed", 1, "--tick", 100)
        rest = self.move_and_pause(terminal)
        self.quit(terminal, "Saved, score 0")
        return rest

    def resume(self):
        terminal = self.snakemux()
        terminal.wait_for("Continue")
        terminal.press(ENTER)
        terminal.wait(lambda s: "Paused" in s.text and has_board(s) and s.pixels(WATERMARK))
        return terminal

    def test_games_are_kept_side_by_side_listed_and_discarded(self):
        shutil.copy(CHECKOUT / "tests/fixtures/saved-v1.txt", self.data / "saved")
        self.save("wrap")
        latest = self.save("walls")
        terminal = self.snakemux()
        for words, key in ("Continue wild", "g"), ("Discard one", "d"), ("Keep them", "1"):
            screen = terminal.wait_for(words)
            terminal.press(key)
        self.assertRegex(screen.text, r"(?s) 7 .*wild in Café.* 0  20\d\d-\d\d-\d\d .* walls")
        self.assertEqual(len(re.findall(r"\d\d:\d\d", screen.text)), 2)
        terminal.wait_for("Continue walls")
        terminal.press(ENTER)
        terminal.wait(lambda s: "Paused" in s.text and head(s) == latest)

    def test_a_game_is_open_in_one_terminal_and_a_kill_loses_nothing_after_a_pause(self):
        self.save("wrap")
        first, saved = self.resume(), next(self.data.glob("games/*"))
        before = saved.read_text()
        rest = self.move_and_pause(first, "p")
        wait_until(lambda: saved.read_text() != before, lambda: "the pause saved nothing")
        second = self.snakemux()
        for words, key in ("New game", "g"), ("open elsewhere", "1"), ("another terminal", "q"):
            self.assertNotIn("Continue", second.wait_for(words).text)
            second.press(key)
        first.process.kill()
        first.wait_exit()
        self.assertEqual(head(self.resume().screen()), rest)

    def test_a_score_that_cannot_be_recorded_is_kept_and_the_exit_status_says_so(self):
        (self.data / "scores").write_text("damaged")
        text = (CHECKOUT / "tests/fixtures/saved-v1.txt").read_text()
        (self.data / "saved").write_text(text.replace("wraps yes", "wraps no"))
        terminal = self.snakemux()
        for words, key in ("Continue", "c"), ("Paused", "p"), ("Game over", "q"):
            terminal.wait_for(words)
            terminal.press(key)
        self.assertEqual(terminal.wait_exit(), 1)
        terminal.wait_for("scores is damaged")
        (self.data / "scores").unlink()
        self.assertRegex(self.box.run(PROGRAM, "scores").stdout, r"wild, Café.*\n.*\n +1 +[78] ")

    def test_a_failed_save_is_shown_over_the_game_and_can_be_tried_again(self):
        (self.data / "games").write_text("")
        terminal = self.play("--seed", 1, "--tick", 100)
        rest = self.move_and_pause(terminal)
        for words, key in [("Paused", ESCAPE), ("New game", "n"), ("Not a directory", "b"),
                           ("p resume", "q"), ("Quit, and lose this game", "q")]:
            terminal.wait_for(words)
            terminal.press(key)
        terminal.wait(lambda s: "p resume" in s.text and head(s) == rest)
        terminal.press(CONTROL_C)
        terminal.wait_for("Try again")
        (self.data / "games").unlink()
        terminal.press("t")
        terminal.wait_for("Saved, score 0")
        self.assertEqual(head(self.resume().screen()), rest)

    def test_a_damaged_save_is_reported_and_kept_and_others_are_still_saved(self):
        (self.data / "saved").write_text("snakemux saved 1\nid 1\n")
        self.save("wrap")
        terminal = self.snakemux()
        terminal.wait(lambda s: "snakemux/saved" in s.text and "Continue wrap" in s.text)
        terminal.press(ENTER)
        terminal.wait_for("Paused")
        self.assertEqual((self.data / "saved").read_text(), "snakemux saved 1\nid 1\n")

    def test_a_held_lock_stops_neither_the_game_nor_control_c(self):
        with open(self.data / "choices.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            terminal = self.snakemux()
            for words, key in ("Settings", "s"), ("fast", "3"), ("Speed  fast", "n"):
                terminal.wait_for(words, 5)
                terminal.press(key)
            terminal.wait(has_board, 5)
            terminal.press(CONTROL_C)
            terminal.wait_for("cannot write", 5)
            self.assert_clean_exit(terminal)
