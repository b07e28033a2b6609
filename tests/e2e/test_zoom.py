"""The board at each zoom."""
import re

from case import APPLE, BODY, HEAD, PAPER, STILL, WALL, Case, Player, head
from sandbox import PROGRAM
from terminal import DOWN, ENTER, RIGHT, UP, wait_until

TERMINALS = {1: (80, 24), 2: (140, 40), 3: (200, 58), 4: (260, 76), 5: (330, 95)}


def box(screen, colour):
    """The left, top, width and height of the terminal's cells of that colour."""
    cells = [(x, y) for y, row in enumerate(screen.backgrounds[:-1])
             for x, found in enumerate(row) if found == colour]
    if not cells:
        return None
    xs, ys = zip(*cells)
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


class Zoom(Case):
    def windows(self):
        """Those with no process. The servers of an earlier zoom may be leaving."""
        listings = [self.box.run("tmux", "-S", socket, "list-windows", "-aF", "#S #{pane_pid}")
                    for socket in self.box.sockets("rows*")]
        return sum(len(re.findall(r"^r\d+ 0?$", listing.stdout, re.M)) for listing in listings)

    def test_one_game_goes_on_at_every_zoom_with_a_window_for_each_pixel(self):
        terminal = self.snakemux("play", "--mode", "walls", "--seed", 1, "--tick", STILL)
        terminal.wait_for("Score")
        terminal.press(RIGHT + "p")
        for moves, (zoom, (columns, rows)) in enumerate(TERMINALS.items()):
            terminal.resize(columns, rows)
            left, top = (columns - 64 * zoom) // 2, (rows - 18 * zoom) // 2
            for x in 8 + moves, 9 + moves:
                terminal.wait(lambda s: box(s, WALL) == (left, top, 64 * zoom, 18 * zoom) and box(
                    s, HEAD) == (left + 2 * zoom * x, top + 9 * zoom, 2 * zoom, zoom))
                terminal.press("." * (x == 8 + moves))
            self.assertEqual(box(terminal.wait_quiet(0.1), APPLE)[2:], (2 * zoom, zoom))
            wait_until(lambda: self.windows() == 32 * 18, lambda: f"{self.windows()} windows")

    def test_at_half_size_a_cell_is_two_pixels_and_the_game_ends_on_its_card(self):
        terminal = self.snakemux("play", "--mode", "walls", "--tick", 20, size=(50, 14))
        screen = terminal.wait(lambda s: box(s, WALL) == (9, 2, 32, 9) and "Score" in s.text)
        self.assertEqual(screen.lines[5], " " * 9 + "▄" * 32 + " " * 9)
        self.assertEqual(self.windows(), 32 * 18)
        terminal.press(UP + RIGHT)
        terminal.wait(lambda s: box(s, HEAD) == (39, 6, 1, 1) and "hit a wall" in s.text)
        terminal.wait(lambda s: re.search(r"GAME.OVER(?s:.*)Length.*[3-9](?s:.*)Best", s.text))

    def test_colours_that_travel_swapped_to_save_bytes_arrive_as_themselves(self):
        colours = [9, 10, 11, 12, 233, 234, 235, 236]
        lines = "".join(f"pixel {x} 0 colour{colour}\n" for x, colour in enumerate(colours))
        terminal = self.snakemux("run", "--", "sh", "-c", f"echo '{lines}show'; cat >/dev/null")
        terminal.wait(lambda s: [s.colour(x, 0) for x in range(8)] == colours)

    def test_the_margin_above_the_title_has_its_colour(self):
        terminal = self.snakemux(size=(120, 40))
        terminal.wait(lambda s: "Quit" in s.text
                      and set(s.backgrounds[0]) == set(s.backgrounds[-2]) == {234})

    def test_the_first_picture_is_centred_in_every_row(self):
        terminal = self.snakemux("play", "--mode", "walls", size=(120, 24))
        screen = terminal.wait(lambda s: sum(WALL in row for row in s.backgrounds) == 18)
        self.assertEqual({row.index(WALL) for row in screen.backgrounds if WALL in row}, {28})

    def test_a_split_pauses_and_the_game_goes_on_beside_it(self):
        player = Player(self, size=(140, 40))
        player.tmux("new-window", PROGRAM, "play", "--tick", 60)
        terminal = player.terminal
        terminal.wait(lambda s: box(s, HEAD) and box(s, HEAD)[2:] == (4, 2))
        terminal.press("\033[1;2B")  # Shift and Down
        terminal.wait_for("arrows steer")
        player.tmux("split-window", "-dh", "cat", "-")
        terminal.wait(lambda s: "Paused" in s.text and box(s, HEAD) and box(s, HEAD)[2:] == (2, 1))
        terminal.press("\033[1;5C")  # Ctrl and Right
        rest = box(terminal.wait(lambda s: "Ready in" in s.text and box(s, HEAD)), HEAD)
        terminal.wait(lambda s: box(s, HEAD) and box(s, HEAD)[0] != rest[0])

    def test_a_move_is_three_renames_at_any_zoom(self):
        terminal = self.snakemux("play", "--tick", STILL, "--seed", 1, "--trace", "trace",
                                 size=TERMINALS[2])
        terminal.wait_for("Score")
        terminal.press(RIGHT + "p.")
        for keys in "", DOWN, "", RIGHT, "":
            terminal.press(keys)
            terminal.wait_quiet(0.2)
            sent = len(self.trace())
            terminal.press(".")
            terminal.wait_quiet(0.2)
            self.assertEqual(sum("rename-window -t r" in line for line in self.trace()[sent:]), 3)

    def test_the_help_of_a_puzzle_draws_its_pieces_large_and_fits(self):
        terminal = self.snakemux("puzzle", 21)
        terminal.wait_for("Moves")
        terminal.press("?")
        screen = terminal.wait(lambda s: all(
            words in s.text for words in ("Exit:", "Pair:", "Crate:", "Plate:", "Water:", "saved")))
        self.assertRegex(screen.text, r"╭▗▖╮ +╋╋╋╋ +Plate:")
        self.assertEqual(screen.text.count("room behind it"), 1)

    def test_the_help_of_a_puzzle_scrolls_in_a_low_terminal(self):
        terminal = self.snakemux("puzzle", 24, size=(60, 20))
        terminal.wait_for("Moves")
        terminal.press("?")
        terminal.wait(lambda s: "╭▗▖╮" in s.text and "Down more" in s.text)
        terminal.press(DOWN * 9)
        terminal.wait(lambda s: "saved" in s.text and re.search(r"╭▗▖╮ +╋╋╋╋ +Plate:", s.text))

    def test_the_help_of_the_arena_has_its_points(self):
        terminal = self.snakemux("play", "--mode", "arena")
        terminal.wait_for("help")
        terminal.press("?")
        terminal.wait_for("Kill: 5 points, or 10 for the leader")
        terminal.wait_for("last 30 seconds")

    def test_a_level_of_76_columns_fits_80(self):
        rows = ["#" * 78] + ["#" + " " * 76 + "#"] * 9 + ["#  @" + " " * 73 + "#", "#" * 78]
        (self.home / "wide.nsnake").write_text("\n".join(["start", *rows, "end"]))
        self.snakemux("play", "--mode", "walls", "--level", "wide.nsnake").wait(
            lambda s: box(s, WALL) and box(s, WALL)[2] == 78)

    def test_the_maze_under_the_cursor_is_shown(self):
        terminal = self.snakemux("--mode", "walls", size=(120, 30))
        terminal.wait_for("Settings")
        terminal.press("z")
        plain = len(terminal.wait(lambda s: "> none" in s.text and s.colour(0, 28) == PAPER
                                  and len(s.pixels(WALL)) == 96).pixels(WALL))
        terminal.press(DOWN)
        terminal.wait(lambda s: "> diamond" in s.text and "Diamond  38x20  No score" in s.text
                      and len(s.pixels(WALL)) > plain + 40 and head(s))
        terminal.press(ENTER)
        terminal.wait(lambda s: "Maze   diamond" in s.text and s.pixels(*BODY))
