/*
 * Any change to how a maze is drawn changes every day's challenge. Each style draws part of a maze,
 * and symmetry does the rest. No expression draws two numbers: C leaves their order open.
 */
#include "game/daily.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* With its walls and the text line, the largest maze fits an 80x24 terminal inside tmux. */
enum { MOST_CELLS = 36 * 20, RUN_UP = 6 };

struct sketch {
    struct board *board;
    struct rng *rng;
    bool mirrored; /* left to right, besides the half turn that every maze has */
};

static int between(struct sketch *sketch, int low, int high)
{
    return low + rng_below(sketch->rng, high - low + 1);
}

static void set_size(struct sketch *sketch, int width, int height)
{
    sketch->board->width = width;
    sketch->board->height = height;
    memset(sketch->board->ground, GROUND_OPEN, MOST_CELLS);
}

/* Fills a box, as far as it is on the board, and its images. */
static void fill(struct sketch *sketch, int left, int top, int width, int height,
                 enum ground ground)
{
    struct board *board = sketch->board;
    for (int y = MAX(top, 0); y < MIN(top + height, board->height); y++) {
        for (int x = MAX(left, 0); x < MIN(left + width, board->width); x++) {
            int cell = y * board->width + x;
            int image = sketch->mirrored ? cell + board->width - 1 - 2 * x : cell;
            board->ground[cell] = board->ground[board_mirror(board, cell)] = (uint8_t)ground;
            board->ground[image] = board->ground[board_mirror(board, image)] = (uint8_t)ground;
        }
    }
}

static bool is_clear(const struct board *board, int left, int top, int width, int height)
{
    bool clear =
        left >= 0 && top >= 0 && left + width <= board->width && top + height <= board->height;
    for (int i = 0; clear && i < width * height; i++)
        clear = board->ground[(top + i / width) * board->width + left + i % width] == GROUND_OPEN;
    return clear;
}

/* True if a box of 2x2 can slide to every free cell. */
static bool is_sound(const struct board *board)
{
    int queue[MOST_CELLS], count = 0, width = board->width;
    bool queued[MOST_CELLS] = {false}, swept[MOST_CELLS] = {false}, sound = true;
    for (int cell = 0; cell < board_cells(board) && !count; cell++)
        if (is_clear(board, cell % width, cell / width, 2, 2))
            queue[count++] = cell;
    queued[count ? queue[0] : 0] = true;
    for (int done = 0; done < count; done++) {
        for (int corner = 0; corner < 4; corner++)
            swept[queue[done] + corner / 2 * width + corner % 2] = true;
        for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
            int next = board_neighbour(board, queue[done], way);
            if (next != NO_CELL && !queued[next] &&
                is_clear(board, next % width, next / width, 2, 2)) {
                queued[next] = true;
                queue[count++] = next;
            }
        }
    }
    for (int cell = 0; cell < board_cells(board); cell++)
        sound &= swept[cell] || board->ground[cell] == GROUND_WALL;
    return sound;
}

static void set_any_size(struct sketch *sketch)
{
    int grade = between(sketch, 0, 3);
    set_size(sketch, 28 + 2 * grade + between(sketch, 0, 2), 15 + grade + grade / 3);
}

/* Two kinds of stone, strewn well apart. */
static void draw_stones(struct sketch *sketch)
{
    static const struct stone {
        int width;
        const char *cells;
    } stones[] = {
        {2, "####"},   {3, " # ### # "},    {4, "#####   #   "}, {5, "#####"},
        {1, "####"},   {3, "### #  # "},    {4, "##   ##   ##"}, {4, " ## #### ## "},
        {3, "######"}, {4, "#   #   ####"}, {4, "  ## ## ##  "}, {5, "  #   ### #####"},
    };
    enum { TRIES = 60, GAP = 2 };
    const struct board *board = sketch->board;
    set_any_size(sketch);
    int kinds[2];
    for (int i = 0; i < COUNT(kinds); i++)
        kinds[i] = between(sketch, 0, COUNT(stones) - 1);
    for (int i = 0; i < TRIES; i++) {
        struct stone stone = stones[kinds[i % COUNT(kinds)]];
        int count = (int)strlen(stone.cells), height = count / stone.width;
        int x = between(sketch, GAP, board->width / 2 - stone.width / 2);
        int y = between(sketch, GAP, board->height - GAP - height);
        /* Its own images either lie on it exactly, or as far off as any other stone. */
        int across = board->width - 2 * x - stone.width, down = abs(board->height - 2 * y - height);
        bool apart_x = across >= stone.width + GAP, apart_y = down >= height + GAP;
        bool apart = sketch->mirrored ? (apart_x || !across) && (apart_y || !down)
                                      : apart_x || apart_y || (!across && !down);
        if (!apart || !is_clear(board, x - GAP, y - GAP, stone.width + 2 * GAP, height + 2 * GAP))
            continue;
        for (int j = 0; j < count; j++)
            if (stone.cells[j] == '#')
                fill(sketch, x + j % stone.width, y + j / stone.width, 1, 1, GROUND_WALL);
    }
}

