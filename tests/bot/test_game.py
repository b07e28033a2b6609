"""The game that the crowd sees, and the record in the profile."""

from harness import AHEAD, LEFT, NOBODY, BotTest
from instance import FLAVOURS, GOTOSOCIAL
from stand_in import answer
from view import BACKGROUNDS, BODY, FOODS, step


class Game(BotTest):
    def test_the_first_post_is_an_unlisted_board_with_a_half_hour_poll(self):
        self.once()
        (post,), view = self.posts, self.view()
        self.assertEqual((post.visibility, post.parent), ("unlisted", None))
        self.assertEqual((post.poll.seconds, post.poll.multiple), (1800, False))
        self.assertEqual(view.ways, ["up", "right", "down"])
        self.assertEqual([len(row) for row in view.rows], [6] * 6)
        self.assertEqual([len(view.find(signs)) for signs in (BODY, FOODS, BACKGROUNDS)],
                         [2, 1, 32])
        self.assertEqual((view.score, view.best, self.err), (0, 0, ""))

    def test_options_reach_the_post(self):
        self.once("--size", "9x4", "--every", "2h", "--visibility", "private")
        self.assertEqual([len(row) for row in self.view().rows], [9] * 4)
        self.assertEqual((self.posts[0].poll.seconds, self.posts[0].visibility), (7200, "private"))

    def test_the_most_votes_win_and_no_option_reverses(self):
        self.once()
        for way, ways in [("up", "left up right"), ("left", "down left up"),
                          ("down", "right down left"), ("right", "up right down")]:
            head = self.view().head
            self.steer(way)
            self.assertEqual((self.view().head, self.view().ways), (step(head, way), ways.split()))

    def test_a_poll_is_counted_only_when_the_server_calls_it_expired(self):
        self.begin(ahead=-86400)
        self.once()
        self.posts[0].poll.votes = AHEAD
        self.once()
        self.instance.closes_polls = False
        self.vote(AHEAD)
        self.assertEqual((len(self.posts), self.out, self.err), (1, "", ""))
        self.instance.closes_polls = True
        self.once()
        self.assertEqual(self.titles(), ["Game 1, move 1", "Game 1, move 2"])

    def test_with_no_votes_the_snake_waits(self):
        self.begin(GOTOSOCIAL)
        self.once()
        for _ in range(5):
            self.vote(NOBODY)
            self.assertEqual(self.view().rows, self.view(0).rows)
            self.assertIn("No votes", self.view().words)
        self.vote(AHEAD)
        self.assertEqual(self.titles(), ["Game 1, move 1"] * 6 + ["Game 1, move 2"])
        self.assertNotIn("No votes", self.view().words)

    def test_a_death_has_its_own_post_and_each_game_its_own_thread(self):
        for flavour in FLAVOURS:
            with self.subTest(flavour.name):
                self.begin(flavour)
                self.once()
                for _ in range(4):
                    self.vote(AHEAD)
                self.assertEqual(self.titles()[3:],
                                 ["Game 1, move 4", "Game 1 is over", "Game 2, move 1"])
                self.assertIn("hit a wall", self.view(4).words)
                self.assertIsNone(self.posts[4].poll)
                self.assertEqual([post.parent for post in self.posts],
                                 [None] + [post.id for post in self.posts[:4]] + [None])

    def test_a_full_board_wins(self):
        self.options += ["--size", "4x2"]
        self.once()
        while self.view().title.startswith("Game 1"):
            self.steer(self.view().way_round())
        self.assertIn("You win!\nA new record!", self.view(-2).words)
        self.assertEqual((self.view(-2).score, self.view().score, self.view().best), (5, 0, 5))
        self.assertEqual(self.instance.fields, [("High Score", "5")])
        self.assertEqual(self.server.routes.count("update_credentials"), 5)

    def test_a_new_size_waits_for_the_next_game(self):
        self.once("--size", "4x2")
        self.vote(AHEAD)
        self.vote(AHEAD)
        self.assertEqual([len(self.view(at).rows) for at in range(4)], [2, 2, 2, 6])

    def test_it_plays_on_until_stopped(self):
        self.begin(min_expiration=1)

        def vote_at_once(request):
            reply = request.carry_out()
            if self.posts[-1].poll:
                self.instance.end_poll(LEFT)
            return reply
        self.server.inject("create_post", vote_at_once, vote_at_once)
        bot = self.start("--every", "1s", "--size", "4x2")
        self.wait_for(lambda: len(self.posts) >= 3)
        self.stop(bot)
        self.assertEqual(self.titles()[:3], ["Game 1, move 1", "Game 1, move 2", "Game 1, move 3"])
        self.assertIn("game 1, move 2, score", self.out)


