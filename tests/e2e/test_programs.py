"""Anyone's program as a snake."""
import http.server
import json
import re
import shlex
import signal
import threading

from case import CHECKOUT, EYES, HEAD_2, PROGRAM, STILL, Case, eyes, head
from terminal import CONTROL_C, ENTER, wait_until

STARTER, BRIDGE = CHECKOUT / "docs/examples/snake.py", CHECKOUT / "docs/examples/bridge.py"
UP = "while read -r line; do echo up; done"
COPYING = 'while read -r line; do printf "%s\\n" "$line" >>requests; echo up; done'


class Programs(Case):
    def program(self, script, name="mine"):
        (self.home / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.home / name).chmod(0o755)
        return f"./{name}"

    def requests(self):
        path = self.home / "requests"
        return [json.loads(line) for line in path.read_text().split("\n")[:-1]
                ] if path.exists() else []

    def sim(self, *arguments, status=0):
        result = self.box.run(PROGRAM, "sim", "--size", "11x11", *arguments)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assert_nothing_left()
        return result

    def table(self, *arguments):
        """A row for each snake, by the columns' names."""
        heads, *rows = self.sim(*arguments).stdout.split("\n\n")[1].splitlines()
        return [dict(zip(heads.split()[1:], map(float, row.split()[-9:]))) for row in rows]


class Requests(Programs):
    def test_a_request_has_battlesnakes_shape_and_up_adds_to_y(self):
        self.sim("--pilot", self.program(COPYING), "--mode", "walls", "--seed", 987654321)
        first, second, *_, last = self.requests()
        self.assertEqual(set(first), {"game", "turn", "board", "you"})
        self.assertEqual(set(first["game"]), {"id", "ruleset", "map", "timeout", "source"})
        self.assertEqual(set(first["you"]), {"id", "name", "health", "body", "head", "length",
                                             "latency", "shout", "squad", "customizations"})
        self.assertEqual(first["board"]["snakes"], [first["you"]])
        self.assertEqual(first["you"]["body"], [{"x": x, "y": 5} for x in (2, 1, 0)])
        self.assertEqual((second["turn"], second["you"]["head"]), (1, {"x": 2, "y": 6}))
        self.assertEqual((last["you"]["head"]["y"], last["game"]["id"]), (10, "1"))
        self.assertEqual((first["game"]["ruleset"]["name"], first["board"]["hazards"],
                          len(first["board"]["food"])), ("solo", [], 1))

    def test_walls_and_poison_are_hazards(self):
        self.sim("--pilot", self.program(COPYING), "--mode", "garden")
        board = self.requests()[0]["board"]
        self.assertTrue(board["hazards"] and board["food"])
        (self.home / "requests").unlink()
        (self.home / "box.nsnake").write_text(
            "start\n#######\n#    ##\n#  @  #\n#     #\n#######\nend\n")
        self.sim("--pilot", "mine", "--level", "./box.nsnake")
        self.assertEqual(self.requests()[0]["board"]["hazards"], [{"x": 4, "y": 2}])

    def test_seats_go_round_and_each_round_is_a_game(self):
        self.sim("--rival", self.program(COPYING) + ",hard", "--games", 2)
        starts = [request for request in self.requests() if request["turn"] == 0]
        self.assertEqual([(start["game"]["id"], start["you"]["id"]) for start in starts],
                         list(zip("123456", ["P1"] * 3 + ["P2"] * 3)))

    def test_the_arena_lists_only_the_living_and_any_name_is_good_json(self):
        self.sim("--mode", "arena", "--pilot", self.program(COPYING, 'a "b\\ é'))
        requests = self.requests()
        self.assertEqual({request["you"]["name"] for request in requests}, {'a "b\\ é'})
        self.assertTrue(all(request["you"] in request["board"]["snakes"] for request in requests))
        self.assertLess(len(requests), 1440)
        self.assertLess(min(len(request["board"]["snakes"]) for request in requests), 6)


