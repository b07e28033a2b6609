"""Times `sim` with a trivial program in C, against bare round trips of the same lines."""
import statistics
import time
from collections.abc import Sequence

from bench import heading, row, sandbox
from sandbox import PROGRAM, Sandbox

RUNS = 7

TRIVIAL = r"""
#include <stdio.h>
int main(void)
{
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        puts("up");
        fflush(stdout);
    }
}
"""

# Sends each line of a file to ./trivial, and reads the answer before it sends the next.
BARE = r"""
#include <stdio.h>
#include <string.h>
#include <unistd.h>
int main(void)
{
    static char line[1 << 16];
    int to[2], from[2];
    if (pipe(to) || pipe(from))
        return 1;
    if (fork() == 0) {
        dup2(to[0], 0);
        dup2(from[1], 1);
        close(to[1]);
        return execl("./trivial", "trivial", (char *)NULL);
    }
    FILE *lines = fopen("lines", "r");
    while (fgets(line, sizeof line, lines))
        if (write(to[1], line, strlen(line)) < 0 || read(from[0], line, sizeof line) <= 0)
            return 1;
}
"""

# Each has the flags for a program named @, and how many requests a move makes.
GAMES = [("--mode wrap --pilot @ --games 25", 1),
         ("--mode versus-wrap --rival @,easy --games 300", 1),
         ("--mode versus-wrap --rival @,@ --games 10", 2)]


def seconds(box: Sandbox, argv: Sequence[str]) -> float:
    start = time.perf_counter()
    box.run(*argv).check_returncode()
    return time.perf_counter() - start


def sim(flags: str, program: str) -> list[str]:
    return [PROGRAM, "sim", "--size", "11x11", *flags.replace("@", program).split()]


def main() -> None:
    heading("At 11x11", "Moves a second", "sim, s", "Bare round trips, s", "Ratio")
    with sandbox() as box:
        for name, source in ("trivial", TRIVIAL), ("bare", BARE):
            (box.home / f"{name}.c").write_text(source)
            box.run("cc", "-O2", "-o", name, f"{name}.c").check_returncode()
        (box.home / "copying").write_text("#!/bin/sh\ntee lines.$$ | ./trivial\n")
        (box.home / "copying").chmod(0o755)
        for flags, requests in GAMES:
            box.run(*sim(flags, "./copying")).check_returncode()
            box.run("sh", "-c", "cat lines.* >lines && rm lines.*").check_returncode()
            moves = (box.home / "lines").read_bytes().count(b"\n") / requests
            pairs = [(seconds(box, sim(flags, "./trivial")), seconds(box, ["./bare"]))
                     for _ in range(RUNS)]
            ours, bare = (statistics.median(times) for times in zip(*pairs))
            row(f"`{flags.replace('@', './trivial')}`", f"{moves / ours:,.0f}", f"{ours:.2f}",
                f"{bare:.2f}", f"{ours / bare:.2f}")


if __name__ == "__main__":
    main()
