"""conf/alone.conf, copied to an account that has tmux and no snakemux."""
import re
import shutil

from case import APPLE, BODY, EYES, FIELD, HEAD, Case, Player, eyes, head, score
from sandbox import CHECKOUT, process_file
from terminal import CONTROL_C, CONTROL_Z, DOWN, ENTER, LEFT, RIGHT, UP, Screen, wait_until

WIDTH, HEIGHT = 30, 16
START = [(5, 8), (6, 8), (7, 8)]
MOVE = "set-hook -R alert-activity"
NEVER_MS = 10 ** 7
AWKWARD = "it's a \"new\" $HOME; `x` #{pid} #(x) %1 {a,b} \\ é/-my\tsnake;"


def board(screen):
    """The screen without its margins, or None until all the rows have come."""
    left = (len(screen.lines[0]) - 2 * WIDTH) // 2
    lines, backgrounds = ([row[left:left + 2 * WIDTH] for row in rows[:HEIGHT + 1]]
                          for rows in (screen.lines, screen.backgrounds))
    found = Screen(2 * WIDTH, "".join(lines), sum(backgrounds, []))
    return found if len(found.pixels(FIELD, HEAD, BODY[0], APPLE)) == WIDTH * HEIGHT else None


def shows(screen, snake):
    return head(screen) == snake[-1] and set(screen.pixels(BODY[0])) == set(snake[:-1])


def window(cell):
    return f"{cell[1]}:{cell[0]}"


def wait_board(terminal, test):
    return board(terminal.wait(lambda s: board(s) and test(board(s))))


def wait_new_game(terminal):
    return wait_board(terminal, lambda s: shows(s, START) and eyes(s) == EYES["right"]
                      and len(s.pixels(APPLE)) == 1 and score(s) == 0 and "an arrow" in s.text)


class Alone(Case):
    def setUp(self):
        super().setUp()
        (self.home / "bin").mkdir()
        for program in "tmux", "sh", "cat", "rm":
            (self.home / "bin" / program).symlink_to(shutil.which(program))
        self.box.env["PATH"] = str(self.home / "bin")
        self.copy("alone.conf")

    def copy(self, name):
        (self.home / name).parent.mkdir(exist_ok=True)
        return shutil.copy(CHECKOUT / "conf/alone.conf", self.home / name)

    def open(self, name="alone.conf", server=("-L", "snake"), **options):
        terminal = self.box.start("tmux", *server, "-f", name, **options)
        wait_new_game(terminal)
        return terminal

    def private_sockets(self):
        return list(self.home.glob("tmux-*/private-snake-*"))

    def assert_gone(self, but=()):
        self.assert_nothing_left(but, deadline_s=10)
        self.assertEqual(self.private_sockets(), [])


