"""The plain game, on the grid."""
import re

from case import (APPLE, BODY, CRASH, EYES, FIELD, HEAD, PAPER, STILL, WALL, Case, eyes, has_board,
                  head, score)
from sandbox import cpu_ms, process_file
from terminal import CONTROL_C, DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP, wait_until


class Board(Case):
    def test_a_still_snake_of_three_on_a_board_that_fills_the_terminal(self):
        terminal = self.play("--tick", 20)
        screen = terminal.wait_quiet()
        self.assertEqual((head(screen), eyes(screen)), ((10, 11), EYES["right"]))
        self.assertEqual(screen.pixels(*BODY), [(8, 11), (9, 11)])
        self.assertEqual(len(screen.pixels(APPLE)), 1)
        self.assertEqual(len(screen.pixels(FIELD)), 40 * 23 - 4)
        self.assertRegex(screen.lines[-1], "Score 0 +wrap .*p pause .*q quit")

    def test_each_pixel_is_a_window_with_no_process_named_for_its_colour(self):
        screen = self.play().wait_quiet()
        windows, marked = {}, []
        for socket in self.box.sockets("rows*"):
            listing = self.box.tmux(socket, "list-windows", "-a", "-F",
                                    "#S #I #W #{pane_marked} #{pane_pid} <#{pane_tty}>")
            for y, x, name, mark in re.findall(r"^r(\d+) (\d+) (\w+).* (\d) 0? <>$", listing, re.M):
                windows[int(x), int(y)] = name
                marked += [(int(x), int(y))] * int(mark)
        self.assertEqual(marked, [head(screen)])
        self.assertIn(windows.pop(head(screen)), [f"colour{colour}" for colour in BODY])
        self.assertEqual(windows, {(x, y): f"colour{screen.colour(x, y)}"
                                   for x in range(40) for y in range(23)
                                   if (x, y) != head(screen)})

    def test_size_centres_a_walled_board(self):
        screen = self.play("--mode", "walls", "--size", "20x7").wait_quiet()
        ring = screen.pixels(WALL)
        self.assertEqual((ring[0], ring[-1], len(ring)), ((9, 7), (30, 15), 2 * 22 + 2 * 7))
        self.assertEqual(screen.colour(0, 0), PAPER)

    def test_an_odd_width_leaves_the_pixels_in_line(self):
        screen = self.play(size=(61, 15)).wait_quiet()
        self.assertEqual([row[-2:] for row in screen.backgrounds[:-1] if row[-2] != APPLE][0],
                         [FIELD, PAPER])
        self.assertEqual(len(screen.pixels(FIELD)), 30 * 14 - 4)

    def test_one_seed_gives_the_same_first_apple(self):
        first, second = (self.play("--seed", 7).wait_quiet().pixels(APPLE) for _ in range(2))
        self.assertEqual(first, second)
        self.assertNotEqual(first, self.play("--seed", 8).wait_quiet().pixels(APPLE))


class Steering(Case):
    def test_every_set_of_keys_turns_the_eyes_before_the_move(self):
        for down, left, up in ((DOWN, LEFT, UP), "saw", "jhk", "SAW"):
            terminal = self.play("--tick", STILL)
            for key, way in ((down, "down"), (left, "left"), (up, "up")):
                terminal.press(key)
                screen = terminal.wait(lambda s: eyes(s) == EYES[way])
                self.assertEqual(head(screen), (10, 11))
            terminal.press("q")
            self.assert_clean_exit(terminal)

    def test_a_burst_makes_a_u_turn(self):
        terminal = self.play("--mode", "walls", "--tick", 10, "--seed", 1)
        y = head(terminal.screen())[1]
        terminal.press(DOWN + LEFT)
        terminal.wait(lambda s: s.pixels(CRASH) == [(0, y + 1)] and head(s) == (1, y + 1))

    def test_reversing_is_ignored(self):
        terminal = self.play("--mode", "walls", "--tick", 10, "--seed", 1)
        terminal.press(LEFT + LEFT)
        terminal.wait(lambda s: s.pixels(CRASH) == [(39, 11)] and "hit a wall" in s.text)

    def test_an_apple_adds_one_to_length_and_score_and_the_edges_wrap(self):
        terminal = self.play("--size", "22x2", "--tick", 60, "--seed", 1)
        self.score_on_two_rows(terminal, 2)
        terminal.press("p")
        terminal.wait_for("Paused")
        screen = terminal.wait_quiet()
        self.assertEqual(len(screen.pixels(HEAD, *BODY)), 3 + score(screen))

    def test_filling_the_board_wins(self):
        terminal = self.snakemux("play", "--auto", "--size", "4x4", "--tick", 2)
        self.assertEqual(score(terminal.wait_for("You win")), 13)


