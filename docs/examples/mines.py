#!/usr/bin/env python3
"""Minesweeper. Play it with: snakemux run --size 16x11 -- python3 mines.py [SEED]"""
import random
import sys

Cell = tuple[int, int]
INKS = ["blue", "darkgreen", "red", "navy", "maroon", "teal", "black", "grey30"]

random.seed(sys.argv[1] if sys.argv[1:] else None)
width, height = map(int, input().split()[1:])
board = [(x, y) for y in range(height) for x in range(width)]
mines: set[Cell] = set()
dug: set[Cell] = set()
flags: set[Cell] = set()


def around(x: int, y: int) -> set[Cell]:
    return {(i, j) for i in range(max(x - 1, 0), min(x + 2, width))
            for j in range(max(y - 1, 0), min(y + 2, height))}


def dig(cell: Cell) -> None:
    """The mines are laid at the first dig, and away from it."""
    if not dug:
        room = sorted(set(board) - around(*cell))
        mines.update(random.sample(room, len(room) // 7))
    todo = {cell}
    while todo:
        dug.add(cell := todo.pop())
        if not around(*cell) & mines:
            todo |= around(*cell) - dug
    flags.difference_update(dug)


def ending() -> str:
    return "Boom" if dug & mines else "Cleared" if len(dug | mines) == len(board) else ""


def draw() -> None:
    over = ending()
    for x, y in board:
        print("pixel", x, y, (250 if (x, y) in dug else 243) + (x + y) % 2)
        if over and (x, y) in mines:
            print("label", x, y, "red" if (x, y) in dug else "black", " ●")
        elif (x, y) in flags:
            print("label", x, y, "orange", " ⚑")
        elif (x, y) in dug and (count := len(around(x, y) & mines)):
            print("label", x, y, INKS[count - 1], "", count)
    print("text", f"{over}: n starts again" if over else "Click digs, right click flags, q quits")
    print("show", flush=True)


print("mouse on")
draw()
for line in sys.stdin:
    words = line.split()
    if words == ["key", "q"]:
        break
    elif words == ["key", "n"]:
        mines, dug, flags = set(), set(), set()
    elif words[:2] == ["mouse", "down"] and not ending():
        cell = int(words[2]), int(words[3])
        if words[4] != "1":
            flags ^= {cell} - dug
        elif cell in board and cell not in flags:
            dig(cell)
    draw()
