"""The x-ray's two views, and its account of the last move."""
import re

from case import APPLE, EYES, FIELD, STILL, Case, eyes, head
from sandbox import PROGRAM
from terminal import DOWN, ESCAPE, RIGHT, UP

BLACK, GREEN, YELLOW = 0, 2, 3
ENTRY = re.compile(r"(\d+):(colour\d+)(M?)")


def entries(screen, background):
    """The stripped rows' (session, index, name, flag) on that colour."""
    return [(line[1:4], *found.groups()) for line, colours in zip(screen.lines, screen.backgrounds)
            if line.startswith("[r") for found in ENTRY.finditer(line)
            if colours[found.start()] == background]


def listed(screen):
    return re.findall(r"rename-window -t (r\d+):(\d+) (colour\d+)", screen.text)


def marked(screen):
    return re.findall(r"select-pane -m -t (r\d+):(\d+)", screen.text)


class XRay(Case):
    def pixel_renames(self):
        return [line for line in self.trace() if "rename-window -t r" in line]

    def step(self, terminal, keys=""):
        """One move by hand."""
        before = marked(terminal.screen())
        if keys:
            terminal.press(keys)
            terminal.wait_quiet(0.15)
        terminal.press(".")
        terminal.wait(lambda s: marked(s) not in ([], before))
        return terminal.wait_quiet(0.15)

    def pause_in_the_x_ray(self, *arguments, size=(80, 24)):
        terminal = self.snakemux("play", "--seed", 1, "--tick", STILL, *arguments, size=size)
        terminal.wait_for("Score")
        terminal.press("x" + RIGHT + "p")
        terminal.wait_for("Paused")
        terminal.wait_quiet(0.15)
        return terminal

    def test_three_presses_come_back_to_the_picture_and_rename_nothing(self):
        terminal = self.play("--tick", STILL, "--seed", 1, "--trace", "trace")
        plain, sent = terminal.wait_quiet(), self.pixel_renames()
        terminal.press("x")
        screen = terminal.wait(lambda s: "(920 pixels)" in s.text and all(
            re.match(rf"r{y:02}\. \. \. \. 5 \. \. \. \.10 ", s.lines[y]) for y in (0, 19)))
        self.assertEqual((head(screen), eyes(screen), screen.pixels(APPLE)),
                         (head(plain), EYES["right"], plain.pixels(APPLE)))
        terminal.press("x")
        screen = terminal.wait(lambda s: all(s.lines[y].startswith(f"[r{y:02}] ")
                                             for y in range(20)))
        x, y = head(plain)
        self.assertRegex(screen.lines[y], rf"\b{x}:colour7\dM")
        self.assertEqual(set(screen.backgrounds[0]), {GREEN})
        terminal.press("x")
        terminal.wait(lambda s: (s.text, s.backgrounds) == (plain.text, plain.backgrounds))
        self.assertEqual(self.pixel_renames(), sent)

    def test_a_move_is_three_renames_and_a_mark_at_every_zoom(self):
        for board, size in (("70x40", (120, 24)), ("30x16", (80, 24)), ("30x16", (200, 50)),
                            ("20x9", (200, 50))):
            with self.subTest(board=board, size=size):
                terminal = self.pause_in_the_x_ray("--size", board, size=size)
                screen = self.step(terminal)
                self.assertIn("3 renames and a mark", screen.text)
                self.assertRegex(screen.text, r"r01 .*(\b10|20)")
                terminal.press("x")
                terminal.wait_for("[r01]")
                for keys in "", UP, "":
                    self.step(terminal, keys)
                    screen = terminal.wait(lambda s: sorted(listed(s)) == sorted(
                        entry[:3] for entry in entries(s, YELLOW)))
                    lit = entries(screen, YELLOW)
                    self.assertEqual(len(lit), 3, screen.text)
                    self.assertEqual([entry[:2] for entry in lit if entry[3]], marked(screen))
                    self.assertTrue(entries(screen, BLACK))
                terminal.press("q")
                self.assert_clean_exit(terminal)

    def test_the_commands_never_cover_the_head(self):
        terminal = self.pause_in_the_x_ray("--size", "fill")
        terminal.press("." + DOWN + "." * 10)
        terminal.wait(lambda s: marked(s) and marked(s)[0][0] == "r21")
        for row in "r22", "r00":
            screen = self.step(terminal)
            self.assertEqual((screen.lines[head(screen)[1]][:3], len(listed(screen))), (row, 3))

    def test_a_session_s_name_covers_no_more_than_it_must(self):
        terminal = self.pause_in_the_x_ray("--size", "12x6", size=(100, 30))
        line = next(y for y, text in enumerate(terminal.screen().lines) if text.startswith("r01"))
        self.assertIn(terminal.screen().backgrounds[line][4], (FIELD, FIELD + 1))

    def test_the_menu_opens_over_it(self):
        terminal = self.pause_in_the_x_ray("--size", "fill")
        terminal.press(ESCAPE)
        terminal.wait_for("Quit")
        terminal.press(ESCAPE)
        terminal.wait(lambda s: "Quit" not in s.text and len(s.pixels(FIELD)) > 600)

    def test_a_moving_picture_is_stripped_too(self):
        terminal = self.snakemux("demo", "life")
        terminal.wait_for("life")
        terminal.press("xx")
        first = terminal.wait(lambda s: all(re.match(rf"\[r{y:02}\] +\d+:\S", s.lines[y])
                                            for y in range(20)))
        terminal.wait(lambda s: s.lines[:20] != first.lines[:20])

    def test_it_counts_the_windows_that_tmux_lists(self):
        (self.home / "dot").write_text("P2 1 1 9 5\n")
        for arguments in ["play"], ["play", "--stack", 3], ["show", "dot"]:
            terminal = self.snakemux(*arguments)
            terminal.wait_for("q quit")
            terminal.press("x")
            count = re.search(r"(\d+) windows", terminal.wait_for(" windows (").text)[1]
            listed = self.box.run(PROGRAM, "tmux", "list-windows", "-a").stdout
            self.assertEqual(int(count), listed.count("\n"))
            terminal.press("q")
            self.assert_clean_exit(terminal)

    def test_with_no_commands_to_list_the_picture_keeps_every_row(self):
        terminal = self.snakemux("run", "sh", "-c", "exec cat >/dev/null")
        terminal.wait_for("Nothing shown")
        terminal.press("\030")
        terminal.wait(lambda s: " 0 renames" in s.lines[-1] and s.lines[-2].startswith("r22"))

    def test_the_manual_s_proof_lists_the_snake_and_nothing_else(self):
        terminal = self.play("--tick", STILL)
        _, y = head(terminal.wait_quiet())
        listed = self.box.run(PROGRAM, "tmux", "list-windows", "-a", "-f", "#{m:colour7*,#W}",
                              "-F", "#S:#I #W").stdout
        places, colours = zip(*(line.split()[:2] for line in listed.splitlines()))
        self.assertEqual(colours, ("colour77", "colour71", "colour71"))
        self.assertEqual({place.split(":")[0] for place in places}, {f"r{y:02}"})

    def test_tmux_s_own_format_shows_the_names_and_x_undoes_that(self):
        terminal = self.play("--tick", STILL)
        plain = terminal.wait_quiet()
        self.box.run(PROGRAM, "tmux", "set", "-gu", "status-format")
        terminal.wait(lambda s: all(re.match(rf"\[r{y:02}\] .*colour", s.lines[y])
                                    for y in range(23)))
        terminal.press("x")
        terminal.wait(lambda s: s.lines[0].startswith("r00") and head(s) == head(plain))
        terminal.press("xx")
        terminal.wait(lambda s: s.backgrounds == plain.backgrounds)

    def test_a_full_stop_steps_a_paused_clip_by_one_frame(self):
        self.box.env["COLORTERM"] = "truecolor"
        (self.home / "clip").write_text("".join(f"P2 1 1 255 {5 * i}\n" for i in range(50)))
        terminal = self.snakemux("show", "clip", "--loop", "--fps", 5)
        terminal.wait_for("clip")
        terminal.press(" ")
        terminal.wait_for("Paused")
        first = terminal.wait_quiet(0.6).colour(20, 11) & 255
        for step in range(1, 4):
            terminal.press(".")
            terminal.wait(lambda s: s.colour(20, 11) & 255 == (first + 5 * step) % 250)
        self.assertEqual(terminal.wait_quiet(0.6).colour(20, 11) & 255, (first + 15) % 250)

    def test_a_full_stop_steps_a_paused_demo(self):
        terminal = self.snakemux("demo", "life", size=(40, 12))
        terminal.wait_for("life")
        terminal.press(" ")
        terminal.wait_for("Paused")
        before = terminal.wait_quiet()
        terminal.press(".")
        terminal.wait(lambda s: s.backgrounds != before.backgrounds)
        self.assertIn("Paused", terminal.wait_quiet().text)