class Sim(Programs):
    def test_one_seed_gives_one_table_in_which_the_starter_beats_easy(self):
        tables = [self.table("--rival", f"{STARTER},easy", "--games", 10, "--seed", 2028)
                  for _ in range(2)]
        for row in tables[0] + tables[1]:
            del row["ms/move"]
        self.assertEqual(tables[0], tables[1])
        self.assertGreaterEqual(tables[0][0]["Wins"], 8)

    def test_the_starter_plays_every_mode(self):
        for mode in "wrap", "walls", "garden", "wild", "versus-wrap", "arena":
            with self.subTest(mode):
                self.assertGreater(self.table("--pilot", STARTER, "--mode", mode)[0]["Points"], 5)

    def test_the_arena_plays_with_rivals_alone(self):
        hard, easy = self.table("--mode", "arena", "--snakes", 2, "--rival", "hard,easy")
        self.assertGreater(hard["Points"], easy["Points"])

    def test_rivals_alone_in_versus_print_one_line(self):
        said = self.sim("--mode", "versus-wrap", "--rival", "easy", "--size", "small",
                        "--games", 30).stdout
        self.assertEqual(said, "games 30 won 9 lost 11 drawn 10 mean 439 moves\n")

    def test_crlf_case_and_blank_lines_read_like_a_clean_answer(self):
        loose = self.program(r"while read -r line; do printf '\n UP \r\n'; done")
        row, = self.table("--pilot", loose, "--mode", "walls", "--games", 3)
        self.assertEqual((row["Wall"], row["Late"]), (3, 0))

    def test_a_late_answer_is_counted_and_never_taken_for_the_next(self):
        # The second answer comes only when the third request shows that it is too late.
        late = self.program('read -r a; echo right; read -r a; read -r a; echo up; echo right\n'
                            'while read -r a; do printf "%s\\n" "$a" >>requests; echo right; done')
        row, = self.table("--pilot", late, "--mode", "walls")
        self.assertGreaterEqual(row["Late"], 1)
        self.assertEqual({request["you"]["head"]["y"] for request in self.requests()}, {5})

    def test_a_fault_is_named_and_leaves_no_process(self):
        for script, cause in [("echo oops >&2; exit 3", "oops\nsnakemux: ./mine exited with"),
                              ("kill -s KILL $$", "./mine was killed"),
                              ("read -r a; echo north; sleep 99", "./mine answered 'north'"),
                              ("yes up", "./mine floods"),
                              ("yes ''", "./mine floods"),
                              ("cat /dev/zero", "./mine floods"),
                              ("sleep 99", "./mine has not read its input"),
                              ("cat >/dev/null", "./mine has not answered")]:
            with self.subTest(script):
                program = self.program(f"timeout 99 sleep 99 >/dev/null 2>&1 &\n{script}")
                self.assertIn(cause, self.sim("--pilot", program, status=1).stderr)

    def test_a_file_that_cannot_run_says_why(self):
        for text, mode, status, cause in [("#!/bin/sh\n", 0o644, 2, "chmod +x"),
                                          ("#!/bin/sh\r\n", 0o755, 2, "CRLF"),
                                          ("#!/no/such\n", 0o755, 1, "is not installed"),
                                          ("print(1)\n", 0o755, 1, "needs a first line")]:
            (self.home / "mine").write_bytes(text.encode())
            (self.home / "mine").chmod(mode)
            self.assertIn(cause, self.sim("--pilot", "mine", status=status).stderr)

    def test_a_killed_sim_leaves_no_process(self):
        stubborn = self.program(f"trap '' TERM HUP; touch begun; {UP}; sleep 99")
        terminal = self.snakemux("sim", "--pilot", stubborn, "--games", 1000000)
        wait_until((self.home / "begun").exists, lambda: "it has not begun")
        terminal.process.send_signal(signal.SIGKILL)
        self.assert_nothing_left(deadline_s=10)

    def test_the_printed_command_shows_the_first_lost_game_without_the_program(self):
        self.box.env["XDG_DATA_HOME"] = str(self.home / "it's mine")
        said = self.sim("--rival", self.program(UP) + ",hard", "--games", 3).stdout
        self.assertIn("./mine first lost game 1, starting on the left", said)
        self.program("touch started")
        terminal = self.box.start(*shlex.split(said.splitlines()[-1]))
        terminal.wait_for("Rounds 0:0")
        terminal.press("p" + "." * 6)
        terminal.wait_for("Rounds 0:1")
        self.assertFalse((self.home / "started").exists())

    def test_the_bridge_plays_a_server(self):
        heard = []

        class Server(http.server.BaseHTTPRequestHandler):
            def do_POST(self):
                state = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                heard.append((self.path, state["you"]["head"]["y"]))
                self.send_response(200)
                self.end_headers()
                self.wfile.write(b'{"move": "down", "shout": "hi"}')

            def log_message(self, *_):
                pass

        server = http.server.HTTPServer(("127.0.0.1", 0), Server)
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.box.env["BATTLESNAKE_URL"] = f"http://127.0.0.1:{server.server_port}/"
        self.sim("--pilot", BRIDGE, "--mode", "walls", "--games", 2)
        game = [("/start", 5), *(("/move", y) for y in range(5, -1, -1)), ("/end", 0)]
        self.assertEqual(heard[:15], (game * 2)[:15])


