#!/usr/bin/env python3
"""A starter snake: it keeps out of tight corners and away from heads, and goes for food.

    snakemux play --rival docs/examples/snake.py
"""
import json
import sys
from typing import Any

Cell = tuple[int, int]
STEPS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


def cells(points: list[dict[str, int]]) -> list[Cell]:
    return [(point["x"], point["y"]) for point in points]


def move(state: dict[str, Any]) -> str:
    board, you = state["board"], state["you"]
    width, height = board["width"], board["height"]
    wraps = state["game"]["ruleset"]["name"] == "wrapped"
    food = set(cells(board["food"]))
    taken = set(cells(board["hazards"]))
    taken.update(cell for snake in board["snakes"] for cell in cells(snake["body"]))

    def exits(cell: Cell) -> dict[str, Cell]:
        """Where each move from that cell leads, if it does not kill."""
        ahead = {way: (cell[0] + dx, cell[1] + dy) for way, (dx, dy) in STEPS.items()}
        return {way: (x % width, y % height) for way, (x, y) in ahead.items()
                if (wraps or (0 <= x < width and 0 <= y < height))
                and (x % width, y % height) not in taken}

    risky = {cell for snake in board["snakes"] if snake["id"] != you["id"]
             for cell in exits(cells(snake["body"])[0]).values()}

    def rate(start: Cell) -> tuple[int, bool, int]:
        """Higher is better: first room, then safety from heads, then nearness to food."""
        seen, edge, to_food = {start}, {start}, 0
        while edge and not (seen & food and len(seen) >= you["length"]):
            to_food += not seen & food
            edge = {cell for here in edge for cell in exits(here).values()} - seen
            seen |= edge
        return min(len(seen), you["length"]), start not in risky, -to_food if seen & food else -999

    ways = exits(cells(you["body"])[0])
    return max(ways, key=lambda way: rate(ways[way]), default="up")


for line in sys.stdin:
    print(move(json.loads(line)), flush=True)