class Limits(BotTest):
    def test_what_the_server_does_not_allow_is_refused_before_any_post(self):
        for arguments, complaint in [(["--every", "299s"], "give --every 300s to 2629746s"),
                                     (["--every", "31d"], "give --every 300s to 2629746s"),
                                     (["--size", "19x19"], "allows 500; give a smaller --size")]:
            self.once(*arguments, status=1)
            self.assert_complaint(complaint)
        self.assertNotIn("create_post", self.server.routes)

    def test_the_server_s_own_limits_count(self):
        self.begin(GOTOSOCIAL, max_characters=5000, min_expiration=3600)
        self.once("--size", "60x60")
        self.assertEqual((len(self.view().rows), self.posts[0].poll.seconds), (60, 3600))

    def test_stock_limits_serve_when_the_server_states_none(self):
        for fault in answer(404), answer(500), answer(200, {"configuration": {"polls": None}}):
            self.begin()
            self.server.inject("describe", fault)
            self.once("--size", "18x18")
            self.assertEqual(len(self.posts), 1)

    def test_a_board_that_the_server_refused_can_be_made_smaller(self):
        self.begin(max_characters=200)
        self.server.inject("describe", answer(404))
        self.once("--size", "15x15", status=1)
        self.assert_complaint("HTTP 422.*too long")
        self.once()
        self.assertEqual((self.titles(), len(self.view().rows)), (["Game 1, move 1"], 6))


class Profile(BotTest):
    OTHERS = [("Code", "https://code.invalid/?a=1&b=2"), ("Café <b>", "it's \"🐍\" & more")]

    def eat(self, status=0):
        self.once()
        self.vote(self.approach_food(), status)

    def test_the_record_is_added_and_other_fields_stay(self):
        self.instance.fields = list(self.OTHERS)
        self.eat()
        self.assertEqual(self.instance.fields, self.OTHERS + [("High Score", "1")])

    def test_the_record_keeps_its_place_in_a_full_profile(self):
        self.instance.fields = [("a", "b"), ("High score", "none yet")] + self.OTHERS
        self.eat()
        self.assertEqual(self.instance.fields, [("a", "b"), ("High score", "1")] + self.OTHERS)

    def test_a_field_edited_since_the_start_stays(self):
        def edit_meanwhile(request):
            self.instance.fields = list(self.OTHERS)
            return request.carry_out()
        self.once()
        votes = self.approach_food()
        self.server.inject("get_poll", edit_meanwhile)
        self.vote(votes)
        self.assertEqual(self.instance.fields, self.OTHERS + [("High Score", "1")])

    def test_a_higher_record_in_the_profile_is_the_one_to_beat(self):
        self.instance.fields = [("High Score", "12")]
        self.eat()
        self.assertEqual((self.view().score, self.view().best), (1, 12))
        self.assertNotIn("update_credentials", self.server.routes)

    def test_with_no_free_field_the_record_waits_for_one(self):
        self.instance.fields = self.OTHERS * 2
        self.eat()
        self.assert_complaint("all 4 fields are in use")
        self.assertEqual((self.instance.fields, self.view().best), (self.OTHERS * 2, 1))
        self.instance.fields = list(self.OTHERS)
        self.vote(NOBODY)
        self.assertEqual(self.instance.fields, self.OTHERS + [("High Score", "1")])

    def test_without_the_raw_fields_nothing_is_written(self):
        self.begin(gives_source=False, fields=list(self.OTHERS))
        self.eat()
        self.assert_complaint("raw text")
        self.assertNotIn("update_credentials", self.server.routes)

    def test_a_failed_update_is_tried_at_the_next_turn_but_a_refused_one_is_not(self):
        for status, fields in (502, [("High Score", "1")]), (422, []):
            self.begin()
            self.server.inject("update_credentials", answer(status))
            self.eat()
            self.assert_complaint("cannot put the record of 1 in the profile.*HTTP %d" % status)
            self.assertEqual(self.view().best, 1)
            self.vote(NOBODY)
            self.assertEqual(self.instance.fields, fields)

    def test_a_missing_scope_stops_the_bot_and_loses_no_record(self):
        self.begin(scopes=("read:accounts", "read:statuses", "write:statuses"))
        self.eat(status=1)
        self.assert_complaint("HTTP 403.*scope write:accounts")
        self.instance.scopes += ("write:accounts",)
        self.once()
        self.assertEqual((self.instance.fields, self.view().score), ([("High Score", "1")], 1))
