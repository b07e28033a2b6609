"""No game is lost: to another game, to a second terminal, or to a disk that takes nothing."""
import fcntl
import os
import re
import shutil
import signal

from case import APPLE, Case, has_board, head
from sandbox import CHECKOUT, PROGRAM
from terminal import CONTROL_C, DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP, wait_until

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
        """Leaves a saved game that has scored, and returns where its head rests."""
        terminal = self.score_and_pause(mode)
        rest = head(terminal.wait_quiet(0.15))
        self.quit(terminal, "Saved, score 1")
        return rest

    def score_and_pause(self, mode):
        """Steps to the apple, so that no timing matters."""
        terminal = self.play("--mode", mode, "--seed", 1, "--tick", 300)
        terminal.press("p")
        screen = terminal.wait(lambda s: "Paused" in s.text and head(s) and s.pixels(APPLE))
        (x, y), (apple_x, apple_y) = head(screen), screen.pixels(APPLE)[0]
        self.assertNotEqual(y, apple_y)
        terminal.press("." + (DOWN if apple_y > y else UP) + "." * abs(apple_y - y)
                       + (RIGHT if apple_x > x else LEFT) + "." * abs(apple_x - x - 1))
        terminal.wait_for("Score 1")
        return terminal

    def resume(self):
        terminal = self.snakemux()
        terminal.wait_for("Continue")
        terminal.press(ENTER)
        terminal.wait(lambda s: "Paused" in s.text and has_board(s) and s.pixels(WATERMARK))
        return terminal

    def test_games_are_kept_side_by_side_listed_and_discarded(self):
        shutil.copy(CHECKOUT / "tests/fixtures/saved-v1.txt", self.data / "saved")
        os.utime(self.data / "saved", (1e9, 1e9))
        latest = self.save("walls")
        self.save("wrap")
        terminal = self.snakemux()
        for words, key in ("Continue wrap", "g"), ("Discard one", "d"), ("Keep them", "1"):
            screen = terminal.wait_for(words)
            terminal.press(key)
        self.assertRegex(screen.text, r"(?s) 1  20\d\d-\d\d-\d\d .* wrap.* 7 .*wild in Café")
        self.assertEqual(len(re.findall(r"\d\d:\d\d", screen.text)), 3)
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
        first.kill()
        self.assertEqual(head(self.resume().screen()), rest)

    def test_a_score_that_cannot_be_recorded_is_kept_and_the_exit_status_says_so(self):
        (self.data / "scores").write_text("damaged")
        text = (CHECKOUT / "tests/fixtures/saved-v1.txt").read_text()
        (self.data / "saved").write_text(text.replace("wraps yes", "wraps no"))
        terminal = self.snakemux()
        for words, key in [("Continue", "c"), ("Score 7", "p"), ("Enter again", "q"),
                           ("Try again", "!")]:
            terminal.wait_for(words)
            terminal.press(key)
        self.assertEqual(terminal.wait_exit(), 1)
        terminal.wait_for("scores is damaged")
        (self.data / "scores").unlink()
        self.assertRegex(self.box.run(PROGRAM, "scores").stdout, r"wild, Café.*\n.*\n +1 +[78] ")

    def test_a_failed_save_is_shown_over_the_game_and_can_be_tried_again(self):
        (self.data / "games").write_text("")
        terminal = self.score_and_pause("wrap")
        rest = head(terminal.wait_quiet(0.15))
        for words, key in [("Not a directory", ESCAPE), ("New game", "n"), ("Go on without", "b"),
                           ("Score 1", "q"), ("Quit without saving", "q")]:
            terminal.wait(lambda s: words in s.text and (key != "q" or "Go on" not in s.text))
            terminal.press(key)
        terminal.wait(lambda s: "Try again" not in s.text and head(s) == rest)
        terminal.press(CONTROL_C)
        terminal.wait_for("Try again")
        (self.data / "games").unlink()
        terminal.press("t")
        terminal.wait_for("Saved, score 1")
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
            terminal.wait_for("Try again", 10)
            terminal.press(CONTROL_C)
            terminal.wait_for("not saved: cannot write", 10)
            self.assert_clean_exit(terminal, 1)

    def test_a_save_that_fails_is_told_and_made_as_soon_as_it_can_be(self):
        (self.data / "games").write_text("")
        terminal = self.score_and_pause("wrap")
        terminal.wait_for("cannot ")
        (self.data / "games").unlink()
        terminal.wait(lambda s: "cannot " not in s.text)
        terminal.kill()
        self.snakemux().wait_for("Continue wrap, score 1")

    def test_a_daily_that_cannot_be_stored_says_so_while_the_snake_moves(self):
        (self.data / "daily.new").mkdir()
        terminal = self.snakemux("daily", size=(200, 50))
        terminal.wait_for("Score 0")
        terminal.press(RIGHT)
        self.assertNotIn("Game over", terminal.wait_for("cannot write").text)
        terminal.process.send_signal(signal.SIGHUP)
        self.assertEqual(terminal.wait_exit(), 1)