class Rules(Alone):
    """Where a test must be exact it stops the clock, and asks the game's server for each move."""

    def setUp(self):
        super().setUp()
        self.terminal = self.open()
        self.socket, = self.private_sockets()

    def tmux(self, *commands):
        (self.home / "commands").write_text("".join(f"{command}\n" for command in commands))
        return self.box.tmux(self.socket, "source-file", "commands")

    def lay(self, snake, apple=(0, 0), **variables):
        """Replaces the board with a snake that is heading right."""
        x, y = snake[-1]
        variables.update(x=x, y=y, body=" ".join(map(window, snake)))
        self.tmux("run -C 'rename-window -t #{apple} colour234'",
                  *(f"rename-window -t {window(cell)} colour234" for cell in START),
                  *(f"rename-window -t {window(cell)} colour77" for cell in snake),
                  f"rename-window -t {window(apple)} colour196",
                  "select-pane -M", f"select-pane -m -t {window(snake[-1])}",
                  *(f"setenv -g {name} '{value}'" for name, value in variables.items()))
        self.wait(lambda s: shows(s, snake) and s.pixels(APPLE) == [apple])

    def move(self, count=1):
        self.tmux(*[MOVE] * count)

    def turn(self, keys, way):
        self.terminal.press(keys)
        self.wait(lambda s: eyes(s) == EYES[way])

    def wait(self, test):
        return wait_board(self.terminal, test)

    def wait_snake(self, *snake):
        return self.wait(lambda s: shows(s, snake))

    def assert_rests(self, *snake):
        self.terminal.wait_quiet(0.5)
        self.wait_snake(*snake)

    def test_from_a_pipe_it_says_why_it_cannot_play_and_opens_nothing(self):
        player = Player(self)
        before = player.state()
        result = self.box.run("sh", "-c", 'cat alone.conf | tmux -S "$0" source-file -',
                              player.socket)
        self.assertEqual((result.returncode, player.state()), (1, before))
        self.assertIn("save it to a file", result.stderr)

    def test_a_pixel_is_a_window_and_only_tmux_runs(self):
        screen = self.wait_snake(*START)
        windows = self.box.tmux(self.socket, "list-windows", "-a", "-F", "#S:#I #W").splitlines()
        self.assertLessEqual({f"{y}:{x} colour{screen.colour(x, y)}" for x in range(WIDTH)
                              for y in range(HEIGHT) if (x, y) != START[-1]}, set(windows))
        self.assertEqual(self.box.tmux(self.socket, "display", "-p", "-t", "{marked}", "#S:#I"),
                         "8:7\n")

        def programs():
            return {process_file(pid, "comm").split(b":")[0].strip() for pid in self.box.pids()}
        wait_until(lambda: programs() == {b"tmux", b"cat"}, lambda: str(programs()))

    def test_still_until_the_first_arrow_whatever_else_is_pressed(self):
        self.terminal.press("zp\002c\004\034" + CONTROL_Z + ENTER)
        self.assert_rests(*START)
        self.terminal.press(DOWN)
        self.wait(lambda s: head(s) and head(s)[0] == 7 and head(s)[1] != 8)

    def test_x_shows_the_names_around_the_head_as_it_moves_and_then_the_picture(self):
        self.lay([(20, 3), (21, 3), (22, 3)], apple=(21, 9))
        self.terminal.press("x")
        self.terminal.wait(lambda s: "21:colour77  22:colour77  23:colour234" in s.lines[3]
                           and "21:colour196" in s.lines[9])
        self.move(4)
        self.terminal.wait(lambda s: "25:colour77  26:colour77  27:colour234" in s.lines[3]
                           and all("28:colour234" in line for line in s.lines[:HEIGHT]))
        self.terminal.press("x")
        self.wait_snake((24, 3), (25, 3), (26, 3))

    def test_every_edge_wraps_and_the_eyes_lead(self):
        self.lay([(27, 0), (28, 0), (29, 0)], apple=(9, 9), pace=NEVER_MS)
        self.terminal.press(RIGHT)
        self.wait_snake((28, 0), (29, 0), (0, 0))
        for key, way, cell in [(UP, "up", (0, 15)), (LEFT, "left", (29, 15)),
                               (DOWN, "down", (29, 0))]:
            self.turn(key, way)
            self.move()
            self.wait(lambda s: head(s) == cell)
        self.wait_snake((0, 15), (29, 15), (29, 0))

    def test_two_quick_turns_both_count_and_a_reversal_does_not(self):
        self.lay(START, pace=NEVER_MS)
        self.terminal.press(LEFT)
        self.wait_snake((6, 8), (7, 8), (8, 8))
        self.turn(LEFT + UP + DOWN + LEFT + RIGHT, "left")
        self.move(3)
        self.wait_snake((8, 7), (7, 7), (6, 7))

    def test_apples_score_grow_and_quicken_the_pace_to_a_floor(self):
        self.lay(START)
        paces = []
        for x in range(8, WIDTH):
            paces.append(int(self.box.tmux(self.socket, "display", "-p", "#{pace}")))
            self.tmux(f"rename-window -t 8:{x} colour196", MOVE)
        self.wait(lambda s: score(s) == 22 and shows(s, [(x, 8) for x in range(5, WIDTH)]))
        self.assertEqual(paces, [*range(130, 70, -3), 70, 70])

    def test_an_apple_misses_a_snake_that_fills_the_board(self):
        path = [((x - y) % WIDTH, y) for y in range(HEIGHT) for x in range(WIDTH)]
        self.lay(path[:-2], apple=path[-2], score=len(path) - 5, pace=NEVER_MS)
        self.terminal.press(RIGHT)
        self.wait(lambda s: shows(s, path[:-1]) and s.pixels(APPLE) == path[-1:])
        self.move()
        self.wait(lambda s: shows(s, path) and "You win" in s.text and score(s) == 477)
        self.terminal.press(ENTER)
        wait_new_game(self.terminal)

    def test_the_head_may_follow_the_tail(self):
        self.lay([(7, 7), (7, 8), (6, 8), (6, 7)], pace=NEVER_MS)
        self.terminal.press(RIGHT)
        screen = self.wait_snake((7, 8), (6, 8), (6, 7), (7, 7))
        self.assertNotIn("Game over", screen.text)

    def test_a_death_says_so_and_enter_plays_again(self):
        self.lay([(x, 3) for x in range(5)], score=2)
        self.terminal.press(UP + LEFT + DOWN)
        self.wait(lambda s: "Game over" in s.text and eyes(s) == "xx" and score(s) == 2)
        self.terminal.press(RIGHT + "p")
        self.assert_rests((4, 3), (4, 2), (3, 2), (3, 3))
        self.wait(lambda s: "Game over" in s.text and eyes(s) == "xx")
        self.terminal.press(ENTER)
        wait_new_game(self.terminal)
        self.terminal.press(UP)
        self.wait(lambda s: head(s) and head(s)[1] < 6)

    def test_p_pauses_and_goes_on(self):
        self.terminal.press(RIGHT + "p")
        self.terminal.wait_for("Paused")
        paused = head(board(self.terminal.wait_quiet(0.5)))
        self.terminal.press("p")
        self.wait(lambda s: head(s) and (head(s)[0] - paused[0]) % WIDTH > 2)

    def test_a_short_pause_starts_no_second_clock(self):
        self.lay(START, pace=NEVER_MS)
        self.turn(RIGHT + "ppp" + UP, "up")
        self.assert_rests((6, 8), (7, 8), (8, 8))

    def test_a_terminal_that_shrinks_is_told_and_pauses(self):
        for size in (59, 18), (60, 17):
            self.terminal.press(RIGHT)
            self.terminal.wait_for("Playing")
            self.terminal.resize(*size)
            self.terminal.wait_for("Needs 60x18")
            wait_until(lambda: "Paused" in self.box.tmux(self.socket, "list-windows", "-t", "16"),
                       lambda: "it plays on")
            self.terminal.resize(60, 18)
            self.wait(lambda s: "Paused" in s.text)


