"""The rival, the daily challenge and replays."""
import re
import shutil

from case import EYES, HEAD_2, STILL, Case, Player, eyes, has_board, head
from sandbox import CHECKOUT
from terminal import ENTER, UP


class Rival(Case):
    def test_the_menu_offers_one_and_then_all_keys_are_the_players(self):
        terminal = self.snakemux("--mode", "versus", "--tick", STILL)
        for words, key in ("Rival  none", "v"), ("hard", "4"), ("Rival  hard", "n"):
            terminal.wait_for(words)
            terminal.press(key)
        terminal.wait(lambda s: has_board(s) and "rival hard" in s.text)
        self.snakemux("join").wait_for("Watching")
        for key, way in (UP, "up"), ("s", "down"):
            terminal.press(key)
            terminal.wait(lambda s: eyes(s) == EYES[way] and eyes(s, HEAD_2) == EYES["left"])

    def test_two_rivals_play_a_round(self):
        terminal = self.snakemux(*"play --mode versus --auto --rival hard,easy --tick 2".split())
        terminal.wait_for("wins the round")


class Daily(Case):
    def move_and_quit(self, terminal):
        terminal.wait(lambda s: re.search(r"Daily \d", s.text) and head(s))
        screen = terminal.wait_quiet()  # The text line can come before the title's snake has gone.
        terminal.press(UP)
        terminal.wait(lambda s: head(s) not in (head(screen), None) or "Game over" in s.text)
        terminal.press("q")
        return re.search(r"Daily (\S+)", screen.text)[1]

    def test_quitting_prints_a_line_to_share(self):
        terminal = self.snakemux("daily")
        date = self.move_and_quit(terminal)
        self.assert_clean_exit(terminal)
        self.assertRegex(terminal.screen().text.strip(),
                         rf"(?m)^snakemux daily {date}: \d, 1 day running\Z")

    def test_in_a_pane_of_its_own_that_line_waits_to_be_read(self):
        player = Player(self, size=(100, 30))
        before = player.state()
        player.tmux("source-file", self.lay_out_install(self.home / "prefix"))
        player.terminal.wait_for("Daily challenge")
        player.terminal.press("y")
        self.move_and_quit(player.terminal)
        player.terminal.wait(lambda s: "day running" in s.text and "Press Enter" in s.text)
        for size in (90, 28), (100, 30):
            player.terminal.resize(*size)
            self.assertIn("day running", player.terminal.wait_quiet(0.6).text)
        player.terminal.press(ENTER)
        player.wait_for_state(before)


class Replays(Case):
    def test_the_last_game_and_a_copy_of_its_file_end_on_the_same_card(self):
        terminal = self.snakemux("play", "--mode", "walls", "--tick", 20)
        terminal.wait(has_board)
        terminal.press(UP)
        terminal.wait_for("r replay")
        terminal.wait_for("GAME OVER")
        end = terminal.wait_quiet()
        sent = self.home / "sent.txt"
        text = (self.home / ".local/share/snakemux/replays/last").read_text()
        sent.write_bytes(("Beat this!\n" + text).replace("\n", "\r\n> ").encode())
        for arguments in [], [sent], ["-"]:
            with open(sent) as pasted:
                self.snakemux("replay", *arguments, stdin=pasted).wait(
                    lambda s: s.lines[:-1] == end.lines[:-1] and s.backgrounds == end.backgrounds)

    def test_a_replay_that_is_missing_or_does_not_match_is_refused(self):
        self.assert_refused(self.snakemux("replay"), "no replay yet")
        self.assert_refused(self.snakemux("replay", "nowhere"), "nowhere", "No such file")
        bad = shutil.copy(CHECKOUT / "tests/fixtures/replay-v1-versus.txt", self.home / "bad")
        bad.write_text(re.sub(r"random \d", "random ", bad.read_text()))
        self.assert_refused(self.snakemux("replay", "bad"), "does not match the rules")
        bad.write_text("x" * (5 << 20))
        self.assert_refused(self.snakemux("replay", "bad"), "larger than 4096 KiB")