/* Rooms, with a door in each wall. */
static void draw_rooms(struct sketch *sketch)
{
    int columns = between(sketch, 3, 4), rows = between(sketch, 2, 3);
    int width = between(sketch, 29 / columns, 37 / columns - 1);
    int height = between(sketch, 15 / rows, 21 / rows - 1);
    set_size(sketch, columns * (width + 1) - 1, rows * (height + 1) - 1);
    for (int i = 0; i < columns * rows; i++) {
        int x = i % columns * (width + 1), y = i / columns * (height + 1);
        fill(sketch, x - 1, y - 1, width + 2, 1, GROUND_WALL);
        fill(sketch, x - 1, y, 1, height, GROUND_WALL);
        if (y > 0)
            fill(sketch, x + between(sketch, 0, 2) * (width - 4) / 2, y - 1, 4, 1, GROUND_OPEN);
        if (x > 0)
            fill(sketch, x - 1, y + between(sketch, 0, 2) * (height - 3) / 2, 1, 3, GROUND_OPEN);
    }
}

/* One wall inside another, with gaps. */
static void draw_rings(struct sketch *sketch)
{
    set_any_size(sketch);
    const struct board *board = sketch->board;
    for (int x = between(sketch, 2, 4), y = 2; board->height - 2 * y >= 4;
         x += between(sketch, 4, 6), y += 3) {
        int width = board->width - 2 * x, height = board->height - 2 * y;
        fill(sketch, x, y, width, 1, GROUND_WALL);
        fill(sketch, x, y, 1, height, GROUND_WALL);
        int gap = between(sketch, 3, 5), gaps = between(sketch, 0, 2);
        if (gaps != 0 || height < 7)
            fill(sketch, x + between(sketch, 0, 4) * (width - gap) / 4, y, gap, 1, GROUND_OPEN);
        if (gaps != 1 || y == 2)
            fill(sketch, x, y + between(sketch, 0, 2) * (height - 3) / 2, 1, 3, GROUND_OPEN);
    }
}

/* A lattice of posts, most of which have a wall to the next. */
static void draw_hedges(struct sketch *sketch)
{
    int pitch = between(sketch, 4, 5), columns = between(sketch, 30 / pitch, 37 / pitch),
        rows = pitch == 5 ? 4 : between(sketch, 4, 5);
    set_size(sketch, columns * pitch - 1, rows * pitch - 1);
    for (int column = 1; column <= columns / 2; column++) {
        for (int row = 1; row <= (sketch->mirrored ? rows / 2 : rows - 1); row++) {
            int x = column * pitch - 1, y = row * pitch - 1,
                way = between(sketch, 0, DIRECTION_COUNT);
            bool across = way == DIRECTION_LEFT || way == DIRECTION_RIGHT,
                 upright = !across && way < DIRECTION_COUNT;
            fill(sketch, x - pitch * (way == DIRECTION_LEFT), y - pitch * (way == DIRECTION_UP),
                 1 + pitch * across, 1 + pitch * upright, GROUND_WALL);
        }
    }
}

/* Teeth, some with a bar across the end: in facing pairs, or by turns from top and bottom. */
static void draw_combs(struct sketch *sketch)
{
    set_any_size(sketch);
    const struct board *board = sketch->board;
    int teeth = 2 * between(sketch, 2, 3), bar = between(sketch, 0, 4) / 2;
    for (int i = 1; i <= (sketch->mirrored ? teeth / 2 : teeth); i += sketch->mirrored ? 1 : 2) {
        int x = (i * (board->width - 1) + teeth / 2) / (teeth + 1),
            root = 2 * between(sketch, 0, 1);
        int end = sketch->mirrored ? between(sketch, 3, (board->height - 5) / 2)
                                   : board->height - between(sketch, 4, 7);
        fill(sketch, x, root, 1, end - root + 1, GROUND_WALL);
        fill(sketch, x - bar, end, 1 + 2 * bar, 1, GROUND_WALL);
    }
}

/* Where the edge wraps, walls along it leave only gates. */
static void draw_gates(struct sketch *sketch)
{
    bool mirrored = sketch->mirrored;
    sketch->mirrored = true; /* so that each gate faces another */
    fill(sketch, 0, 0, between(sketch, 4, 10), 1, GROUND_WALL);
    fill(sketch, 0, 0, 1, between(sketch, 3, 5), GROUND_WALL);
    sketch->mirrored = mirrored;
}

