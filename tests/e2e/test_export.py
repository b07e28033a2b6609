"""--export, and its configs on a tmux that has no snakemux in reach."""
import collections
import os
import random
import re
import shutil
import signal
import subprocess
import time

from case import Case, Player, has_board, head
from sandbox import CHECKOUT, PROGRAM, memory_mb, process_file
from terminal import CONTROL_C, RIGHT, rgb, wait_until

FIXTURES = CHECKOUT / "tests/fixtures"
RED, GREEN, BLUE = (200, 0, 0), (0, 200, 0), (0, 0, 200)
AWKWARD = "%d #(touch a)#{pid}#[bold]## '\"; $HOME ~ \\342 }é"


def ppm(dots, width=80, height=46):
    return b"P6 %d %d 255\n" % (width, height) + bytes(part for dot in dots for part in dot)


def plain(colour):
    return ppm([colour] * 80 * 46)


def noise(seed):
    dice = random.Random(seed)
    return [tuple(dice.randbytes(3)) for _ in range(80 * 46)]


def all_of(colour):
    return lambda screen: {c for row in screen.backgrounds[:22] for c in row} == {rgb(*colour)}


def frames(text):
    """Each frame's time and commands."""
    parts = re.split(r"^wait-for ([\d.]+)s\n", text.partition("alert-bell[1]")[0], flags=re.M)
    return [(float(at), commands) for at, commands in zip(parts[1::2], parts[2::2])]


