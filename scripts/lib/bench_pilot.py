"""Times `sim` with a trivial program in C, against bare round trips of the same lines."""
import os
import resource
import time
from collections.abc import Sequence

from bench import heading, row, sandbox
from sandbox import PROGRAM, Sandbox

RUNS = 9  # of which the quickest counts, as the least disturbed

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
#include <sys/wait.h>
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
    close(to[1]);
    wait(NULL);
}
"""

# Each has the flags for a program named @, and how many requests a move makes.
GAMES = [("--mode wrap --pilot @ --games 10", 1),
         ("--mode versus-wrap --rival @,easy --games 120", 1),
         ("--mode versus-wrap --rival @,@ --games 3", 2)]


def cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(box: Sandbox, argv: Sequence[str]) -> tuple[float, float]:
    """On the clock, and of CPU time with the program's."""
    start, start_cpu = time.perf_counter(), cpu_s()
    box.run(*argv).check_returncode()
    return time.perf_counter() - start, cpu_s() - start_cpu


def sim(flags: str, program: str) -> list[str]:
    return [PROGRAM, "sim", "--size", "11x11", *flags.replace("@", program).split()]


def main() -> None:
    # Left free, the scheduler decides whether a round trip crosses cores, and so how long it takes.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    heading("At 11x11", "Moves a second", "Times the bare round trips", "The same in CPU time")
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
            runs = [(*seconds(box, sim(flags, "./trivial")), *seconds(box, ["./bare"]))
                    for _ in range(RUNS)]
            ours, our_cpu, bare, bare_cpu = (min(run[i] for run in runs) for i in range(4))
            row(f"`{flags.replace('@', './trivial')}`", f"{moves / ours:,.0f}",
                f"{ours / bare:.2f}", f"{our_cpu / bare_cpu:.2f}")


if __name__ == "__main__":
    main()
