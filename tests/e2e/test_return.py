"""The rival, the daily challenge and replays."""
import re
import shutil

from case import EYES, HEAD_2, STILL, Case, Player, eyes, has_board, head
from sandbox import CHECKOUT, PROGRAM
from terminal import ENTER, UP


class Rival(Case):
    def test_the_menu_offers_one_and_then_all_keys_are_the_players(self):
        terminal = self.snakemux("--tick", STILL)
        for words, key in ("Versus", "v"), ("hard", "4"):
            terminal.wait_for(words)
            terminal.press(key)
        terminal.wait(lambda s: eyes(s) and "rival hard" in s.text)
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
        line = rf"(?m)^snakemux daily {date}: \d, 1 day running\Z"
        terminal.wait(lambda s: re.search(line, s.text.strip()))

    def test_a_past_day_is_outside_the_streak_and_a_future_one_is_refused(self):
        terminal = self.snakemux("daily", "2024-02-29")
        screen = terminal.wait_for("wrap  bronze 20  silver 40  gold 70")
        self.assertIn("arrows start", screen.lines[-1])
        self.move_and_quit(terminal)
        self.assert_clean_exit(terminal)
        self.assertRegex(terminal.screen().text.strip(), r"(?m)^snakemux daily 2024-02-29: \d\Z")
        for date in "2999-01-01", "2023-02-29", "yesterday":
            self.assert_refused(self.snakemux("daily", date), date, "such as")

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

    def test_a_printed_replay_is_raced_from_a_pipe(self):
        terminal = self.snakemux("play", "--mode", "walls", "--tick", 20)
        terminal.wait(has_board)
        start = terminal.wait_quiet()
        terminal.press(UP)
        terminal.wait_for("GAME OVER")
        race = self.box.start("sh", "-c", '"$0" replay --print | "$0" race -', PROGRAM)
        race.wait(lambda s: "To beat" in s.text and s.backgrounds[:-1] == start.backgrounds[:-1])
        race.press(UP)
        race.wait_for("A tie with the ghost")
        match = CHECKOUT / "tests/fixtures/replay-v1-versus.txt"
        self.assertEqual(self.box.run(PROGRAM, "replay", match, "--print").stdout,
                         match.read_text())
        self.assertIn("no ghost to race", self.snakemux("race", match).wait_for("snakemux:").text)

    def test_a_replay_that_is_missing_or_does_not_match_is_refused(self):
        self.assert_refused(self.snakemux("replay"), "no replay yet")
        self.assert_refused(self.snakemux("replay", "nowhere"), "nowhere", "No such file")
        bad = shutil.copy(CHECKOUT / "tests/fixtures/replay-v1-versus.txt", self.home / "bad")
        bad.write_text(re.sub(r"random \d", "random ", bad.read_text()))
        self.assert_refused(self.snakemux("replay", "bad"), "does not match the rules")
        bad.write_text("x" * (5 << 20))
        self.assert_refused(self.snakemux("replay", "bad"), "larger than 4096 KiB")
