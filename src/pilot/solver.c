#include "pilot/solver.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

enum { SLOTS = 2 * SOLVER_MAX_POSITIONS };

struct search {
    struct node {
        struct position position; /* its heading is the move that led to it */
        int parent;
    } nodes[SOLVER_MAX_POSITIONS + DIRECTION_COUNT]; /* in the order found, and so the queue */
    int count;
    int slots[SLOTS]; /* a hash table of 1 + a node's index, or 0 */
};

/* Queues the position, unless it has been seen. */
static void visit(struct search *search, const struct position *position, int parent)
{
    uint64_t words[sizeof *position / sizeof(uint64_t)], hash = 0;
    memcpy(words, position, sizeof words);
    for (int i = 0; i < COUNT(words); i++)
        hash = rng_next(&(struct rng){hash ^ words[i]});
    size_t slot = hash % SLOTS;
    for (int seen; (seen = search->slots[slot]); slot = (slot + 1) % SLOTS)
        if (memcmp(&search->nodes[seen - 1].position, position, sizeof *position) == 0)
            return;
    search->nodes[search->count] = (struct node){*position, parent};
    search->slots[slot] = ++search->count;
}

/* Writes the moves that lead to a node, from the last to the first. */
static void trace(const struct search *search, int goal, struct buffer *moves)
{
    for (int at = goal; at; at = search->nodes[at].parent)
        buffer_add(moves, "?", 1);
    size_t end = moves->length;
    for (int at = goal; at; at = search->nodes[at].parent)
        moves->data[--end] = PUZZLE_MOVES[search->nodes[at].position.heading];
}

enum solver_result solver_solve(struct puzzle *puzzle, struct position from, struct buffer *moves)
{
    struct search *search = alloc_zeroed(1, sizeof *search);
    enum solver_result result = SOLVER_UNSOLVABLE;
    visit(search, &from, 0);
    for (int at = 0; at < search->count && result == SOLVER_UNSOLVABLE; at++) {
        if (puzzle_is_solved(puzzle, &search->nodes[at].position)) {
            trace(search, at, moves);
            result = SOLVER_SOLVED;
        } else if (search->count > SOLVER_MAX_POSITIONS) {
            result = SOLVER_PAST_BOUND;
        }
        for (const char *move = PUZZLE_MOVES; *move && result == SOLVER_UNSOLVABLE; move++) {
            struct position next = search->nodes[at].position;
            if (puzzle_move(puzzle, &next, *move))
                visit(search, &next, at);
        }
    }
    free(search);
    return result;
}
