"""The arena: alone, with guests of this account, and with friends through a real sshd."""
import re

from case import HEAD, STILL, Case, head
from sandbox import PROGRAM
from sshd import Sshd
from terminal import CONTROL_Z, DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP


def standings(screen):
    """Each name's points."""
    rows = "  ".join([line for line in screen.lines if line.strip(" ─")][:2])
    return {name: int(points) for name, points in re.findall(r"([A-Z][a-z]+(?: \d)?) +(\d+)", rows)}


def clock(screen):
    found = re.search(r" (\d):(\d\d)", screen.lines[-1])
    return found and 60 * int(found[1]) + int(found[2])


def own_line(screen, name):
    return re.match(rf" {name}  \d(st|nd|rd|th) ", screen.lines[-1])


class Arena(Case):
    def host(self, *arguments, **options):
        host = self.snakemux("play", "--mode", "arena", *arguments, **options)
        host.wait(lambda s: clock(s) == 180 and head(s))
        return host

    def wait_for_moves(self, terminal, seconds=2):
        then = clock(terminal.wait(clock))
        return terminal.wait(lambda s: clock(s) and clock(s) <= then - seconds)


class Alone(Arena):
    def test_one_key_of_the_title_opens_six_snakes_at_full_size(self):
        terminal = self.snakemux()
        terminal.wait_for("Arena")
        terminal.press("a")
        screen = terminal.wait(lambda s: len(standings(s)) == 6 and own_line(s, "You") and head(s))
        self.assertEqual(screen.pixels(HEAD), [head(screen)])
        windows = "".join(self.box.run("tmux", "-NS", socket, "list-windows", "-aF",
                                       "#{?window_marked_flag,#{eyes},}").stdout
                          for socket in self.box.sockets("rows*"))
        self.assertEqual(re.findall(r"colour\d+", windows)[0], f"colour{HEAD}")

    def test_a_round_ends_on_a_podium_and_is_replayed_exported_and_played_again(self):
        terminal = self.host("--snakes", 3, "--rival", "hard", "--size", "small", "--tick", 2,
                             "--seed", 1)
        terminal.press(ENTER)
        terminal.wait(lambda s: "Enter again" in s.text and len(standings(s)) == 3)
        terminal.wait_quiet(0.7)
        terminal.press(ENTER)
        terminal.wait(clock)
        terminal.wait_for("Wins: ")
        podium = terminal.wait_quiet(0.7)
        tally, end = re.search(r"Wins:(.*)", podium.text)[1], standings(podium)
        self.assertEqual(sum(map(int, re.findall(r" (\d)\b", tally))), 2)
        terminal.press("q")
        self.assert_clean_exit(terminal)
        replay = self.snakemux("replay")
        replay.wait(lambda s: "Enter again" in s.text and standings(s) == end)
        exported = self.box.run(PROGRAM, "replay", "--export", "round.conf")
        self.assertEqual(exported.returncode, 0, exported.stderr)
        alone = self.box.start("tmux", "-L", "clip", "-f", "round.conf")
        alone.wait(lambda s: len(standings(s)) == 3 and sum(standings(s).values()) > 0)

    def test_the_xray_lists_the_windows_while_it_runs(self):
        terminal = self.host("--tick", 50)
        terminal.press(ENTER + "x")
        terminal.wait_for("rename-window")

    def test_the_xrays_text_line_leaves_room_for_the_badge(self):
        terminal = self.snakemux("play", "--mode", "arena", "--name", "Bartholomew Junior",
                                 "--friend", size=(72, 24))
        terminal.wait_for("3:00")
        terminal.press("px")
        terminal.wait_for(" windows (")
        self.assertRegex(terminal.wait_quiet().text, r"Junior .* (renames?|and a mark)  +3:00")


