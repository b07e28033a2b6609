"""A post as a voter reads it."""

import re

BACKGROUNDS = "⬛⬜🟦🟪🟫🟨"
FOODS = "🍎🍊🍒🍓🍉🍑🥕🍄🍕🍔🍰🍣"
HEADS = "🐍😈🤢⚡💀"
BODY, PAIR, BONUS = "🟩", "🍏", "⭐"
STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def step(cell, way):
    return cell[0] + STEPS[way][0], cell[1] + STEPS[way][1]


class View:
    def __init__(self, text, titles):
        heading, board, self.words = text.strip().split("\n\n")
        self.title = re.sub(r" \(\w+\)$", "", heading)
        self.rows = board.split("\n")
        self.cells = {(x, y): sign
                      for y, row in enumerate(self.rows) for x, sign in enumerate(row)}
        self.score, self.best = map(int, re.match(r"Score (\d+), best (\d+)", self.words).groups())
        self.ways = [title.split()[-1].lower() for title in titles]
        (self.head,) = self.find(HEADS)

    @classmethod
    def of(cls, post):
        return cls(post.text, post.poll.titles if post.poll else [])

    def find(self, signs):
        return [cell for cell, sign in self.cells.items() if sign in signs]

    def votes_for(self, way):
        return [3 if option == way else 1 for option in self.ways]

    def way_to_food(self):
        """Safe if any is."""
        def cost(way):
            x, y = cell = step(self.head, way)
            return (self.cells.get(cell, BODY) == BODY,
                    min(abs(x - to_x) + abs(y - to_y) for to_x, to_y in self.find(FOODS + PAIR)))
        return min(self.ways, key=cost)

    def can_eat(self):
        return step(self.head, self.way_to_food()) in self.find(FOODS + PAIR)

    def way_round(self):
        """On a board two rows high, a circuit of every cell, which cannot but win."""
        x, y = self.head
        if y == 1:
            return "up" if x == len(self.rows[0]) - 1 else "right"
        return "down" if x == 0 else "left"

    def faces_wall(self):
        return step(self.head, self.ways[1]) not in self.cells