/* The roomy place nearest to where a snake starts on an open board, or NO_CELL. */
static int find_start(const struct board *board)
{
    int start = NO_CELL, least = MOST_CELLS;
    for (int cell = 0; cell < board_cells(board); cell++) {
        int x = cell % board->width, y = cell / board->width;
        int cost = abs(x - board->width / 4) + abs(y - board->height / 2);
        if (cost < least && is_clear(board, x, y - 1, 1, 3) &&
            is_clear(board, x + 1 - SNAKE_START_LENGTH, y, SNAKE_START_LENGTH + RUN_UP, 1)) {
            least = cost;
            start = cell;
        }
    }
    return start;
}

/* True if the walls leave the board neither bare nor cramped. */
static bool is_well_filled(const struct board *board)
{
    int walls = 0, cells = board_cells(board);
    for (int cell = 0; cell < cells; cell++)
        walls += board->ground[cell] == GROUND_WALL;
    return walls * 100 >= 6 * cells && walls * 100 <= 19 * cells;
}

/* A hash sorts mazes into lots. A style takes from each lot in turn, so no maze recurs soon. */
static bool is_in_lot(const struct board *board, int turn)
{
    enum { LOTS = 11 };
    struct rng hash = {0};
    for (int cell = 0; cell < board_cells(board); cell++)
        hash.state = rng_next(&hash) + board->ground[cell];
    return rng_below(&hash, LOTS) == turn % LOTS;
}

/*
 * Sets the level's board and start. Consecutive numbers give different styles. Every passage is at
 * least two cells wide and leads to every other without crossing the edge, and the snake starts
 * with RUN_UP free cells ahead and one on each side.
 */
static void invent_maze(struct level *level, int number, bool wraps, struct rng *rng)
{
    static void (*const styles[])(struct sketch *) = {draw_stones, draw_rooms,  draw_hedges,
                                                      draw_rings,  draw_stones, draw_combs};
    struct sketch sketch = {.board = &level->board, .rng = rng};
    do {
        sketch.mirrored = rng_below(rng, 2);
        styles[number % COUNT(styles)](&sketch);
        bool good = is_well_filled(&level->board);
        if (wraps && rng_below(rng, 2))
            draw_gates(&sketch);
        good = good && is_in_lot(&level->board, number / COUNT(styles)) && is_sound(&level->board);
        level->start = good ? find_start(&level->board) : NO_CELL;
    } while (level->start == NO_CELL);
}

const char *const daily_medal_names[DAILY_MEDALS] = {"bronze", "silver", "gold"};

const struct weekday *daily_weekday(int day)
{
    static const struct weekday week[] = {
        {MODE_WRAP, SPEED_NORMAL, {20, 40, 70}}, /* Thursday, as day 0 was */
        {MODE_WILD, SPEED_NORMAL, {25, 55, 95}}, {MODE_WALLS, SPEED_FAST, {10, 25, 45}},
        {MODE_WRAP, SPEED_SLOW, {25, 50, 80}},   {MODE_WALLS, SPEED_NORMAL, {15, 35, 60}},
        {MODE_WILD, SPEED_NORMAL, {25, 55, 95}}, {MODE_WALLS, SPEED_NORMAL, {15, 35, 60}},
    };
    return &week[day % COUNT(week)];
}

int daily_medals(int day, int score)
{
    int medals = 0;
    while (medals < DAILY_MEDALS && score >= daily_weekday(day)->marks[medals])
        medals++;
    return medals;
}

struct string daily_date(int day)
{
    const struct tm *date = gmtime(&(time_t){(time_t)day * 24 * 60 * 60});
    return text_printf("%d-%02d-%02d", 1900 + date->tm_year, 1 + date->tm_mon, date->tm_mday);
}

int daily_find(const char *date, int today)
{
    int day = today;
    while (day > 0 && strcmp(daily_date(day).text, date) != 0)
        day--;
    return day;
}

void daily_make(struct daily *daily, int day)
{
    struct rng rng = {(uint64_t)day};
    rng.state = rng_next(&rng);
    memset(daily, 0, sizeof *daily);
    daily->mode = &modes[daily_weekday(day)->mode];
    daily->speed = &speeds[daily_weekday(day)->speed];
    daily->seed = rng_next(&rng);
    invent_maze(&daily->level, day, daily->mode->wraps, &rng);
    snprintf(daily->level.name, sizeof daily->level.name, "Daily %.10s", daily_date(day).text);
}
