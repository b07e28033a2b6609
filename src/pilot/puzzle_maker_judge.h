/* Judges the rooms that puzzle_maker.c draws. */
#ifndef PILOT_PUZZLE_MAKER_JUDGE_H
#define PILOT_PUZZLE_MAKER_JUDGE_H

#include "game/puzzle.h"

/* A room is drawn in a puzzle's signs, with walls all round it. */
enum { DRAFT_WIDTH = 11, DRAFT_HEIGHT = 8, DRAFT_CELLS = DRAFT_WIDTH * DRAFT_HEIGHT };
struct room_draft {
    char signs[DRAFT_CELLS];
};

/* From a cell to the next, by direction. */
static const int draft_steps[DIRECTION_COUNT] = {-DRAFT_WIDTH, 1, DRAFT_WIDTH, -1};

/* What a solution may hinge on. */
enum idea {
    IDEA_BRIDGE = 1 << 0,      /* only the tail is on land */
    IDEA_WEIGHT = 1 << 1,      /* only the tail is on a plate as the head enters the door */
    IDEA_REACH = 1 << 2,       /* one of those two, by a snake that has grown */
    IDEA_SPLIT = 1 << 3,       /* one of those two, with the body on both sides of the pair */
    IDEA_SINK = 1 << 4,        /* a sunken crate is the only land under the snake */
    IDEA_PAPERWEIGHT = 1 << 5, /* a crate is on a plate as the head enters the door */
    IDEA_DOORSTOP = 1 << 6,    /* a crate is pushed into the door */
    IDEA_SHUTTLE = 1 << 7,     /* pushes go in opposite directions */
    IDEA_BACKWARDS = 1 << 8,   /* the head comes out of the pair in a dead end, and leaves it */
    IDEA_SLIPSTREAM = 1 << 9,  /* a crate follows the tail */
};

/* What a day asks for. */
struct wish {
    int par;
    int traps; /* the most that count: see trap_at */
    unsigned ideas;
    int fault_cost; /* in merit */
};

struct finding {
    int par, traps, merit;
    int forced; /* moves of the solution that have no alternative */
    unsigned ideas;
    int faults; /* a room with any is not fit to be a day's puzzle */
    int blamed; /* the cell of a piece that is not needed, or NO_CELL */
};

static inline int finding_worth(struct finding finding, struct wish wish)
{
    return finding.merit - wish.fault_cost * finding.faults;
}

/* Too big for a stack. */
enum { JUDGE_MAX_POSITIONS = 5000 };
struct judge {
    struct puzzle *puzzle; /* where moves are worked out */
    int work;              /* so far, in units of about one move */
    struct judged_position {
        struct position position;
        int16_t next[DIRECTION_COUNT]; /* 1 + the node that each move leads to, or 0 */
        int16_t parent, depth;
        int16_t idle; /* the moves since anything happened */
        int16_t left; /* the least that can be left undone: 1 for each food, and 1 for the exit */
    } nodes[JUDGE_MAX_POSITIONS + DIRECTION_COUNT]; /* in the order found */
    int count;
    int16_t slots[1 << 14]; /* a hash table of 1 + a node's index, or 0 */
};

/*
 * Gives the room an exit, walls up its dead floor, and judges it. False as soon as it is clear that
 * there is no solution, or that it is worth less than `least`.
 */
bool judge_room(struct judge *judge, struct room_draft *room, struct wish wish, int least,
                struct finding *finding);

/* Makes a puzzle of the smallest box that holds the room's floor. */
void draft_load(const struct room_draft *room, const char *name, struct puzzle *puzzle);

#endif
