"""Two snakes, and guests on other terminals."""
import signal

from case import (BODY_2, CRASH, EYES, HEAD_2, PAPER, STILL, WALL, Case, eyes, has_board, head)
from terminal import CONTROL_C, DOWN, ENTER, ESCAPE, RIGHT, UP


def gazes(first, second):
    return lambda s: (eyes(s), eyes(s, HEAD_2)) == (EYES[first], EYES[second])


def has_both(screen):
    return gazes("right", "left")(screen)


class Versus(Case):
    def match(self, *arguments):
        terminal = self.snakemux("play", "--size", "fill", "--mode", "versus", *arguments)
        terminal.wait(lambda s: has_both(s) and "Rounds" in s.text)
        return terminal


class OneKeyboard(Versus):
    def test_wasd_and_the_arrows_steer_a_snake_each(self):
        terminal = self.match("--tick", STILL)
        self.assertEqual(len(terminal.wait(gazes("right", "left")).pixels(*BODY_2)), 2)
        terminal.press("s")
        terminal.wait(gazes("down", "left"))
        terminal.press(UP)
        terminal.wait(gazes("down", "up"))

    def test_a_draw_and_then_three_rounds_win_the_match(self):
        terminal = self.match("--tick", 5, "--seed", 1)
        terminal.press(ENTER)
        terminal.wait(lambda s: "Rounds 0:0  Draw" in s.text and len(s.pixels(CRASH)) == 2)
        for won in 1, 2, 3:
            terminal.wait_for(f"Round {won + 1} starts in")
            terminal.press("w")
            prize = "match" if won == 3 else "round"
            terminal.wait_for(f"Rounds 0:{won}  Player 2 wins the {prize}")

    def test_a_slip_onto_q_or_x_pauses_and_ctrl_c_quits(self):
        terminal = self.match("--tick", STILL)
        for key in "qxQX":
            terminal.press("d")
            terminal.wait_for("Round 1 starts in")
            terminal.press(key + key)
            terminal.wait(lambda s: "Paused" in s.text and has_both(s))
        terminal.press(CONTROL_C)
        self.assert_clean_exit(terminal)

    def test_a_plain_xterm_has_256_colours_from_the_start(self):
        self.box.env["TERM"] = "xterm"
        self.assertEqual(len(self.match().wait_quiet(0.1).pixels(*BODY_2)), 2)


