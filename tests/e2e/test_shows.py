"""Pictures, video and demos."""
import os
import re
import subprocess

from case import Case, score
from sandbox import PROGRAM, memory_mb
from terminal import DOWN, ENTER, rgb

RED, GREEN, BLUE, BLACK = 196, 46, 21, 16


def flat(red, green, blue):
    return b"P6\n40 23\n255\n" + bytes((red, green, blue)) * (40 * 23)


def shows(colour):
    return lambda screen: len(screen.pixels(colour)) == 40 * 23


class Pictures(Case):
    def ffmpeg(self, *arguments):
        subprocess.run(["ffmpeg", "-loglevel", "error", *arguments], cwd=self.home, check=True,
                       stdin=subprocess.DEVNULL)

    def test_a_picture_keeps_its_aspect_takes_the_nearest_colours_and_stays(self):
        (self.home / "flag.ppm").write_bytes(b"P6 #\n2 1\n65535\n\xff\xff" + bytes(8) + b"\xfa\0")
        terminal = self.snakemux("show", "flag.ppm")
        terminal.wait(lambda s: s.pixels(BLUE))
        terminal.wait_quiet()
        self.assertEqual(terminal.dots(),
                         [BLACK] * 3 * 80 + ([RED] * 40 + [BLUE] * 40) * 40 + [BLACK] * 3 * 80)
        terminal.press("q")
        self.assert_clean_exit(terminal)

    def test_fine_detail_is_averaged(self):
        (self.home / "stripes.pgm").write_bytes(b"P5 160 92 255\n" + b"\x00\xc8" * (80 * 92))
        self.box.env["COLORTERM"] = "truecolor"
        self.snakemux("show", "stripes.pgm").wait(shows(rgb(100, 100, 100)))

    def test_a_piped_stream_with_keys_from_the_terminal(self):
        reader, writer = os.pipe()
        self.addCleanup(os.close, writer)
        os.write(writer, flat(255, 0, 0))
        terminal = self.snakemux("show", "-", stdin=reader)
        os.close(reader)
        terminal.wait(shows(RED))
        terminal.press(" ")
        terminal.wait_for("Paused")
        os.write(writer, flat(0, 255, 0))
        self.assertTrue(shows(RED)(terminal.wait_quiet()))
        terminal.press(" ")
        terminal.wait(shows(GREEN))
        terminal.press("q")
        self.assert_clean_exit(terminal)

    def test_frames_are_dropped_to_keep_the_clock(self):
        flashes = (flat(255, 0, 0) + flat(0, 0, 255) + flat(0, 0, 0)) * 300
        (self.home / "clip.ppm").write_bytes(flashes + flat(0, 255, 0))
        self.snakemux("show", "clip.ppm", "--fps", 1000, "--trace", "trace").wait(shows(GREEN))
        self.assertLess(sum("rename-window -t r00:0 " in line for line in self.trace()), 450)

    def test_an_ffmpeg_clip_with_an_awkward_name_loops(self):
        (self.home / "frames").write_bytes(flat(255, 0, 0) + flat(0, 0, 255))
        self.ffmpeg("-f", "ppm_pipe", "-framerate", "3", "-i", "frames", "-c:v", "png", "clip.mov")
        name = "-http:%d $(touch x).mov"
        (self.home / "clip.mov").rename(self.home / name)
        terminal = self.snakemux("show", "--loop", "--", name)
        for colour in BLUE, RED, BLUE:
            terminal.wait(shows(colour))
        terminal.press("q")
        self.assert_clean_exit(terminal)

    def test_a_png_stays(self):
        (self.home / "green.ppm").write_bytes(flat(0, 255, 0))
        self.ffmpeg("-i", "green.ppm", "green.png")
        terminal = self.snakemux("show", "green.png")
        terminal.wait(shows(GREEN))
        self.assertTrue(shows(GREEN)(terminal.wait_quiet()))

    def test_bad_files(self):
        for content, *words in [(flat(1, 2, 3)[:-9], "truncated: an image has 2751 of its 2760"),
                                (b"", "it is empty"),
                                (b"P6 40000 10 255\n", "width", "32768"),
                                (b"plain words\n", "bad: ffmpeg says: Invalid data")]:
            with self.subTest(words):
                (self.home / "bad").write_bytes(content)
                self.assert_refused(self.snakemux("show", "bad"), "bad: ", *words)
        self.assert_refused(self.snakemux("show", "missing.png"), "missing.png", "No such file")
        self.box.env["PATH"] = str(self.home)
        self.assert_refused(self.snakemux("show", "bad"), "install ffmpeg")


class Demos(Case):
    def test_each_listed_demo_moves(self):
        names = re.findall(r"^\w+", self.box.run(PROGRAM, "demo").stdout, re.M)
        self.assertEqual(names, ["plasma", "life", "text", "auto"])
        for name in names:
            terminal = self.snakemux("demo", name, *["#(touch x)"] * (name == "text"))
            first = terminal.wait(lambda s: s.colour(0, 22) != -1 and name in s.text)
            terminal.wait(lambda s: s.backgrounds != first.backgrounds)
            terminal.press("q")
            self.assert_clean_exit(terminal)

    def test_the_help_of_a_demo_has_its_own_keys(self):
        terminal = self.snakemux("demo", "plasma")
        terminal.wait_for("q quit")
        terminal.press("?")
        self.assertNotIn("apple", terminal.wait_for("the next frame").text)

    def test_words_need_quotes(self):
        self.assert_refused(self.snakemux("demo", "text", "a", "b"), "unexpected 'b'", "quotes")

    def test_the_title_offers_the_screensaver_whose_pace_can_change(self):
        terminal = self.snakemux(size=(48, 16))
        terminal.wait_for("Settings")
        terminal.press("d")
        terminal.wait_for("plays itself")
        terminal.press(DOWN * 3 + ENTER)
        terminal.wait_for("autopilot")
        terminal.press("-" * 6)
        terminal.wait_quiet(0.3)
        terminal.press("+" * 9)
        terminal.wait(lambda s: score(s) > 60)

    def test_tmux_does_not_keep_the_frames(self):
        # A command that tmux kept would cost it over 300 bytes; 3.2a loses 32 on each rename.
        terminal = self.snakemux("demo", "plasma", "--pure", "--trace", "trace")
        samples = []
        for drawn in 50_000, 350_000:
            terminal.wait(lambda _: len(terminal.output()) > drawn)
            tmuxes = [pid for pid in self.box.pids() if pid != terminal.process.pid]
            samples.append((memory_mb(tmuxes, b"Anonymous") * 2**20, len(self.trace())))
        (memory, commands), (later_memory, later_commands) = samples
        self.assertLess((later_memory - memory) / (later_commands - commands), 100)

    def test_sim_needs_neither_tmux_nor_a_terminal(self):
        self.box.env["PATH"] = ""
        result = self.box.run(PROGRAM, *"sim --mode walls --size 8x6 --games 5 --seed 3".split())
        self.assertRegex(result.stdout, r"\Agames 5 won 5 mean \d+ moves\n\Z")