class Cost(Case):
    def test_a_move_sends_three_renames_and_the_mark_and_starts_no_process(self):
        terminal = self.play("--tick", 30, "--seed", 1, "--trace", "trace")
        terminal.press(DOWN)
        terminal.wait(lambda s: head(s) and head(s)[1] > 12)
        first, pids = len(self.trace()), self.box.pids()
        wait_until(lambda: len(self.trace()) > first + 150, lambda: "the trace has stopped")
        sent = [line.split(": ")[1] for line in self.trace()[first:first + 150]]
        moves = sum(command.startswith("select-pane -m") for command in sent)
        renames = sum(command.startswith("rename-window") for command in sent)
        self.assertLessEqual(renames, 3 * (moves + 1))
        self.assertLessEqual({command.split()[0] for command in sent},
                             {"rename-window", "select-pane", "set-environment", "has-session"})
        self.assertEqual(self.box.pids(), pids)

    def test_a_paused_game_sends_nothing_and_does_not_run(self):
        terminal = self.play("--tick", 30, "--trace", "trace")
        terminal.press(RIGHT + " ")
        terminal.wait_for("Paused")
        terminal.wait_quiet(1)  # From tmux 3.7a, the rows are drawn once more at rest.
        before = self.trace(), len(terminal.chunks), cpu_ms([terminal.process.pid])
        terminal.wait_quiet(1)
        self.assertEqual((self.trace(), len(terminal.chunks)), before[:2])
        self.assertLess(cpu_ms([terminal.process.pid]) - before[2], 2)

    def test_a_stalled_terminal_skips_pictures_but_no_moves(self):
        terminal = self.snakemux(*"play --auto --size 12x12 --tick 1 --trace trace".split())
        terminal.wait_for("Score")
        terminal.reading.clear()
        sizes = []

        def sending_has_stopped():
            sizes.append((self.home / "trace").stat().st_size)
            return len(sizes) > 100 and sizes[-100] == sizes[-1]
        wait_until(sending_has_stopped, lambda: "pictures are being queued")
        self.assertNotIn("You win", "".join(self.trace()))
        terminal.reading.set()
        terminal.wait_for("You win")
        moves_drawn = sum("select-pane -m" in line for line in self.trace())
        self.assertLess(moves_drawn, 1000)  # Filling this board takes over twice as many.


class Screens(Case):
    def test_game_over_outlasts_held_keys_and_enter_keeps_the_grid(self):
        terminal = self.play("--mode", "walls", "--tick", 10, "--seed", 1)
        pids = self.box.pids()
        terminal.press(UP)
        terminal.wait_for("Game over: hit a wall")
        terminal.press((UP + " pwk") * 5)
        screen = terminal.wait_quiet()
        self.assertRegex(screen.lines[-1], r"Score \d +Game over")
        self.assertEqual((screen.pixels(CRASH), eyes(screen)), ([(10, 0)], "xx"))
        terminal.press(ENTER)
        terminal.wait(lambda s: head(s) == (10, 11) and "Game over" not in s.text)
        self.assertEqual(self.box.pids(), pids)

    def test_pause_stops_the_snake_until_resumed(self):
        terminal = self.play("--tick", 30)
        for key in "p ":
            terminal.press(RIGHT + key)
            terminal.wait_for("Paused")
            rest = head(terminal.wait_quiet())
            terminal.press(key)
            terminal.wait(lambda s: "Paused" not in s.text and head(s) not in (rest, None))

    def test_the_title_has_pixel_art_and_a_menu_that_starts_a_game(self):
        terminal = self.snakemux()
        screen = terminal.wait(lambda s: "Quit" in s.text and eyes(s) == EYES["right"]
                               and len(s.pixels(*BODY)) > 80)
        self.assertIn("New game", next(line for line in screen.lines if "(" in line))
        terminal.press(ENTER)
        terminal.wait(lambda s: has_board(s) and "New game" not in s.text)

    def test_escape_opens_a_menu_that_resumes_or_closes(self):
        terminal = self.play("--tick", 30)
        terminal.press(RIGHT + ESCAPE)
        terminal.wait_for("Resume")
        terminal.press(ESCAPE)
        terminal.wait(lambda s: "p resume" in s.text and "Resume" not in s.text)
        rest = head(terminal.wait_quiet())
        terminal.press(ESCAPE)
        terminal.wait_for("Resume")
        terminal.press(ENTER)
        terminal.wait(lambda s: "Paused" not in s.text and head(s) not in (rest, None))

    def test_q_and_control_c_quit_from_anywhere(self):
        places = [((), "", "New game"), (("play",), "p", "Paused"), (("play",), ESCAPE, "Resume"),
                  (("play", "--mode", "walls", "--tick", 5), UP, "Game over")]
        for key in "q", CONTROL_C:
            for arguments, keys, words in places:
                terminal = self.snakemux(*arguments, size=(60, 16))
                terminal.wait_for("q quit")
                terminal.press(keys)
                terminal.wait_for(words)
                terminal.press(key)
                self.assert_clean_exit(terminal)
                self.assertEqual(terminal.screen().text.strip(), "")

    def test_the_menus_fit_the_smallest_terminal(self):
        terminal = self.snakemux(size=(20, 8))
        for words, key in (("> New game", UP), ("> Quit", "o"), ("Mode", UP), ("> Back", "t"),
                           ("nokia", ESCAPE)):
            terminal.wait_for(words)
            terminal.press(key)

    def test_the_game_links_only_libc(self):
        terminal = self.play()
        libraries = set(re.findall(rb"/lib([a-z_+]+)[^/]*\.so", process_file(terminal.process.pid,
                                                                             "maps")))
        if b"asan" in libraries:
            libraries -= {b"asan", b"ubsan", b"stdc++", b"gcc_s", b"m"}
        self.assertEqual(libraries, {b"c"})
