"""--dry-run, and through it the looks and the wild mode over many games."""

import re

from harness import BotTest
from view import BACKGROUNDS, BODY, BONUS, FOODS, PAIR, View, step


class DryRun(BotTest):
    def dry_run(self, feed, *arguments, status=0):
        self.finish(self.spawn("--dry-run", *arguments), status, feed)
        return re.findall(r"(?m)^Game .*", self.out)

    def read_view(self):
        parts = [""]
        while len(parts) <= 3:
            line = self.process.stdout.readline()
            self.assertTrue(line, "the output has ended")
            if line == "\n":
                parts.append("")
            else:
                parts[-1] += line
        text = "\n".join(parts)
        return View(re.sub(r"(?m)^\d\. .*\n", "", text), re.findall(r"(?m)^\d\. (.*)", text))

    def chase_food(self, moves, *arguments):
        """Yields, for each move, the post before it, the vote and the post after it."""
        bot = self.spawn("--dry-run", "--seed", "7", *arguments)
        view = self.read_view()
        for _ in range(moves):
            way = view.way_to_food()
            print(view.ways.index(way) + 1, file=bot.stdin, flush=True)
            after = self.read_view()
            yield view, way, after
            view = after if after.ways else self.read_view()
        self.finish(bot)

    def test_it_needs_no_token_and_touches_neither_server_nor_state(self):
        del self.env["SNAKEMUX_TOKEN"]
        titles = self.dry_run("2\n2\n2\n2", "--server", self.server.url)
        self.assertEqual(titles[3:], ["Game 1, move 4", "Game 1 is over", "Game 2, move 1"])
        self.assertEqual((self.server.routes, list(self.home.iterdir()), self.err), ([], [], ""))

    def test_it_exits_at_the_end_of_input(self):
        self.assertEqual(self.dry_run(""), ["Game 1, move 1"])

    def test_zero_or_a_blank_line_is_no_votes(self):
        self.assertEqual(self.dry_run("\ufeff0\r\n\r\n 1 \r\n"),
                         ["Game 1, move 1"] * 3 + ["Game 1, move 2"])

    def test_a_line_that_is_no_option_fails(self):
        for line in "4", "up", "-1":
            self.assertEqual(self.dry_run(line + "\n1\n", status=1), ["Game 1, move 1"])
            self.assert_complaint("'%s' is not an option; give 1, 2 or 3" % line)

    def test_a_seed_repeats_the_games_and_no_seed_does_not(self):
        outputs = []
        for arguments in ["--seed", "5"], ["--seed", "5"], [], []:
            self.dry_run("2\n" * 40, *arguments)
            outputs.append(self.out)
        self.assertEqual(outputs[0], outputs[1])
        self.assertNotEqual(outputs[2], outputs[3])

    def test_food_changes_with_each_bite_and_the_background_with_each_game(self):
        def look(view, signs):
            return {view.cells[cell] for cell in view.find(signs)}
        foods, backgrounds = set(), []
        for before, _, after in self.chase_food(1500):
            foods |= look(before, FOODS)
            if before.title.endswith("move 1"):
                backgrounds += look(before, BACKGROUNDS)
            self.assertEqual(look(after, BACKGROUNDS), {backgrounds[-1]})
            self.assertEqual(look(before, FOODS) != look(after, FOODS), after.score > before.score)
            self.assertEqual(len(after.find(BODY)), after.score + 2)
            self.assertEqual(after.best, max(before.best, after.score))
        self.assertEqual((foods, set(backgrounds)), (set(FOODS), set(BACKGROUNDS)))
        self.assertTrue(all(last != new for last, new in zip(backgrounds, backgrounds[1:])))

    def test_wild_moves_do_what_the_post_announced_and_nothing_else(self):
        seen = set()
        for before, way, after in self.chase_food(3000, "--mode", "wild"):
            self.assertEqual("Green pair" in before.words, bool(before.find(PAIR)))
            self.assertEqual("Bonus" in before.words, bool(before.find(BONUS)))
            if "for this move" in before.words:
                self.assertNotIn("for this move", after.words)
            seen.add(self.check_wild_move(before, way, after))
        self.assertEqual(seen,
                         {"plain", "death", "devil", "glutted", "dash", "blocked", "pair", "bonus"})

    def check_wild_move(self, before, way, after):
        kind = "plain"
        if "Devil" in before.words and way != before.ways[1]:
            self.assertIn("Vote %s to go %s." % (before.ways[0], before.ways[2]), before.words)
            kind, way = "devil", before.ways[2 - before.ways.index(way)]
        target = step(before.head, way)
        sign = before.cells.get(target, BODY)
        if "Charged" in before.words:
            self.assertTrue(after.ways, "a dash does no harm")
            if after.head == before.head:
                self.assertEqual((sign, after.ways), (BODY, before.ways))
                return "blocked"
            self.assertEqual(after.ways[1], way)
            far = abs(after.head[0] - before.head[0]) + abs(after.head[1] - before.head[1]) > 1
            return "dash" if far else kind
        if "Glutted" in before.words and sign in FOODS + PAIR + BONUS:
            self.assertIn("ate while glutted", after.words)
            return "glutted"
        if not after.ways:
            self.assertEqual(sign, BODY)
            return "death"
        if sign == PAIR:
            self.assertEqual({target, after.head}, set(before.find(PAIR)))
            return "pair"
        self.assertEqual(after.head, target)
        if sign == BONUS:
            self.assertIn("worth %d now" % (after.score - before.score), before.words)
            return "bonus"
        return kind