class Guests(Arena):
    def join(self, words, **options):
        guest = self.snakemux("join", **options)
        guest.wait_for(words)
        return guest

    def test_seven_guests_each_have_their_own_line_and_the_eighth_waits(self):
        host = self.host("--snakes", 8, "--name", "Zoe", "--tick", STILL)
        guests = [self.join(f" Guest {number} ") for number in range(1, 8)]
        for number, guest in enumerate(guests, 1):
            guest.wait(lambda s: own_line(s, f"Guest {number}"))
        host.wait(lambda s: own_line(s, "Zoe"))
        self.assertEqual(len({t.screen().backgrounds[-1][1] for t in guests + [host]}), 8)
        last = self.join("Watching, 1st in line")
        host.wait_for("Next: Guest 8")
        guests[2].press("q")
        last.wait(lambda s: own_line(s, "Guest 8"))

    def test_a_guests_key_turns_their_own_snake_and_starts_nothing(self):
        host = self.host("--tick", STILL)
        guest = self.join(" Guest 1 ")
        before = host.wait_quiet()
        guest.press(ENTER)
        changed = set()
        for key in UP, RIGHT, DOWN, LEFT:
            guest.press(key)
            after = host.wait_quiet()
            changed |= {(x, y) for y in range(23) for x in range(40)
                        if after.glyph(x, y) != before.glyph(x, y)}
        self.assertEqual(len(changed), 1)
        self.assertNotIn(head(before), changed)
        self.assertIn("arrows start", after.text)

    def test_a_small_terminal_is_told_and_changes_nothing_until_it_grows(self):
        host = self.host("--tick", STILL)
        before = host.wait_quiet()
        small = self.join("Watching: enlarge to 80x23 to play", size=(60, 20))
        self.assertEqual(host.wait_quiet().backgrounds[:-1], before.backgrounds[:-1])
        small.resize(80, 24)
        small.wait(lambda s: own_line(s, "Guest 1"))

    def test_neither_a_stalled_guest_nor_a_stalled_host_stops_the_round(self):
        host = self.host("--tick", 60)
        guest = self.join(" Guest 1 ")
        host.press(ENTER)
        for stalled, other in (guest, host), (host, guest):
            self.wait_for_moves(stalled)
            stalled.reading.clear()
            self.assertNotIn("Paused", self.wait_for_moves(other, 8).text)
            stalled.reading.set()
            self.assertNotIn("Paused", self.wait_for_moves(stalled).text)


class Friends(Arena):
    def test_three_friends_take_over_in_mid_round_and_can_only_steer_and_watch(self):
        sshd = Sshd(self.box)
        self.addCleanup(sshd.close)
        names = "Ada", "Bo", "Cy"
        for name in names:
            sshd.invite(name)
        host = self.host("--friend", "--name", "Zoe", "--tick", 150)
        host.press(ENTER)
        self.wait_for_moves(host)
        friends = [sshd.ssh(name) for name in names]
        for name, friend in zip(names, friends):
            friend.wait(lambda s: own_line(s, name))
        host.wait(lambda s: set(standings(s)) == {"Zoe", "Adder", "Boa", *names})
        [screen] = self.box.sockets("screen")

        def state():
            return self.box.tmux(screen, "list-panes", "-aF", "#S #D #{pane_in_mode}", ";",
                                 "list-clients", "-F", "#S #{client_pid} #{client_prefix}")
        before = state()
        for friend in friends:
            friend.press("\002c\002:\002[px?.r+" + CONTROL_Z + ENTER + ESCAPE)
        self.assertNotRegex(self.wait_for_moves(host).text, "Paused|Resume|Help|rename")
        self.assertEqual(state(), before)

        friends[0].press("qq")  # From 3.6, tmux may still be waiting to join the first to Escape.
        self.assertEqual(friends[0].wait_exit(), 0)
        host.wait(lambda s: len(standings(s)) == 6 and "Ada" not in standings(s))
        friends[0] = sshd.ssh("Ada")
        friends[0].wait(lambda s: own_line(s, "Ada"))
        host.press(ESCAPE)
        host.wait_for("Resume")
        host.press("p")
        host.wait_for("Stars")
        for friend in friends:
            friend.wait_for("the host has left the match")
            self.assertNotIn(b"Stars ", friend.output())
