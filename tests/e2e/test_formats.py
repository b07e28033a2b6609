"""`show` on formats that ffmpeg gets wrong unless told more, or that only some versions read."""
import re
import struct
import subprocess

import test_export
import test_files
from sandbox import PROGRAM, process_file
from terminal import rgb, wait_until
from test_files import WHITE
from test_shows import BLACK, BLUE, GREEN, RED, flat, shows

VERSION = subprocess.run(["ffmpeg", "-version"], capture_output=True, text=True).stdout.split()[2]
RELEASE = tuple(map(int, re.findall(r"\d+", VERSION)[:2]))


def box(kind, *parts):
    body = b"".join(parts)
    return struct.pack(">I4s", 8 + len(body), kind) + body


def tiled_avif(tiles, columns, width, height, turns, side=64):
    """Item 1 is a grid of the other items, which are square. It is turned left by quarters."""
    grid = struct.pack(">4B2H", 0, 0, len(tiles) // columns - 1, columns - 1, width, height)
    items = list(enumerate([grid, *tiles], 1))
    full, count = bytes(4), struct.pack(">H", len(items))

    def head(start):
        places = []
        for item, data in items:
            places.append(struct.pack(">3H2I", item, 0, 1, start, len(data)))
            start += len(data)
        kinds = [box(b"infe", struct.pack(">B3xH2x4sx", 2, item, b"av01" if item > 1 else b"grid"))
                 for item, _ in items]
        parts = [struct.pack(">H", item) for item, _ in items[1:]]
        properties = box(b"ipco", box(b"ispe", full, struct.pack(">2I", width, height)),
                         box(b"irot", bytes([turns])),
                         box(b"ispe", full, struct.pack(">2I", side, side)),
                         box(b"av1C", b"\x81\0\x0c\0"))
        uses = box(b"ipma", full, b"\0\0", count, b"\0\1\2\1\x82",
                   *[p + b"\2\3\x84" for p in parts])
        return box(b"ftyp", b"avif", full, b"avifmif1miaf") + box(
            b"meta", full, box(b"hdlr", bytes(8), b"pict", bytes(13)), box(b"pitm", full, b"\0\1"),
            box(b"iloc", full, b"\x44\0", count, *places), box(b"iinf", full, count, *kinds),
            box(b"iref", full, box(b"dimg", b"\0\1", struct.pack(">H", len(tiles)), *parts)),
            box(b"iprp", properties, uses))
    return head(len(head(0)) + 8) + box(b"mdat", *[data for _, data in items])


def animated_webp(*colours):
    """Endless and 40x23. Each of a frame's five codes has one symbol, so dots take no bits."""
    def chunk(kind, body):
        return struct.pack("<4sI", kind, len(body)) + body
    size = b"\x27\0\0\x16\0\0"
    body = chunk(b"VP8X", b"\2\0\0\0" + size) + chunk(b"ANIM", bytes(6))
    for red, green, blue in colours:
        bits = 0x2f | 39 << 8 | 22 << 22
        for i, symbol in enumerate([green, red, blue, 255, 0]):
            bits |= (5 | symbol << 3) << 43 + 11 * i
        frame = chunk(b"VP8L", bits.to_bytes(16, "little"))
        body += chunk(b"ANMF", bytes(6) + size + struct.pack("<I", 333) + frame)
    return chunk(b"RIFF", b"WEBP" + body)


def pq(nits):
    light = (nits / 10000) ** (2610 / 16384)
    return ((3424 + 77216 * light) / (4096 + 76544 * light)) ** (2523 / 32)


class Formats(test_files.Files):
    def assert_unread(self, name):
        self.assert_refused(self.snakemux("show", name), f"{name}: ffmpeg {VERSION} cannot read it")

    def test_a_tiled_photo_is_whole_and_upright(self):
        tiles = []
        for colour in "red", "lime", "blue", "white", "red", "lime":
            self.ffmpeg("-y", "-f", "lavfi", "-i", f"color={colour}:s=64x64", "-frames:v", "1",
                        "-c:v", "libaom-av1", "-f", "obu", "tile")
            tiles.append(self.read("tile"))
        self.write("0.avif", tiled_avif(tiles, 3, 160, 92, 0))
        if RELEASE < (7, 0):
            return self.assert_unread("0.avif")
        corners = [RED, BLUE, GREEN, WHITE]  # clockwise from the top left
        for turns in range(4 if RELEASE >= (8, 0) else 1):  # Older ones do not read the turn.
            self.write("a.avif", tiled_avif(tiles, 3, 160, 92, turns))
            terminal = self.snakemux("show", "a.avif")
            left, right = (29, 50) if turns % 2 else (2, 77)
            places = [160 + left, 160 + right, 43 * 80 + right, 43 * 80 + left]
            expected = corners[turns:] + corners[:turns]
            terminal.wait(lambda _: [terminal.dots()[at] for at in places] == expected)
            terminal.press("q")
            self.assert_clean_exit(terminal)

    def test_a_tiled_photo_is_held_to_the_limit_of_size(self):
        if RELEASE < (7, 0):
            self.skipTest("this ffmpeg reads no tiles")
        self.ffmpeg("-f", "lavfi", "-i", "color=red:s=2048x2048", "-frames:v", "1", "-c:v",
                    "libaom-av1", "-cpu-used", "8", "-usage", "realtime", "-f", "obu", "tile")
        self.write("a.avif", tiled_avif([self.read("tile")] * 64, 8, 16000, 16000, 0, side=2048))
        self.assert_refused(self.snakemux("show", "a.avif"), "16000x16000 is past the limit")

    def test_a_photo_of_200_megapixels_is_shown(self):
        self.ffmpeg("-f", "lavfi", "-i", "color=red:s=16384x12288", "-frames:v", "1", "a.jpg")
        self.snakemux("show", "--crop", "a.jpg").wait(shows(RED))

    def test_one_frame_is_a_still_in_any_format(self):
        self.write("red.ppm", flat(255, 0, 0))
        self.write("blue.ppm", flat(0, 0, 255))
        self.ffmpeg("-framerate", "1", "-i", "red.ppm", "-loop", "0", "endless.gif",
                    "-loop", "-1", "once.gif", "a.png", "a.jpg")
        names = ["endless.gif", "once.gif", "a.png", "a.jpg"]
        if RELEASE >= (5, 1):
            self.ffmpeg("-i", "red.ppm", "-c:v", "libaom-av1", "a.avif")
            names.append("a.avif")
        if RELEASE >= (9, 0):
            self.write("a.webp", animated_webp((255, 0, 0)))
            names.append("a.webp")
        for name in names:
            with self.subTest(name):
                export = self.box.run(PROGRAM, "show", name, "blue.ppm", "--export", "-")
                self.assertAlmostEqual(test_export.frames(export.stdout)[0][0], 3, delta=0.1)
                terminal = self.snakemux("show", "--loop", name)
                terminal.wait(shows(RED))
                wait_until(lambda: not self.runs_ffmpeg(), lambda: "ffmpeg goes on", deadline_s=5)
                for _ in range(10):
                    terminal.wait_quiet(0.02)
                    self.assertFalse(self.runs_ffmpeg())
                terminal.press("q")
                self.assert_clean_exit(terminal)

    def runs_ffmpeg(self):
        return b"ffmpeg\n" in [process_file(pid, "comm") for pid in self.box.pids()]

    def test_hdr_is_tone_mapped(self):
        """Half of paper's light, in the red of an ordinary screen, is 186,0,0 at a gamma of 2.2."""
        self.box.env["COLORTERM"] = "truecolor"
        red = [203 / 2 * share for share in (0.6274, 0.0691, 0.0164)]
        for transfer, signal, expected in [("smpte2084", [pq(nits) for nits in red], (186, 0, 0)),
                                           ("smpte2084", [pq(1000)] * 3, (253, 253, 253)),
                                           ("arib-std-b67", [0.75] * 3, (240, 240, 240))]:
            dot = struct.pack(">3H", *[round(65535 * value) for value in signal])
            self.write("a.ppm", b"P6 80 46 65535\n" + dot * 80 * 46)
            tags = f"setparams=color_primaries=bt2020:color_trc={transfer}:colorspace=bt2020nc"
            self.ffmpeg("-y", "-i", "a.ppm", "-c:v", "ffv1", "-color_trc", transfer, "-colorspace",
                        "bt2020nc", "-vf", f"scale=out_color_matrix=bt2020,format=yuv420p10,{tags}",
                        "a.mkv")
            near = {rgb(r, g, b) for r in range(expected[0] - 4, min(expected[0] + 5, 256))
                    for g in range(max(expected[1] - 4, 0), min(expected[1] + 20, 256))
                    for b in range(max(expected[2] - 4, 0), min(expected[2] + 20, 256))}
            terminal = self.snakemux("show", "a.mkv")
            terminal.wait(lambda _: set(terminal.dots()) <= near)
            terminal.press("q")
            self.assert_clean_exit(terminal)

    def test_a_webm_keeps_its_transparency(self):
        row = bytes(4 * 20) + b"\0\0\0\xff" * 40 + bytes(4 * 20)
        self.write("a.png", test_files.png(80, 46, row * 46))
        for encoder in "libvpx", "libvpx-vp9":
            self.ffmpeg("-i", "a.png", "-c:v", encoder, "-auto-alt-ref", "0",
                        "-pix_fmt", "yuva420p", f"{encoder}.webm")
            terminal = self.snakemux("show", f"{encoder}.webm")
            terminal.wait(lambda _: terminal.dots()[5:80:35] == [WHITE, BLACK, WHITE])

    def assert_loops(self, terminal):
        for colour in RED, BLUE, RED, BLUE:
            terminal.wait(shows(colour))
        terminal.press("q")
        self.assert_clean_exit(terminal)

    def test_an_endless_animation_loops(self):
        self.write("frames", flat(255, 0, 0) + flat(0, 0, 255))
        self.ffmpeg("-f", "ppm_pipe", "-framerate", "3", "-i", "frames",
                    "-loop", "0", "a.gif", "-plays", "0", "a.apng")
        for name in "a.gif", "a.apng":
            self.assert_loops(self.snakemux("show", name))
            self.assert_loops(self.box.start("sh", "-c", f'cat {name} | "$0" show -', PROGRAM))

    def test_an_endless_gif_with_no_frame_is_refused(self):
        self.write("a.gif", b"GIF89a\1\0\1\0\x80" + bytes(8) + b"!\xff\x0bNETSCAPE2.0\3\1\0\0\0;")
        self.assert_refused(self.snakemux("show", "a.gif"), "a.gif: ffmpeg")

    def test_an_animated_webp_loops_or_the_version_is_blamed(self):
        self.write("a.webp", animated_webp((255, 0, 0), (0, 0, 255)))
        if RELEASE < (9, 0):
            return self.assert_unread("a.webp")
        self.assert_loops(self.snakemux("show", "a.webp"))

    def test_a_heic_or_a_codec_that_ffmpeg_does_not_know_gets_its_version(self):
        self.write("a.heic", box(b"ftyp", b"heic", bytes(4), b"mif1heic") + box(b"mdat", bytes(99)))
        self.make_red("a.avi")
        self.write("a.avi", self.read("a.avi").replace(b"FMP4", b"NEW1"))
        self.assert_unread("a.heic")
        self.assert_unread("a.avi")