class Servers(Alone):
    def test_a_small_terminal_is_told_and_plays_once_it_is_larger(self):
        terminal = self.box.start("tmux", "-L", "snake", "-f", "alone.conf", size=(40, 6))
        terminal.wait_for("Needs 60x18")
        terminal.resize(100, 30)
        wait_new_game(terminal)

    def test_two_run_at_once_and_each_way_out_leaves_nothing(self):
        first = self.open()
        pids = self.box.pids()
        for leave in (lambda t: t.press("q"), lambda t: t.press(CONTROL_C), lambda t: t.hang_up(),
                      lambda t: t.kill()):
            second = self.open(self.home / "alone.conf", cwd="/")
            second.press(UP)
            wait_board(second, lambda s: eyes(s) == EYES["up"])
            leave(second)
            self.assert_nothing_left(pids, deadline_s=10)
        wait_new_game(first)
        first.press("q")
        self.assertEqual(first.wait_exit(), 0)
        self.assert_gone()

    def test_closing_the_terminal_while_the_board_is_built_leaves_nothing(self):
        terminal = self.box.start("tmux", "-L", "snake", "-f", "alone.conf")
        wait_until(lambda: len(self.box.pids()) > 8, lambda: terminal.screen().text)
        terminal.hang_up()
        self.assert_gone()

    def test_without_a_socket_name_later_sessions_are_the_players_own(self):
        """The default socket is the sandbox's, by TMUX_TMPDIR."""
        for leave in lambda t: t.press("q"), lambda t: t.hang_up():
            terminal = self.open(server=())
            socket, = self.home.glob("tmux-*/default")
            self.box.tmux(socket, "new-session", "-d", "-s", "work")
            leave(terminal)
            wait_until(lambda: self.box.tmux(socket, "list-sessions", "-F", "#S") == "work\n"
                       and not self.private_sockets(), lambda: terminal.screen().text)
            query = "#{status} #{prefix} #{pane_start_command}"
            self.assertEqual(self.box.tmux(socket, "display", "-pt", "work:", query), "on C-b \n")
            self.box.tmux(socket, "kill-session", "-t", "work")
            self.assert_gone()

    def test_any_name_in_any_folder(self):
        self.copy(AWKWARD)
        self.open(AWKWARD).press("q")
        self.assert_gone()

    def test_saved_with_crlf(self):
        if re.search(r" 3\.[234]\D", self.box.run("tmux", "-V").stdout):
            self.skipTest("before 3.5, tmux takes the CR of a blank line for a command")
        path = self.home / "alone.conf"
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
        self.open()

    def test_source_file_opens_a_window_and_changes_nothing_else(self):
        self.copy(AWKWARD)
        player = Player(self, "set -g remain-on-exit on\nset -g base-index 1\n")
        before = player.state()
        for name in "alone.conf", "*/*snake*":
            player.tmux("source-file", name)
            wait_new_game(player.terminal)
            self.assertEqual([line for line in player.state().splitlines()
                              if ":snake:" not in line and ":edit:" not in line],
                             [line for line in before.splitlines() if ":edit:" not in line])
            player.terminal.press(UP)
            wait_board(player.terminal, lambda s: head(s) and head(s)[1] < 6)
            if name == "alone.conf":
                player.terminal.press("q")
            else:
                player.tmux("kill-window", "-t", "work:snake")
            player.wait_for_state(before)
            self.assert_gone(player.pids)

    def test_a_players_config_that_sources_it_is_left_alone(self):
        player = Player(self, "source-file alone.conf\n")
        self.assertNotIn("snake", player.state().lower())
