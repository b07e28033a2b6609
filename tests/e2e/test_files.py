"""`show` on the files and pipes that people have, and on several at once."""
import os
import re
import select
import socket
import struct
import subprocess
import zipfile
import zlib
from collections import Counter

from case import Case
from sandbox import PROGRAM
from terminal import LEFT, RIGHT
from test_shows import BLACK, BLUE, GREEN, RED, flat, shows

WHITE = 231


def png(width, height, dots):
    def chunk(kind, data):
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))
    rows = b"".join(b"\0" + dots[at:at + 4 * width] for at in range(0, len(dots), 4 * width))
    header = struct.pack(">II5B", width, height, 8, 6, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
            + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


class Files(Case):
    def ffmpeg(self, *arguments):
        subprocess.run(["ffmpeg", "-loglevel", "error", *arguments], cwd=self.home, check=True,
                       stdin=subprocess.DEVNULL)

    def write(self, name, content):
        (self.home / name).write_bytes(content)

    def read(self, name):
        return (self.home / name).read_bytes()

    def make_red(self, *names):
        """Grain makes them too large to get by on a reader's first buffer."""
        outputs = [word for name in names
                   for word in ["-vf", "noise=alls=9:allf=t", "-frames:v",
                                "3" if name.endswith(("gif", "mp4")) else "1",
                                *(["-loop", "-1"] if name.endswith("gif") else []), name]]
        self.ffmpeg("-f", "lavfi", "-i", "color=red:s=800x460", *outputs)

    def assert_rests_on(self, terminal, colour):
        terminal.wait(shows(colour))
        self.assertTrue(shows(colour)(terminal.wait_quiet(0.2)))


class AnyFile(Files):
    def setUp(self):
        super().setUp()
        self.write("green.ppm", flat(0, 255, 0))

    def assert_each_shows(self, *names):
        """Each ends on red. A green picture comes before each, so that none can be missed."""
        terminal = self.snakemux("show", "--", *[word for name in names
                                                 for word in ("green.ppm", name)])
        for _ in names:
            terminal.wait(shows(GREEN))
            terminal.press(RIGHT)
            self.assert_rests_on(terminal, RED)
            terminal.press(RIGHT)
        terminal.press("q")
        self.assert_clean_exit(terminal)

    def make_hdr(self, name):
        self.ffmpeg("-f", "lavfi", "-i", "color=gray:s=200x116", "-frames:v", "1", "grey.jpg")
        self.write(name, self.read("a.jpg") + self.read("grey.jpg"))

    def test_what_plain_ffmpeg_reads(self):
        self.make_red("a.jpg", "100%.tga", "a.tiff")
        self.make_hdr("hdr.jpg")
        # Most writers add tags that ffmpeg does not know. This makes the first tag such a one.
        self.write("a.tiff", self.read("a.tiff").replace(b"\xfe\0\4\0\1\0", b"\xfd\0\4\0\1\0"))
        self.ffmpeg("-f", "lavfi", "-i", "color=red:s=400x230:d=0.8",
                    "-c:v", "libx264", "-g", "15", "whole.ts")
        self.ffmpeg("-i", "whole.ts", "-ss", "0.2", "-c", "copy", "-copyinkf", "late.ts")
        self.assert_each_shows("hdr.jpg", "a.tiff", "100%.tga", "late.ts")

    def test_a_name_is_no_pattern_option_or_address(self):
        self.make_red("a.jpg")
        self.make_hdr("hdr.jpg")
        self.ffmpeg("-i", "green.ppm", "b1.jpg")
        names = ["b%d.jpg", "b%*.jpg", "-concat:b1.jpg", "concat:b1.jpg"]
        for name in names:
            self.write(name, self.read("hdr.jpg"))
        self.assert_each_shows(*names)

    def test_pipes(self):
        self.make_red("a.png", "a.jpg", "a.gif", "a.mp4", "a.tiff")
        self.make_hdr("hdr.jpg")
        self.write("text.ppm", b"P3\n40 23\n9\n" + b"\n9 0 0" * (40 * 23))
        names = ["a.png", "hdr.jpg", "text.ppm", "a.gif", "a.mp4", "a.tiff"]
        for name in names:
            os.mkfifo(self.home / f"{name}.pipe")
            self.box.start("sh", "-c", f"cat {name} >{name}.pipe")
        self.assert_each_shows(*[f"{name}.pipe" for name in names])
        self.box.start("sh", "-c", 'cat a.png | "$0" show -', PROGRAM).wait(shows(RED))

    def test_a_playlist_reads_its_files_and_never_the_network(self):
        listener = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(listener.close)
        port = listener.getsockname()[1]
        url = f"http://127.0.0.1:{port}/a.ts"
        hls = "#EXTM3U\n#EXT-X-TARGETDURATION:1\n%s#EXTINF:1,\n%s\n#EXT-X-ENDLIST\n"
        self.make_red("a.ts")
        self.write("local.m3u8", (hls % ("", "a.ts")).encode())
        self.assert_each_shows("local.m3u8")
        remote = {
            "a.m3u8": hls % ("", url),
            "key.m3u8": hls % (f'#EXT-X-KEY:METHOD=AES-128,URI="{url}"\n', "a.ts"),
            "a.ffconcat": f"ffconcat version 1.0\nfile {url}\n",
            "a.sdp": f"v=0\nc=IN IP4 127.0.0.1\nm=video {port} RTP/AVP 96\n",
            "a.mpd": '<MPD profiles="urn:mpeg:dash:profile:isoff-on-demand:2011" type="static">'
                     '<Period><AdaptationSet mimeType="video/mp4"><Representation id="1">'
                     f'<BaseURL>{url}</BaseURL></Representation></AdaptationSet></Period></MPD>'}
        for name, text in remote.items():
            self.write(name, text.encode())
            for script in f'"$0" show {name}', f'cat {name} | "$0" show -':
                self.assert_refused(self.box.start("sh", "-c", script, PROGRAM), "ffmpeg says")
        self.assert_refused(self.snakemux("show", url), "No such file")
        self.assertEqual(select.select([listener], [], [], 0)[0], [])

    def test_a_refusal_gives_the_true_cause(self):
        self.ffmpeg("-f", "lavfi", "-i", "sine=d=0.1", "sound.wav")
        self.make_red("a.mp4")
        self.write("cut.mp4", self.read("a.mp4")[:999])
        self.write("notes.txt", b"We left at dawn.\n" * 99)
        self.write("large.png", png(16000, 16000, bytes(4)))
        for name, cause in [("sound.wav", "it holds only sound"),
                            ("large.png", "it is too large: 16000x16000 is past the limit of 250"),
                            ("notes.txt", "it is text"),
                            ("cut.mp4", "ffmpeg says: moov atom not found")]:
            self.assert_refused(self.snakemux("show", name), f"{name}: {cause}")

    def test_a_cut_file_shows_what_is_there(self):
        self.make_red("a.gif")
        self.write("cut.gif", self.read("a.gif")[:-1])
        self.assert_each_shows("cut.gif")


class Viewer(Files):
    def test_right_and_left_go_round_the_files_and_past_bad_ones(self):
        self.write("a.ppm", flat(255, 0, 0))
        self.write("b.png", b"plain words\n")
        self.write("c.png", png(40, 23, b"\0\0\xff\xff" * 40 * 23))
        terminal = self.snakemux("show", "missing", "a.ppm", "b.png", "c.png")
        terminal.wait(lambda s: shows(RED)(s) and "2/4  a.ppm  cannot show missing" in s.text)
        for keys, colour, words in [(" " + RIGHT, BLUE, "4/4  c.png  cannot show b.png"),
                                    (RIGHT, RED, "2/4  a.ppm"), (LEFT, BLUE, "4/4  c.png"),
                                    (LEFT, RED, "2/4  a.ppm")]:
            terminal.press(keys)
            terminal.wait(lambda s: shows(colour)(s) and s.lines[-1].startswith(" " + words))
        terminal.press("q")
        self.assert_clean_exit(terminal, 1)
        screen = terminal.wait_for("snakemux: cannot show b.png: ffmpeg says: ")
        self.assertEqual(screen.text.count("snakemux: cannot show"), 2)

    def test_a_folder_stands_for_its_files(self):
        (self.home / "trip/inner").mkdir(parents=True)
        self.write("trip/b.ppm", flat(0, 0, 255))
        self.write("trip/a.ppm", flat(255, 0, 0))
        self.write("trip/.DS_Store", b"junk")
        self.write("c.ppm", flat(0, 255, 0))
        terminal = self.snakemux("show", "trip/", "c.ppm")
        for colour, words in (RED, "1/3  a.ppm"), (BLUE, "2/3  b.ppm"), (GREEN, "3/3"):
            terminal.wait(lambda s: shows(colour)(s) and words in s.text)
            terminal.press(RIGHT)
        terminal.press("q")
        self.assert_clean_exit(terminal)
        self.assert_refused(self.snakemux("show", "trip/inner"), "a folder with no pictures")

    def test_a_folder_is_in_natural_order_without_its_notes_or_its_own_export(self):
        names = ["1", "02", "10", "9" * 30, "apple", "IMG_9", "img_10", "Zebra", "ära", "Öl"]
        for name in names:
            self.write(f"{name}.ppm", b"P3 1 1 9 9 0 0\n")
        for name, encoding in ("notes.txt", "utf-8"), ("old.nfo", "latin-1"), ("README", "utf-16"):
            self.write(name, ("A café at dawn.\r\n" * 99).encode(encoding))
        self.write("notes.pdf", b"%PDF-1.7\n" + bytes(range(256)))
        self.write("notes.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504))
        with zipfile.ZipFile(self.home / "talk.pptx", "w") as talk:
            talk.writestr("ppt/presentation.xml", "<presentation/>")
        for _ in range(2):
            result = self.box.run(PROGRAM, "show", ".", "--export", "slides.conf")
            self.assertEqual((result.returncode, result.stderr), (0, ""))
            shown = re.findall(r"\d+/10  (\w+)", self.read("slides.conf").decode())
            self.assertEqual(shown, names + names[:1])

    def test_a_pipe_that_is_silent_holds_nothing_up_and_is_kept(self):
        self.write("a.ppm", flat(255, 0, 0))
        os.mkfifo(self.home / "pipe")
        terminal = self.snakemux("show", "a.ppm", "pipe")
        terminal.wait(shows(RED))
        for key, words in (RIGHT, "2/2"), (LEFT, "1/2"), (RIGHT, "2/2"):
            terminal.press(key)
            terminal.wait_for(words)
        self.write("pipe", flat(0, 0, 255))
        for colour in BLUE, RED, BLUE:
            terminal.wait(shows(colour))
            terminal.press(RIGHT)

    def test_a_picture_stays_when_what_follows_it_is_bad(self):
        self.write("a.ppm", flat(255, 0, 0) + b"junk")
        terminal = self.snakemux("show", "a.ppm")
        terminal.wait(lambda s: shows(RED)(s) and "not a PPM" in s.text)
        terminal.press("q")
        self.assert_clean_exit(terminal, 1)

    def test_a_file_that_turns_out_bad_late_ends_the_show(self):
        os.mkfifo(self.home / "pipe")
        terminal = self.snakemux("show", "pipe")
        terminal.wait_for("q quit")
        self.write("pipe", b"P6 0 0 255\n")
        self.assert_refused(terminal, "pipe: its width is 0")

    def test_a_logo_stands_out_with_hard_edges(self):
        clear = bytes(4)
        self.write("black.png", png(3, 3, clear * 4 + b"\0\0\0\xff" + clear * 4))
        self.write("white.png", png(3, 3, clear * 4 + b"\xff" * 4 + clear * 4))
        terminal = self.snakemux("show", "black.png", "white.png")
        for logo, ground in (BLACK, WHITE), (WHITE, BLACK):
            terminal.wait(lambda _: Counter(terminal.dots()) == {logo: 225, ground: 3680 - 225})
            terminal.press(RIGHT)

    def test_crop_fills_the_terminal(self):
        self.write("tall.ppm", b"P6 1 5 255 " + b"\0\0\xff" * 2 + b"\xff\0\0" + b"\0\0\xff" * 2)
        self.snakemux("show", "--crop", "tall.ppm").wait(shows(RED))
