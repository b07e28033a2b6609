"""Pictures in half blocks, where a window holds a run of dots."""
import random
import re
import statistics
import time

from case import Case
from sandbox import PROGRAM, memory_mb
from terminal import RIGHT, rgb, wait_until

BLACK = rgb(0, 0, 0)


def ppm(width, dots):
    return (b"P6 %d %d 255\n" % (width, len(dots) // width)
            + b"".join((dot & 0xffffff).to_bytes(3, "big") for dot in dots))


def noise(count, seed=0, mask=0xffffff):
    dice = random.Random(seed)
    return [BLACK | dice.getrandbits(24) & mask for _ in range(count)]


class Dots(Case):
    def setUp(self):
        super().setUp()
        self.box.env["COLORTERM"] = "truecolor"

    def show(self, content, *flags, **options):
        (self.home / "clip").write_bytes(content)
        return self.snakemux("show", "clip", "--trace", "trace", *flags, **options)

    def assert_shows(self, terminal, dots):
        terminal.wait(lambda _: terminal.dots() == dots)

    def ask_servers(self, pattern, *command):
        return [line for socket in self.home.rglob(pattern) if socket.is_socket()
                for line in self.box.tmux(socket, *command).splitlines()]

    def count_windows(self):
        names = self.ask_servers("rows*", "list-windows", "-aF", "#S:#I")
        return sum(bool(re.fullmatch(r"r\d+:\d\d?", name)) for name in names)

    def wait_for_frames(self, count):
        def sent():
            return sum("rename-window -t r00:0 " in line for line in self.trace())
        goal = sent() + count
        wait_until(lambda: sent() >= goal, lambda: "the clip stands")

    def test_every_dot_is_exact_however_the_rows_are_shared_out(self):
        dots = noise(67 * 24)
        for flags in [], ["--stack", 1, "--servers", 1], ["--stack", 3, "--servers", 4]:
            terminal = self.show(ppm(67, dots), *flags, size=(67, 13))
            self.assert_shows(terminal, dots)
            terminal.press("q")
            self.assert_clean_exit(terminal)

    def test_a_small_picture_grows_by_whole_dots_and_again_after_a_resize(self):
        def grown(width, height, times, left, top):
            return [dots[(y - top) // times * 13 + (x - left) // times]
                    if 0 <= x - left < 13 * times and 0 <= y - top < 7 * times else BLACK
                    for y in range(height) for x in range(width)]
        dots = noise(13 * 7)
        terminal = self.show(ppm(13, dots), size=(45, 13))
        self.assert_shows(terminal, grown(45, 24, 3, 3, 1))
        terminal.resize(71, 20)
        self.assert_shows(terminal, grown(71, 38, 5, 3, 1))
        self.assert_shows(self.show(ppm(13, dots), "--crop", size=(40, 13)),
                          grown(40, 24, 4, -6, -2))

    def test_each_of_several_files_is_exact(self):
        first, second = noise(40 * 20, 1), noise(40 * 20, 2)
        (self.home / "second").write_bytes(ppm(40, second))
        terminal = self.show(ppm(40, first), "second", size=(40, 11))
        for dots in first, second, first:
            self.assert_shows(terminal, dots)
            terminal.press(RIGHT)

    def test_a_paused_clip_becomes_exact(self):
        frames = [noise(80 * 46, seed, mask=0x070707) for seed in range(5)]
        terminal = self.show(b"".join(ppm(80, dots) for dots in frames), "--loop", "--fps", 200)
        terminal.wait_for("clip")
        self.wait_for_frames(10)
        terminal.press(" ")
        terminal.wait(lambda s: "Paused" in s.text and terminal.dots() in frames)

    def test_a_slow_terminal_loses_no_output_and_tmux_keeps_no_frames(self):
        if "3.2" in self.box.run("tmux", "-V").stdout:
            self.skipTest("its display-message takes no client")
        clip = b"".join(ppm(80, noise(80 * 46, seed)) for seed in range(7))
        terminal = self.show(clip, "--loop", "--fps", 200)
        terminal.wait_for("clip")
        samples = []
        for frames in 20, 60:
            self.wait_for_frames(frames)
            tmuxes = [pid for pid in self.box.pids() if pid != terminal.process.pid]
            samples.append((self.ask_servers("screen", "list-clients", "-t", "host",
                                             "-F", "#{client_discarded}"),
                            memory_mb(tmuxes, b"Anonymous")))
            terminal.reading.clear()
            time.sleep(0.25)
            terminal.reading.set()
        (lost, memory), (later_lost, later_memory) = samples
        self.assertEqual((len(lost), later_lost), (1, lost))
        self.assertLess(later_memory - memory, 4)  # 60 frames of names are 6 MB

    def test_one_calm_frame_among_busy_ones_does_not_end_the_hold(self):
        if "3.2" in self.box.run("tmux", "-V").stdout:
            self.skipTest("its display-message takes no client")
        frames = [noise(80 * 46, seed) for seed in range(4)]
        frames += [frames[0][:80] + frames[-1][80:]]
        terminal = self.show(b"".join(ppm(80, dots) for dots in frames), "--loop", "--fps", 8)
        terminal.wait_for("clip")
        self.wait_for_frames(22)
        self.assertLess("\n".join(self.trace()).count("held 0"), 2)

    def test_a_busy_frame_is_followed_up_the_nest_by_two_digits(self):
        """The first may overtake rows, which the host would then see as part of the last frame."""
        clip = b"".join(ppm(80, noise(80 * 46, seed)) for seed in range(7))
        self.show(clip, "--loop").wait_for("clip")
        self.wait_for_frames(20)
        frames = "\n".join(self.trace()).split("rename-window -t r00:0 ")[1:-1]
        digits = [frame.count(" C-u ") for frame in frames]
        self.assertEqual(statistics.median(digits), 2, digits)

    def test_a_name_stays_text_on_the_line_of_a_moving_picture(self):
        name = "#[fg=red]#(touch x)#S%d"
        (self.home / name).write_bytes(b"".join(ppm(80, noise(80 * 46, seed)) for seed in (1, 2)))
        terminal = self.snakemux("show", name, "--loop", "--trace", "trace")
        terminal.wait_for(name)
        self.wait_for_frames(5)
        terminal.wait(lambda s: s.lines[-1].startswith(f" {name}  ") and "q quit" in s.text)
        self.assertFalse((self.home / "x").exists())

    def test_the_xray_marks_each_window_and_counts_them(self):
        dots = noise(80 * 46)
        terminal = self.show(ppm(80, dots))
        self.assert_shows(terminal, dots)
        terminal.press("x")
        screen = terminal.wait(lambda s: "(69 runs)" in s.text and all(
            re.fullmatch(f"r{y:02}▄{{23}}1▄{{26}}2▄{{26}}", line)
            for y, line in enumerate(s.lines[:15])))
        self.assertEqual(screen.backgrounds[3][27:53], dots[6 * 80 + 27:6 * 80 + 53])
        self.assertEqual(self.count_windows(), 69)
        terminal.press("x")
        terminal.wait(lambda s: re.match(r"\[r00\]  0:#\[bg=#%06x fg=.*…  1:#.*…  2:#.*…"
                                         % (dots[0] - BLACK), s.text))
        terminal.press("x")
        self.assert_shows(terminal, dots)

    def test_pure_keeps_a_window_for_each_pixel(self):
        pixels = noise(20 * 10)
        terminal = self.show(ppm(20, pixels), "--pure", size=(40, 11))
        self.assert_shows(terminal, [pixels[y // 2 * 20 + x // 2]
                                     for y in range(20) for x in range(40)])
        self.assertEqual(self.count_windows(), 200)

    def test_a_guest_of_the_same_size_is_not_told_to_enlarge(self):
        dots = noise(80 * 46)
        self.assert_shows(self.show(ppm(80, dots)), dots)
        guest = self.box.start(PROGRAM, "join")
        guest.wait(lambda s: "Watching" in s.text and guest.dots() == dots)
        self.box.start(PROGRAM, "join", size=(80, 20)).wait_for("Needs 80x24")