class Export(Case):
    def setUp(self):
        super().setUp()
        (self.home / "bin").mkdir()
        for program in "tmux", "sh", "cat", "rm", "touch":
            (self.home / "bin" / program).symlink_to(shutil.which(program))
        self.bare = {**self.box.env, "PATH": str(self.home / "bin"), "COLORTERM": "truecolor"}
        self.write("still.ppm", plain(RED))
        self.write("clip.ppm", plain(RED) + plain(GREEN) + plain(BLUE))

    def write(self, name, data):
        (self.home / name).write_bytes(data)

    def export(self, *arguments, to="out.conf", **options):
        result = self.box.run(PROGRAM, *arguments, "--export", to, **options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout or (self.home / to).read_text()

    def open(self, name="out.conf", server=("-L", "clip"), **options):
        return self.box.start("tmux", *server, "-f", name, env=self.bare, **options)

    def assert_gone(self, but=()):
        self.assert_nothing_left(but, deadline_s=10)
        self.assertEqual(list(self.home.glob("tmux-*/private-*")), [])


class Playing(Export):
    def record(self, *arguments):
        """Leaves a short game that has ended as the last replay."""
        terminal = self.snakemux("play", "--mode", "walls", "--tick", 60, "--seed", 1, *arguments)
        terminal.wait(lambda s: "Score" in s.text)
        terminal.press(RIGHT)
        terminal.wait_for("Game over")
        terminal.press("q")
        terminal.wait_exit()

    def test_a_replay_looks_as_it_does_live_at_each_zoom_and_plays_again(self):
        self.record("--size", "30x16")
        for columns, rows in (80, 24), (40, 14), (130, 40):
            with self.subTest(columns=columns):
                live = self.snakemux("replay", size=(columns, rows))
                live.wait_for("Enter again")
                card = live.wait_quiet()
                live.press("q")
                self.export("replay", "--terminal", f"{columns}x{rows}")
                terminal = self.open(size=(columns, rows))
                # Its card offers only the key that works, on whatever fills the card.
                lines = [re.sub("(.)Enter again.*replay",
                                lambda found: found[1] + "q quit".center(22, found[1]), line)
                         for line in card.lines[:-1]]
                terminal.wait(lambda s: (s.lines[:-1], s.backgrounds[:-1], s.lines[-1][:25])
                              == (lines, card.backgrounds[:-1], card.lines[-1][:25]))
                if columns == 80:
                    start = terminal.wait(lambda s: "Game over" not in s.text and has_board(s))
                    terminal.wait(lambda s: head(s) and head(s) != head(start))
                terminal.press("q")
                self.assert_gone()

    def test_x_follows_the_snake_by_name_at_each_zoom_and_goes_back(self):
        self.record("--size", "30x16", "--tick", 200)
        for columns, rows in (80, 24), (40, 14), (130, 40):
            with self.subTest(columns=columns):
                self.export("replay", "--terminal", f"{columns}x{rows}")
                terminal = self.open(size=(columns, rows))
                terminal.wait_for("Replay")
                terminal.press("x")
                far = "5[0-9]" if columns == 40 else "2[5-9]"  # Half size has two windows a column.
                for column in "1[0-9]", far:
                    # Every row has scrolled to the snake's column.
                    terminal.wait(lambda s: any(s.text.count(found) > 7 for found
                                                in re.findall(f"( {column}:)colour7", s.text)))
                terminal.press("x")
                terminal.wait(lambda s: "colour" not in s.text and "Game over" in s.text)
                terminal.press("q")
                self.assert_gone()

    def test_x_shows_the_names_of_a_clip_as_it_plays_and_of_a_still(self):
        for arguments, names in [(("clip.ppm", "--fps", 3), ("#[bg=#c80000", "#[bg=#0000c8")),
                                 (("clip.ppm", "--fps", 3, "--pure"), ("20:#c80000", "20:#0000c8")),
                                 (("still.ppm",), ("r21:0 #[bg=#c80000",))]:
            self.export("show", *arguments)
            terminal = self.open()
            terminal.wait(lambda s: all_of(RED)(s) and "x x-ray" in s.lines[-1])
            terminal.press("x")
            for name in names:
                terminal.wait(lambda s: name in s.lines[21])
            terminal.press("x")
            terminal.wait(lambda s: all_of(RED)(s) and "#" not in s.text)
            terminal.press("q")
            self.assert_gone()

    def test_a_move_is_three_renames_and_a_mark_at_the_games_pace(self):
        self.record("--size", "30x16")
        moves = [frame for frame in frames(self.export("replay")) if "select-pane -m" in frame[1]]
        self.assertEqual({round(b[0] - a[0], 3) for a, b in zip(moves[:8], moves[1:])}, {0.06})
        counts = collections.Counter(commands.count("rename-window") for _, commands in moves)
        self.assertEqual(counts.most_common(1)[0][0], 3)

    def test_a_long_replay_reaches_tmux_whole(self):
        text = self.export("replay", FIXTURES / "replay-v1-wild.txt", "--terminal", "200x60")
        self.open(size=(200, 60)).wait_for("Replay")
        socket, = self.home.glob("tmux-*/private-*")
        self.assertGreater(text.count("if -F 1 {"), 3)
        self.assertEqual(self.box.tmux(socket, "show-hooks", "-g", "alert-activity").count(
            "rename-window"), sum(commands.count("rename-window") for _, commands in frames(text)))

    def test_a_clip_loops_with_only_tmux_running(self):
        for flags in (), ("--pure", "--loop"):
            self.export("show", "clip.ppm", "--fps", 3, *flags)
            terminal = self.open()
            for colour in [RED, GREEN, BLUE] * 2:
                terminal.wait(all_of(colour))
            self.assertEqual({process_file(pid, "comm")[:3] for pid in self.box.pids()},
                             {b"tmu", b"cat"})
            terminal.press("q")
            self.assertEqual(terminal.wait_exit(), 0)
            self.assert_gone()

    def test_memory_does_not_grow_as_a_clip_loops(self):
        self.write("noise.ppm", ppm(noise(1)) + ppm(noise(2)))
        self.export("show", "noise.ppm", "--fps", 15, "--pure")
        terminal = self.open()

        def heap_after(flips):
            for _ in range(flips):
                last = terminal.screen().backgrounds[0]
                terminal.wait(lambda s: s.backgrounds[0] != last)
            return memory_mb(self.box.pids(), b"Anonymous")
        before = heap_after(12)
        self.assertLess(heap_after(30) - before, 4)  # The commands of 30 frames take more.

    def test_a_still_is_exact_and_stands_in_the_middle_of_any_terminal(self):
        self.write("noise.ppm", ppm(noise(1)))
        text = self.export("show", "noise.ppm")
        self.assertEqual(frames(text), [])
        for words in "tmux -L clip -f out.conf", "80x24":
            self.assertIn(words, text[:200])
        terminal, dots = self.open(size=(60, 20)), [rgb(*dot) for dot in noise(1)]
        terminal.wait_for("Needs 80x24")
        terminal.resize(80, 24)
        terminal.wait(lambda s: terminal.dots() == dots and "noise.ppm" in s.lines[-1])
        terminal.resize(100, 31)
        terminal.wait(lambda _: dots == [dot for i, dot in enumerate(terminal.dots())
                                         if 10 <= i % 100 < 90 and 8 <= i // 100 < 54])

    def test_files_play_in_turn_and_their_names_stay_text(self):
        names = [AWKWARD, "two\nlines\\"]
        for name, colour in zip(names, (GREEN, BLUE)):
            self.write(name, plain(colour) * 2)
        self.export("show", *names, "--fps", 4, to="a\ntouch a\\")
        self.assertNotIn("\ntouch", (self.home / "a\ntouch a\\").read_text())
        terminal = self.open("a\ntouch a\\")
        for text, colour in [("1/2  " + AWKWARD, GREEN), ("2/2  two?lines\\", BLUE)] * 2:
            terminal.wait(lambda s: all_of(colour)(s) and s.lines[-1].startswith(f" {text} "))
        self.assertFalse((self.home / "a").exists())

    def test_a_levels_name_stays_text(self):
        name = "#(touch a)#{l:}'\";$A ~%d"
        rows = ["#" * 12, *(f"#{middle:^10}#" for middle in "  @ "), "#" * 12]
        self.write("l.nsnake", "\n".join([f"name = {name}", "start", *rows, "end\n"]).encode())
        self.record("--level", "l.nsnake")
        self.export("replay")
        terminal = self.open()
        for words in name, "Game over", name:
            terminal.wait_for(words)
        self.assertFalse((self.home / "a").exists())


class Servers(Export):
    def setUp(self):
        super().setUp()
        self.export("show", "clip.ppm", "--fps", 3)

    def test_two_run_at_once_and_each_way_out_leaves_nothing(self):
        first = self.open()
        first.wait(all_of(BLUE))
        pids = self.box.pids()
        shutil.copy(self.home / "out.conf", self.home / AWKWARD)
        for leave in (lambda t: t.press(CONTROL_C), lambda t: t.hang_up(),
                      lambda t: t.kill()):
            second = self.open(self.home / AWKWARD, cwd="/")
            second.wait(all_of(GREEN))
            leave(second)
            self.assert_nothing_left(pids, deadline_s=10)
        first.wait(all_of(GREEN))
        first.press("q")
        self.assert_gone()

    def test_closing_the_terminal_at_the_start_leaves_no_process(self):
        for processes in 2, 3, 8:
            terminal = self.open()
            wait_until(lambda: len(self.box.pids()) >= processes, lambda: terminal.screen().text)
            terminal.hang_up()
            self.assert_nothing_left(deadline_s=10)

    def test_without_a_socket_name_other_sessions_live_on(self):
        """The default socket is the sandbox's, by TMUX_TMPDIR."""
        terminal = self.box.start("tmux", "-f", "out.conf", "new", "-d", "-s", "work", "cat", "-",
                                  ";", "new", env=self.bare)
        terminal.wait_for("[1]")
        socket, = self.home.glob("tmux-*/default")
        self.assertEqual(self.box.tmux(socket, "ls", "-F", "#S#{?pane_start_command,!,}"),
                         "1\nwork!\n")
        self.box.tmux(socket, "kill-server")
        self.assert_gone()
        terminal = self.open(server=())
        terminal.wait(all_of(GREEN))
        self.box.tmux(socket, "new", "-d", "-s", "work")
        terminal.press("q")
        terminal.wait_exit()
        self.assertEqual(self.box.tmux(socket, "ls", "-F", "#S"), "work\n")

    def test_a_pipe_to_tmux_says_why_it_cannot_play_and_opens_nothing(self):
        player = Player(self)
        before = player.state()
        for name in "-", "/dev/stdin":
            result = self.box.run("sh", "-c", 'cat out.conf | tmux -S "$0" source-file "$1"',
                                  player.socket, name)
            self.assertEqual(player.state(), before)
            self.assertEqual(result.returncode, 1)
            self.assertIn("save it to a file", result.stderr)
        self.assert_gone(player.pids)

    def test_source_file_opens_a_window_and_changes_nothing_else(self):
        self.export("replay", FIXTURES / "replay-v1-walls.txt", to=AWKWARD)
        player = Player(self, "set -g remain-on-exit on\nset -g base-index 1\n")
        before = player.state()
        for name, words in ("out.conf", "clip.ppm"), ("*touch*", "Replay"):
            player.tmux("source-file", name)
            player.terminal.wait(lambda s: words in s.text)
            self.assertEqual([line for line in player.state().splitlines()
                              if ":clip:" not in line and ":edit:" not in line],
                             [line for line in before.splitlines() if ":edit:" not in line])
            if name == "out.conf":
                player.terminal.press("q")
            else:
                player.tmux("kill-window", "-t", "work:clip")
            player.wait_for_state(before)
            self.assert_gone(player.pids)


class Writing(Export):
    def assert_fails(self, words, *arguments, to="out.conf", **options):
        """With a message, and with every file as it was."""
        def files():
            return {path: path.read_bytes() for path in self.home.iterdir() if path.is_file()}
        self.export("show", "still.ppm")
        before = files()
        result = self.box.run(*options.pop("wrapper", ()), PROGRAM, *arguments, "--export", to,
                              **options)
        self.assertEqual(result.returncode, 1)
        self.assertIn(words, result.stderr)
        self.assertEqual(files(), before)

    def endless(self, name):
        producer = subprocess.Popen(["sh", "-c", 'while cat "$0"; do :; done', name], cwd=self.home,
                                    stdout=subprocess.PIPE, env=self.box.env)
        self.addCleanup(producer.wait)
        self.addCleanup(producer.stdout.close)
        return producer.stdout

    def test_a_clip_keeps_its_length_at_12_to_16_frames_a_second(self):
        self.write("grey.ppm", b"".join(ppm([(4 * n,) * 3], 1, 1) for n in range(60)))
        for fps in 12, 15, 20, 23, 24, 25, 30, 60:
            times = [at for at, _ in frames(self.export("show", "grey.ppm", "--fps", fps))]
            self.assertAlmostEqual(times[-1], 60 / fps, delta=0.066)
            self.assertTrue(12 <= round(len(times) / times[-1], 1) <= 16, (fps, times))

    def test_a_picture_among_others_stands_for_a_while_and_is_exact(self):
        self.write("noise.ppm", ppm(noise(1)))
        still = re.findall(r"empty-window -t (r\S+) -n (.*)", self.export("show", "noise.ppm"))
        *_, (begins, commands), (ends, _) = frames(self.export("show", "clip.ppm", "noise.ppm"))
        self.assertEqual(re.findall(r"rename-window -t (r\S+) (.*)", commands), still)
        self.assertAlmostEqual(ends - begins, 3, delta=0.1)

    def test_crop_and_terminal_apply(self):
        self.write("thin.ppm", ppm([RED] * 4, 1, 4))
        self.assertIn("#000000", self.export("show", "thin.ppm"))
        text = self.export("show", "thin.ppm", "--crop", "--terminal", "30x10")
        self.assertNotIn("#000000", text)
        self.assertIn("a terminal of 30x10", text)

    def test_an_animation_that_repeats_is_read_once(self):
        self.box.run("ffmpeg", "-f", "lavfi", "-i", "testsrc=s=80x46:r=10:d=1", "-loop", 0,
                     "a.gif").check_returncode()
        self.assertAlmostEqual(frames(self.export("show", "a.gif"))[-1][0], 1, delta=0.1)

    def test_pipes_links_and_permissions(self):
        text = self.export("show", "clip.ppm").partition("# It needs")[2]
        for output in "-", "/dev/stdout":
            self.assertIn(text, self.export("show", "clip.ppm", to=output))
        with subprocess.Popen(["cat", self.home / "clip.ppm"], stdout=subprocess.PIPE) as cat:
            self.assertIn(text.replace("clip.ppm", "standard input"),
                          self.export("show", "-", stdin=cat.stdout))
        (self.home / "out.conf").chmod(0o640)
        (self.home / "link").symlink_to("out.conf")
        self.export("show", "still.ppm", to="link")
        self.assertIn("still.ppm", (self.home / "out.conf").read_text())
        self.assertEqual((self.home / "out.conf").stat().st_mode & 0o777, 0o640)
        os.mkfifo(self.home / "fifo")
        writer = self.snakemux("show", "clip.ppm", "--export", "fifo")
        self.assertIn(text, (self.home / "fifo").read_text())
        self.assertEqual(writer.wait_exit(), 0)

    def test_a_failure_changes_no_file(self):
        shutil.copy(FIXTURES / "replay-v1-walls.txt", self.home / "game.conf")
        self.write("cut.ppm", plain(RED) * 2 + plain(RED)[:99])
        self.assert_fails("cannot show cut.ppm", "show", "clip.ppm", "cut.ppm")
        self.assert_fails("cannot show none", "show", "clip.ppm", "none")
        self.assert_fails("is a folder", "show", "clip.ppm", to="bin")
        self.assert_fails("No such file", "show", "clip.ppm", to="none/out.conf")
        both = self.box.run(PROGRAM, "replay", "game.conf", "--print", "--export", "x.conf")
        self.assertEqual((both.returncode, both.stdout), (2, ""))
        self.assert_fails("Needs 22x8", "replay", "game.conf", "--terminal", "20x8")
        self.assert_fails("too large", "show", "clip.ppm",
                          wrapper=("sh", "-c", 'ulimit -f 2; exec "$@"', "sh"))

    def test_only_an_empty_file_or_an_export_is_replaced(self):
        self.write("empty", b"")
        for source in "clip.ppm", "still.ppm":
            text = self.export("show", source, to="empty")
            self.assertIn(source, text)
        self.write("added.conf", text.encode() + b"set -g mouse on\n")
        for name in "notes.md", "theme.conf", ".tmux.conf":
            self.write(name, b"# Mine\n")
        (self.home / "link.conf").symlink_to(".tmux.conf")
        for name in "theme.conf", "link.conf", "added.conf", "notes.md", ".tmux.conf", "clip.ppm":
            with self.subTest(name):
                self.assert_fails("is no export", "show", "clip.ppm", to=name)
        (self.home / "loose.conf").symlink_to("unmounted/tmux.conf")
        self.assert_fails("leads nowhere", "show", "clip.ppm", to="loose.conf")

    def test_a_file_that_is_saved_during_the_export_is_kept(self):
        terminal = self.snakemux("show", "-", "--export", "out.conf", stdin=subprocess.PIPE)
        with terminal.process.stdin as pipe:
            pipe.write(plain(RED) * 20)  # more than a pipe holds, so the export has begun
            self.write("out.conf", b"# Mine\n")
        self.assert_refused(terminal, "is no export")
        self.assertEqual((self.home / "out.conf").read_text(), "# Mine\n")

    def test_an_endless_source_meets_a_limit(self):
        self.write("dot.ppm", ppm([RED], 1, 1) * 100)
        self.assert_fails("at most 5 minutes", "show", "-", "--fps", 1,
                          stdin=self.endless("dot.ppm"))
        self.write("noise.ppm", ppm(noise(1)) + ppm(noise(2)))
        self.assert_fails("at most 32 MiB, which is the first", "show", "-", "--fps", 3,
                          stdin=self.endless("noise.ppm"))

    def test_a_long_film_is_refused_before_it_is_decoded(self):
        self.box.run("ffmpeg", "-f", "lavfi", "-i", "color=s=16x16:r=1/10:d=400", "-c:v", "ffv1",
                     "film.mkv").check_returncode()
        film = (self.home / "film.mkv").read_bytes()
        self.write("film.mkv", film[:len(film) // 2])  # Only its header now says that it is long.
        self.assert_fails("film.mkv: an export holds at most 5 minutes", "show", "film.mkv")

    def test_a_terminal_sees_progress_and_ctrl_c_changes_no_file(self):
        old = self.export("show", "clip.ppm")
        terminal = self.snakemux("show", "-", "--export", "out.conf", stdin=subprocess.PIPE)
        with terminal.process.stdin as pipe:
            while "Exporting: " not in terminal.screen().text:
                pipe.write(plain(RED))
                time.sleep(0.02)
            terminal.press(CONTROL_C)
            self.assertEqual(terminal.wait_exit(), -signal.SIGINT)
        self.assertEqual([path.read_text() for path in self.home.glob("out*")], [old])
