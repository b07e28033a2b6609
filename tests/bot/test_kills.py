"""SIGKILL on each side of every request and every save, in each kind of turn.

Between those instants the bot changes nothing that outlasts it, so they stand for all others.
"""

import copy
import itertools
import os
import signal

from harness import AHEAD, NOBODY, BotTest
from instance import GOTOSOCIAL, MASTODON_500
from stand_in import Request, accept_then
from view import View


class Kills(BotTest):
    def kill(self, request):
        self.process.kill()

    def die_at_request(self, instant):
        fatal = accept_then(self.kill) if instant % 2 else self.kill
        self.server.inject(None, *[Request.carry_out] * (instant // 2), fatal)
        with self.server.lock:  # No request is served until self.process is the new one.
            bot = self.start("--once")
        status = self.finish(bot, None)
        self.server.faults.clear()
        return status

    def die_at_save(self, instant):
        env = self.env
        self.env = {**env, "LD_PRELOAD": os.environ["KILL_AT_RENAME"], "KILL_AT": str(instant),
                    "ASAN_OPTIONS": "verify_asan_link_order=0"}
        status = self.once(status=None)
        self.env = env
        return status

    def outcome(self):
        """All that the crowd can see, and the game on disk, without ids and marks."""
        places = {post.id: at for at, post in enumerate(self.posts)}
        views = [View.of(post) for post in self.posts]
        return ([(view.title, view.rows, view.words, view.ways) for view in views],
                [places.get(post.parent) for post in self.posts], list(self.instance.fields),
                self.state.read_text().partition("\ngame ")[2])

    def recover(self):
        self.let_time_pass()
        self.once()

    def check_turn(self):
        """Takes the turn that is due once in peace, and then once for each instant to die at."""
        instance = copy.deepcopy(self.instance)
        saved = self.state.read_bytes() if self.state.exists() else None
        self.once()
        expected = self.outcome()
        for die in self.die_at_request, self.die_at_save:
            for instant in itertools.count():
                self.server.instance = copy.deepcopy(instance)
                self.state.unlink()
                if saved:
                    self.state.write_bytes(saved)
                status = die(instant)
                self.recover()
                self.assertEqual(self.outcome(), expected, (die.__name__, instant))
                if status != -signal.SIGKILL:
                    break
            self.assertEqual(status, 0, self.err)
            self.assertGreaterEqual(instant, 4, "too few kills took place")

    def test_no_instant_of_any_kind_of_turn_changes_the_outcome(self):
        self.begin(GOTOSOCIAL, fields=[("Site", "https://site.invalid")])
        self.check_turn()
        for votes in NOBODY, [2, 2, 2]:
            self.instance.end_poll(votes)
            self.check_turn()
        self.instance.end_poll(self.approach_food())
        self.check_turn()
        self.assertEqual(self.instance.fields[1], ("High Score", "1"))
        while not self.view().faces_wall():
            self.vote(AHEAD)
        self.instance.end_poll(AHEAD)
        self.check_turn()
        self.assertEqual(self.titles()[-2:], ["Game 1 is over", "Game 2, move 1"])

    def test_a_whole_game_with_kills_in_every_turn_ends_as_one_without(self):
        outcomes = []
        for killing in False, True:
            self.begin(MASTODON_500)
            self.options += ["--size", "4x2"]
            self.once()
            for turn in itertools.count():
                self.instance.end_poll(self.view().votes_for(self.view().way_round()))
                if killing:
                    self.assertEqual(self.die_at_save(turn % 5), -signal.SIGKILL)
                    self.let_time_pass()
                    self.die_at_request(4 + turn % 6)
                self.recover()
                if self.view().title.startswith("Game 2"):
                    break
            outcomes.append(self.outcome())
        self.assertEqual(outcomes[1], outcomes[0])
        self.assertEqual(self.instance.fields, [("High Score", "5")])