class OnScreen(Programs):
    def data(self, name):
        return self.home / ".local/share/snakemux" / name

    def test_a_program_steers_against_a_person_and_its_errors_wait_for_the_end(self):
        program = self.program(f"echo thinking hard >&2; {COPYING}")
        terminal = self.snakemux("play", "--mode", "versus-wrap", "--rival", program)
        terminal.wait_for("rival ./mine")
        wait_until(self.requests, lambda: "no request")
        self.assertEqual(self.requests()[0]["game"]["timeout"], 125)
        terminal.press("s")
        terminal.wait(lambda s: eyes(s, HEAD_2) == EYES["up"])
        self.assertNotIn(b"thinking", terminal.output())
        terminal.press("q")
        self.assert_clean_exit(terminal)
        terminal.wait_for("thinking hard")
        self.assertIn("\nranked no\nboard medium\nrival ./mine\n",
                      self.data("replays/last").read_text())

    def test_each_faulty_program_is_named_and_lateness_only_while_it_lasts(self):
        for name, script in [("gone", "exit 3"), ("odd", "read -r _; echo what; sleep 99"),
                             ("slow", "sleep 3; while read -r _; do echo up; done")]:
            (self.home / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.home / name).chmod(0o755)
        terminal = self.snakemux("play", "--mode", "arena", "--rival", "./gone,./odd")
        terminal.wait_for("3:00")
        terminal.press(ENTER)
        terminal.wait_for("gone exited with status 3")
        terminal.wait_for("odd answered 'what'")
        terminal.press("q")
        terminal = self.snakemux("play", "--mode", "arena", "--rival", "./slow")
        terminal.wait_for("3:00")
        terminal.press(ENTER)
        terminal.wait_for("slow answers late")
        terminal.wait(lambda s: "arrows steer" in s.text and "slow answers" not in s.text, 60)

    def test_a_guest_does_not_queue_where_programs_hold_every_seat(self):
        host = self.snakemux("play", "--mode", "arena", "--snakes", 2, "--rival", self.program(UP))
        host.wait_for("3:00")
        self.snakemux("join").wait_for("Watching: programs hold the seats")
        self.assertNotIn("Next:", host.wait_quiet().text)

    def test_a_silent_program_does_not_hold_up_a_person(self):
        terminal = self.snakemux("play", "--rival", self.program("cat >requests"), "--tick", 20)
        terminal.wait_for("Rounds 0:0")
        terminal.press("w")
        terminal.wait_for("mine answers late")
        terminal.wait_for("mine has not answered")
        self.assertEqual([request["turn"] for request in self.requests()], [0, 1])
        terminal.press(CONTROL_C)
        self.assert_clean_exit(terminal)
        terminal.wait_for("snakemux: ./mine has not answered in 5 seconds")

    def test_with_no_person_the_game_waits_and_leaves_a_replay_but_no_save(self):
        slow = self.program(COPYING.replace("echo up", "sleep 0.03; echo up"))
        terminal = self.snakemux("play", "--pilot", slow, "--mode", "walls", "--tick", 1)
        terminal.wait_for("hit a wall")
        requests = self.requests()
        self.assertEqual([request["turn"] for request in requests], list(range(len(requests))))
        self.assertEqual(requests[1]["you"]["head"]["y"], requests[0]["you"]["head"]["y"] + 1)
        terminal.press("q")
        self.assert_clean_exit(terminal)
        self.program("touch started")
        self.snakemux("replay").wait_for("hit a wall")
        self.assertFalse((self.home / "started").exists())
        self.assertEqual(list(self.data("games").glob("[0-9]*")), [])

    def test_the_keys_work_while_it_is_waited_for(self):
        terminal = self.snakemux("play", "--pilot", self.program("sleep 99"), "--tick", 1)
        terminal.wait(head)
        terminal.press("p")
        self.assertNotIn("has not", terminal.wait_for("Paused").text)
        terminal.press("q")
        self.assert_clean_exit(terminal)

    def test_a_saved_game_goes_on_with_a_rival_in_the_programs_seat(self):
        program = self.program(f"touch started; {UP}")
        terminal = self.snakemux("play", "--mode", "arena", "--rival", program, "--tick", 10)
        terminal.wait_for("mine")
        terminal.press(ENTER)
        terminal.wait(lambda s: re.search(r"You +[1-9]\d*\b", s.text) or terminal.press("wd"))
        terminal.press("q")
        self.assert_clean_exit(terminal)
        saved, = (path for path in self.data("games").iterdir() if path.name.isdigit())
        self.assertIn("lineup -*", saved.read_text())
        (self.home / "started").unlink()
        terminal = self.snakemux()
        terminal.wait_for("Continue")
        terminal.press(ENTER)
        self.assertNotIn("mine", terminal.wait(
            lambda s: "normal replaces the program" in s.text and "Adder" in s.text).text)
        self.assertFalse((self.home / "started").exists())

    def test_a_remembered_choice_starts_no_program(self):
        self.program("touch started")
        choices = (CHECKOUT / "tests/fixtures/choices-v2.txt").read_text()
        self.data("").mkdir(parents=True)
        self.data("choices").write_text(
            re.sub("mode .*", "mode versus", re.sub("rival .*", "rival ./mine", choices)))
        terminal = self.snakemux("--tick", STILL)
        terminal.wait_for("Settings")
        terminal.press(ENTER)
        terminal.wait_for("Rounds 0:0")
        self.assertFalse((self.home / "started").exists())