class Guests(Versus):
    def join(self, words, **options):
        guest = self.snakemux("join", **options)
        guest.wait_for(words)
        return guest

    def assert_same_board(self, host, *guests):
        board = host.wait_quiet(0.2)
        for guest in guests:
            guest.wait(lambda s: [row[:80] for row in s.backgrounds[:23]] == board.backgrounds[:23]
                       and [line[:80] for line in s.lines[:23]] == board.lines[:23])

    def test_each_keyboard_steers_only_its_own_snake(self):
        host = self.match("--tick", STILL)
        sockets = self.box.sockets()
        partner = self.join("You are P2")
        watcher = self.join("Watching")
        self.assertEqual(self.box.sockets(), sockets)
        watcher.press(UP + "wpx" + ENTER + ESCAPE)
        partner.press("s")
        host.wait(gazes("right", "down"))
        host.press(UP)
        host.wait(lambda s: gazes("up", "down")(s) and "starts in" not in s.text)
        self.assertNotIn("Paused", host.screen().text)
        self.assert_same_board(host, partner, watcher)

    def test_the_picture_follows_the_partners_size(self):
        host = self.match()
        partner = self.join("You are P2", size=(70, 16))
        for size in (70, 16), (76, 20):
            partner.resize(*size)
            corner = (size[0] // 2 - 1, size[1] - 2)
            for terminal in host, partner:
                terminal.wait(lambda s: s.pixels(WALL)[-1:] == [corner] and has_both(s))
        partner.press("q")
        host.wait(lambda s: s.pixels(WALL)[-1:] == [(39, 22)])

    def test_a_watcher_can_only_leave(self):
        host = self.play("--tick", STILL)
        for key in "q", CONTROL_C:
            watcher = self.join("Watching")
            watcher.press(DOWN + "p\002c" + key)
            self.assertEqual(watcher.wait_exit(), 0)
        screen = host.wait_quiet()
        self.assertEqual(eyes(screen), EYES["right"])
        self.assertIn("arrows start", screen.text)

    def test_no_guest_can_answer_the_hosts_menu(self):
        host = self.match("--tick", STILL)
        partner = self.join("You are P2")
        watcher = self.join("Watching")
        host.press(ESCAPE)
        host.wait_for("Resume")
        latecomer = self.join("Watching")
        for guest in partner, watcher, latecomer:
            guest.press(ENTER + "n")
        watcher.press(ESCAPE)
        self.assertIn("Resume", host.wait_quiet().text)
        latecomer.press("q")
        self.assertEqual(latecomer.wait_exit(), 0)
        self.assertIn("Resume", host.wait_quiet().text)
        host.press(ENTER)
        host.wait(lambda s: "Resume" not in s.text)
        host.wait_quiet(0.1)
        partner.press(DOWN)
        host.wait(gazes("right", "down"))

    def start_round(self, host, partner):
        host.wait_for("Enter ready")
        partner.press(ENTER)
        host.press(ENTER)
        host.wait_for("Round 1 starts in")

    def test_a_dropout_pauses_the_match_and_can_join_again(self):
        host = self.match("--tick", STILL)
        partner = self.join("You are P2")
        watcher = self.join("Watching")
        for _ in range(2):
            self.start_round(host, partner)
            partner.hang_up()
            host.wait_for("Paused")
            self.assertIn("Watching", watcher.wait_for("Paused").text)
            partner = self.join("You are P2")

    def test_the_queue_is_shown_to_all_and_moves_up_when_a_player_leaves_or_is_unseated(self):
        host = self.match("--tick", STILL)
        first = self.join("You are P2")
        second, third = self.join("1st in line"), self.join("2nd in line")
        host.wait_for("Next: Guest 2 +1")
        self.start_round(host, first)
        first.wait(lambda s: "You are P2" in s.text and "Next: Guest 2 +1" in s.text)
        first.press("q")
        second.wait_for("You are P2")
        third.wait_for("1st in line")
        for words, key in [("Enter ready", ESCAPE), ("People", "e"),
                           ("Free the seat of Guest 2", "1"), ("Let Guest 2", ESCAPE)]:
            host.wait_for(words)
            host.press(key)
        third.wait_for("You are P2")
        second.wait_for("Watching")

    def test_the_help_gives_the_second_snake_to_no_spectator(self):
        host = self.match("--tick", STILL)
        partner = self.join("You are P2")
        watcher = self.join("Watching")
        for key, words in ("?", "Help"), (ESCAPE, "Rounds"):
            host.press(key)
            host.wait_for(words)
        self.assertIn("You are P2", partner.wait_quiet().text)
        self.assertIn("Watching", watcher.screen().text)

    def test_a_watcher_takes_the_second_snake_when_versus_begins(self):
        host = self.snakemux("--mode", "versus")
        host.wait_for("New game")
        guest = self.join("Watching")
        host.press(ENTER)
        guest.wait_for("You are P2")

    def test_a_watcher_of_another_size_never_disturbs_the_host(self):
        host = self.play("--tick", STILL)
        before = host.wait_quiet()
        large = self.join("Watching", size=(121, 40))
        small = self.join("Needs 80x24", size=(60, 15))
        small.press(DOWN)
        self.assertEqual(host.wait_quiet().backgrounds, before.backgrounds)
        small.resize(80, 24)
        small.wait_for("Watching")
        self.assert_same_board(host, large, small)
        if self.box.run("tmux", "-V").stdout >= "tmux 3.3":  # 3.2 cannot hide its dots
            margin = large.screen()
            self.assertEqual(margin.backgrounds[25:39], [[PAPER] * 121] * 14)
            self.assertEqual(margin.lines[25:39], [" " * 121] * 14)

    def test_a_guest_that_stops_reading_never_holds_up_the_host(self):
        host = self.snakemux("demo", "plasma")
        host.wait_for("plasma")
        self.join("Watching").reading.clear()
        first = len(host.chunks)
        host.wait(lambda _: len(host.output(first)) > 300_000)
        host.press("q")
        self.assertEqual(host.wait_exit(), 0)

    def test_guests_return_to_their_shells_when_the_host_ends(self):
        for end in (lambda: host.press("q"), lambda: host.process.send_signal(signal.SIGKILL)):
            host = self.play()
            guest = self.join("Watching")
            end()
            guest.wait_for("the host has ended the game")
            self.assertEqual(guest.wait_exit(), 0)
            self.assert_nothing_left()

    def test_with_several_games_it_takes_a_choice(self):
        self.play("--mode", "walls")
        host = self.play("--mode", "wild", "--tick", 40)
        guest = self.snakemux("join")
        lines = guest.wait_for("Join which game?").lines
        self.assertEqual(sum("Score 0" in line for line in lines), 2)
        guest.press(next(line.split()[0] for line in lines if "wild" in line) + ENTER)
        start = head(guest.wait(lambda s: has_board(s) and "wild" in s.text))
        host.press(RIGHT)
        guest.wait(lambda s: head(s) not in (start, None))
