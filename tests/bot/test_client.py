"""Mastodon.py, a client written against real servers, checks the stand-in and reads the game."""

import mastodon
import requests

from harness import AHEAD, BotTest
from instance import TOKEN
from stand_in import answer, rate_limit


class IndependentClient(BotTest):
    def setUp(self):
        self.begin()
        self.client = self.connect(TOKEN)

    def connect(self, token):
        self.session = requests.Session()
        self.session.trust_env = False  # no proxy
        self.addCleanup(self.session.close)
        return mastodon.Mastodon(api_base_url=self.server.url, access_token=token,
                                 session=self.session, ratelimit_method="throw")

    def post_poll(self, options=("a", "b"), seconds=300, text="Which?", **more):
        return self.client.status_post(text, poll=self.client.make_poll(options, seconds, **more))

    def assert_refused(self, status, call, *arguments, **keywords):
        with self.assertRaises(mastodon.MastodonError) as caught:
            call(*arguments, **keywords)
        self.assertEqual(caught.exception.args[1], status)

    def test_a_poll_runs_its_course(self):
        status = self.post_poll([" ⬆️ Up ", "", "Down"], hide_totals=True)
        self.assertNotEqual(status.poll.id, status.id)
        self.assertAlmostEqual((status.poll.expires_at - status.created_at).total_seconds(), 300,
                               delta=60)
        poll = self.client.poll(status.poll.id)
        self.assertEqual((poll.expired, [(one.title, one.votes_count) for one in poll.options]),
                         (False, [("⬆️ Up", None), ("Down", None)]))
        self.instance.end_poll([2, 5])
        poll = self.client.poll(poll.id)
        self.assertEqual((poll.expired, [one.votes_count for one in poll.options]), (True, [2, 5]))
        self.posts[0].deleted = True
        self.assert_refused(404, self.client.poll, poll.id)
        self.assert_refused(404, self.client.status_post, "Reply", in_reply_to_id=status.id)

    def test_limits_are_enforced(self):
        self.post_poll(["a" * 50, "b", "c", "d"], 2629746, "⬆️" * 500)
        for wrong in [{"options": ["a"]}, {"options": list("abcde")}, {"options": ["a", "a"]},
                      {"options": ["a" * 51, "b"]}, {"seconds": 299}, {"seconds": 2629747},
                      {"text": " "}, {"text": "🟩" * 501}]:
            self.assert_refused(422, self.post_poll, **wrong)
        self.assertEqual(len(self.posts), 1)

    def test_a_repeated_key_gives_the_first_post(self):
        first = self.client.status_post("One & <two>", idempotency_key="key")
        again = self.client.status_post("Other", idempotency_key="key")
        self.assertEqual((again.id, again.content), (first.id, "<p>One &amp; &lt;two&gt;</p>"))

    def test_pages_are_newest_first(self):
        ids = [self.client.status_post(str(number)).id for number in range(6)]
        me = self.client.account_verify_credentials().id
        for paging, places in [({}, [5, 4]), ({"min_id": ids[0]}, [2, 1]),
                               ({"since_id": ids[0]}, [5, 4]), ({"max_id": ids[4]}, [3, 2])]:
            page = self.client.account_statuses(me, limit=2, **paging)
            self.assertEqual([ids.index(status.id) for status in page], places)

    def test_an_update_replaces_all_fields_and_an_array_erases_them(self):
        self.client.account_update_credentials(fields=[("a", "b"), ("c", "d")])
        me = self.client.account_update_credentials(fields=[("Site", "https://site.invalid")])
        self.assertEqual([field.value for field in me.source.fields], ["https://site.invalid"])
        self.assertIn("<a href=", me.fields[0].value)
        self.session.patch(self.server.url + "/api/v1/accounts/update_credentials",
                           headers={"Authorization": "Bearer " + TOKEN},
                           json={"fields_attributes": [{"name": "a", "value": "b"}]})
        self.assertEqual(self.client.account_verify_credentials().fields, [])

    def test_errors_are_the_ones_that_it_knows(self):
        self.assert_refused(401, self.connect("wrong").account_verify_credentials)
        self.instance.scopes = ("read:accounts",)
        self.assert_refused(403, self.client.status_post, "Hello")
        self.server.inject(None, answer(502), rate_limit(3600))
        self.assert_refused(502, self.client.account_verify_credentials)
        self.assertRaises(mastodon.MastodonRatelimitError, self.client.account_verify_credentials)
        self.assertAlmostEqual(self.client.ratelimit_reset, self.server.limited_until, delta=60)

    def test_it_reads_the_bot_s_thread_and_record(self):
        self.client.account_update_credentials(fields=[("Site", "https://site.invalid")])
        self.once()
        self.vote(self.approach_food())
        self.vote(AHEAD)
        me = self.client.account_verify_credentials()
        self.assertEqual([(field.name, str(field.value)) for field in me.source.fields],
                         [("Site", "https://site.invalid"), ("High Score", str(self.view().best))])
        thread = self.client.account_statuses(me.id)[::-1]
        self.assertEqual([status.in_reply_to_id for status in thread[1:3]],
                         [status.id for status in thread[:2]])
        self.assertEqual([option.title for option in thread[0].poll.options],
                         ["⬆️ Up", "➡️ Right", "⬇️ Down"])
