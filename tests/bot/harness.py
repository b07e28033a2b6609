"""Runs the real bot in a home of its own, against a stand-in of its own."""

import os
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from instance import MASTODON, TOKEN, Instance
from stand_in import StandIn
from view import View

PATIENCE = 60  # seconds; only a test that fails waits this long
AHEAD, LEFT, NOBODY = [0, 1, 0], [1, 0, 0], [0, 0, 0]
TRY_LATER = 75


class BotTest(unittest.TestCase):
    def setUp(self):
        self.begin()

    def begin(self, flavour=MASTODON, **settings):
        """Starts over with a new server and a new home."""
        self.doCleanups()
        home = tempfile.TemporaryDirectory(prefix="snakemux-bot-")
        self.addCleanup(home.cleanup)
        self.home = Path(home.name)
        self.state = self.home / ".local/share/snakemux/bot"
        self.env = {"HOME": home.name, "SNAKEMUX_TOKEN": TOKEN}
        self.env.update({name: value for name, value in os.environ.items()
                         if name.endswith("SAN_OPTIONS") or name == "LD_LIBRARY_PATH"})
        self.options = ["--seed", "1"]
        self.server = self.serve(Instance(flavour, **settings))

    def serve(self, instance, tls=None):
        server = StandIn(instance, tls)
        self.addCleanup(server.close)
        return server

    @property
    def instance(self):
        return self.server.instance

    @property
    def posts(self):
        return self.instance.posts

    def view(self, at=-1):
        return View.of(self.posts[at])

    def titles(self):
        return [View.of(post).title for post in self.posts]

    def spawn(self, *arguments, **streams):
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE,
                   **streams}
        process = subprocess.Popen([os.environ["SNAKEMUX_BOT"], *arguments], env=self.env,
                                   encoding="utf-8", **streams)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        self.process = process
        return process

    def start(self, *arguments, **streams):
        return self.spawn("--server", self.server.url, *self.options, *arguments, **streams)

    def finish(self, process, status=0, feed=None):
        """Waits for the exit, and sets `out` and `err`. With a status of None, any will do."""
        self.out, self.err = process.communicate(feed, timeout=PATIENCE)
        saved = [path.read_text(errors="replace") for path in self.state.parent.glob("*")]
        self.assertNotIn(TOKEN, "".join([self.out or "", self.err, *saved]))
        self.assertNotRegex(self.err, "Sanitizer|runtime error")
        if status is not None:
            self.assertEqual(process.returncode, status, self.err)
        return process.returncode

    def once(self, *arguments, status=0):
        return self.finish(self.start("--once", *arguments), status)

    def vote(self, votes, status=0):
        self.instance.end_poll(votes)
        self.once(status=status)

    def steer(self, way):
        self.vote(self.view().votes_for(way))

    def approach_food(self):
        """Plays until the next move can eat, and returns the votes for that move."""
        while True:
            view = self.view()
            if view.can_eat():
                return view.votes_for(view.way_to_food())
            self.steer(view.way_to_food())

    def let_time_pass(self):
        """Makes the moments in the state file long past, in place of waiting."""
        if self.state.exists():
            text = re.sub(r"(?m)^(doubt|hold) [1-9]\d*", r"\1 1", self.state.read_text())
            self.state.write_text(text)

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertIsNone(self.process.poll(), "the bot has stopped")
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.01)

    def stop(self, process):
        process.terminate()
        self.finish(process, -15)

    def assert_complaint(self, pattern):
        self.assertRegex(self.err, r"\Asnakemux-bot: [^\n]*%s[^\n]*\n\Z" % pattern)
