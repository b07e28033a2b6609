"""A picture at rest, where each cell gets the best of the block elements."""
import random

from case import Case
from sandbox import PROGRAM
from terminal import ESCAPE, RIGHT, FarTerminal
from test_dots import noise, ppm

COLUMNS, ROWS = 60, 20
SIZE = COLUMNS, ROWS + 1
QUADRANTS = {"▘": [(0, 0)], "▝": [(1, 0)], "▖": [(0, 1)], "▗": [(1, 1)], "▚": [(0, 0), (1, 1)]}
BLOCKS = "▁▂▃▄▅▆▇▉▊▋▌▍▎▏" + "".join(QUADRANTS)


def is_inked(block, x, y):
    """By Unicode's order of the eighths, for a cell of 8x8 points."""
    if block in QUADRANTS:
        return (x // 4, y // 4) in QUADRANTS[block]
    return y >= ord("█") - ord(block) if block < "█" else x <= ord("▏") - ord(block)


class Mosaic:
    """A picture of random block elements, at 8x16 pixels a cell."""

    def __init__(self, seed):
        dice = random.Random(seed)
        self.lines = ["".join(dice.choices(BLOCKS, k=COLUMNS)) for _ in range(ROWS)]
        self.papers, self.inks = ([noise(COLUMNS, dice.random()) for _ in range(ROWS)]
                                  for _ in range(2))
        self.file = ppm(8 * COLUMNS, [self.point(x, y // 2)
                                      for y in range(16 * ROWS) for x in range(8 * COLUMNS)])

    def point(self, x, y):
        inked = is_inked(self.lines[y // 8][x // 8], x % 8, y % 8)
        return (self.inks if inked else self.papers)[y // 8][x // 8]

    def rows_on(self, screen):
        return [y for y in range(ROWS)
                if (screen.lines[y], screen.backgrounds[y]) == (self.lines[y], self.papers[y])]

    def is_on(self, screen):
        return len(self.rows_on(screen)) == ROWS


class Stills(Case):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.first, cls.second = Mosaic(1), Mosaic(2)

    def setUp(self):
        super().setUp()
        self.box.env["COLORTERM"] = "truecolor"
        (self.home / "first").write_bytes(self.first.file)
        (self.home / "second").write_bytes(self.second.file)
        (self.home / "clip").write_bytes(self.first.file + self.second.file)

    def test_each_file_comes_in_dots_and_then_in_block_elements(self):
        terminal = self.snakemux("show", "first", "second", "--trace", "trace", size=SIZE)
        for mosaic in self.first, self.second, self.first:
            terminal.wait(mosaic.is_on)
            terminal.press(RIGHT)
        built = "".join(line for line in self.trace() if "r00:0" in line).split("rename-window")[0]
        self.assertIn("r00:0", built)
        self.assertNotRegex(built, r"342\W+226\W+(?!204)\d")

    def test_a_menu_covers_it_and_leaves_the_rest_sharp(self):
        terminal = self.snakemux("show", "first", size=SIZE)
        terminal.wait(self.first.is_on)
        terminal.press(ESCAPE)
        terminal.wait(lambda s: "Resume" in s.text and all(
            line[:8] == whole[:8] for line, whole in zip(s.lines, self.first.lines)))
        terminal.press(ESCAPE)
        terminal.wait(self.first.is_on)

    def test_a_paused_clip_is_sharp_and_a_playing_one_is_in_dots(self):
        terminal = self.snakemux("show", "clip", "--loop", "--fps", 23, size=SIZE)
        terminal.wait_for("clip")
        terminal.press(" ")
        terminal.wait_for("Paused")
        terminal.wait(lambda s: self.first.is_on(s) or self.second.is_on(s))
        terminal.press(" ")
        terminal.wait(lambda s: set("".join(s.lines[:ROWS])) <= set("▄ "))

    def test_a_slow_link_gets_it_in_parts(self):
        terminal = FarTerminal([str(PROGRAM), "show", "first"], *SIZE, rate=16_000, cwd=self.home,
                               env=self.box.env)
        self.box.terminals.append(terminal)
        terminal.wait(self.first.is_on, 60)
        self.assertLess(terminal.worst_wait_s, 2)  # The whole of it takes three.

    def test_the_terminal_attaches_once_the_first_picture_has_climbed_the_nest(self):
        """Before that, it would get each redraw of the nest's new clients too."""
        self.snakemux("show", "first", "--trace", "trace", size=SIZE).wait(self.first.is_on)
        before, attached, after = "\n".join(self.trace()).partition("screen: list-clients")
        self.assertTrue(attached)
        self.assertIn("C-u 2", before)
        self.assertNotIn("capture-pane", after.partition("rename-window")[0])

    def test_an_export_is_sharp(self):
        result = self.box.run(PROGRAM, "show", "first", "second", "--export", "out.conf",
                              "--terminal", "%dx%d" % SIZE)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        terminal = self.box.start("tmux", "-L", "clip", "-f", "out.conf", size=SIZE)
        terminal.wait(self.first.is_on)
        terminal.wait(self.second.is_on)
        terminal.press("q")
        terminal.wait_exit()

    def test_pure_has_no_block_elements(self):
        terminal = self.snakemux("show", "first", "--pure", size=SIZE)
        terminal.wait(lambda s: len(set(s.backgrounds[ROWS - 1])) > COLUMNS // 4)
        terminal.wait_quiet(1)
        self.assertEqual("".join(terminal.screen().lines[:ROWS]).strip(), "")
