/* A month of daily challenges and puzzles. Either can be played, for the day under the cursor. */
#include "draw/line.h"
#include "gfx/label.h"
#include "scenes/layout.h"
#include "ui/menu.h"

#include <time.h>

enum { WEEK = 7, DAY_WIDTH = 3, WEEKS = 6, FIRST_WEEK_ROW = 3, BLACK = 16 };
enum { TEXT_COLUMN = 3, RESULTS_ROW = FIRST_WEEK_ROW + WEEKS };

struct calendar_dialog {
    struct scene scene;
    int day; /* under the cursor */
};

static struct tm date_of(int day)
{
    return *gmtime_r(&(time_t){(time_t)day * 24 * 60 * 60}, &(struct tm){0});
}

static void draw_day(const struct context *context, struct frame *frame, int day, int place,
                     bool chosen)
{
    static const uint32_t colours[] = {242, 173, 250, 220}; /* by medals or by stars */
    static const char *const marks[] = {"·", "B", "S", "G"};
    const struct played_day *played = calendar_find(&context->records.calendar, day);
    int stars = calendar_find_solved(&context->records.calendar, day)->stars;
    int medals = daily_medals(day, played->best);
    bool done = played->day || stars;
    int x = 1 + place % WEEK * DAY_WIDTH, y = FIRST_WEEK_ROW + place / WEEK;
    uint32_t ink =
        day > context->records.today ? context->settings.theme->watermark : frame->colours.status;
    if (done)
        canvas_box(&frame->canvas, x, y, DAY_WIDTH, 1, colours[MAX(medals, stars)]);
    label_write(&frame->canvas, PIXEL_COLUMNS * x, y, done ? BLACK : ink, "%c%2d%s%s%c",
                chosen ? '[' : ' ', date_of(day).tm_mday, stars ? "★" : " ",
                played->day ? marks[medals] : " ", chosen ? ']' : ' ');
}

static void draw_results(const struct calendar *calendar, struct frame *frame, int day)
{
    const struct played_day *played = calendar_find(calendar, day);
    const struct solved_day *solved = calendar_find_solved(calendar, day);
    struct string challenge = played->day ? calendar_describe(played) : text_printf("not played");
    struct string puzzle = solved->day
                               ? text_printf("%s %d, par %d", puzzle_star_row(solved->stars),
                                             solved->moves, solved->par)
                               : text_printf("not solved");
    const struct frame_colours *colours = &frame->colours;
    label_write(&frame->canvas, TEXT_COLUMN, RESULTS_ROW,
                played->day ? colours->status : colours->hints, "Challenge (Enter)  %s",
                challenge.text);
    label_write(&frame->canvas, TEXT_COLUMN, RESULTS_ROW + 1,
                solved->day ? colours->status : colours->hints, "Puzzle (u)         %s",
                puzzle.text);
}

static void draw(const struct scene *scene, const struct context *context, struct frame *frame)
{
    const struct calendar *calendar = &context->records.calendar;
    int chosen = ((const struct calendar_dialog *)scene)->day;
    struct tm date = date_of(chosen);
    struct extent fill = layout_fill(context, false);
    layout_frame(
        context, frame,
        (struct extent){MIN(fill.width, WEEK * DAY_WIDTH + 2), MIN(fill.height, RESULTS_ROW + 3)},
        ZOOM_PLAIN);
    canvas_fill(&frame->canvas, frame->colours.bar);
    char month[32];
    strftime(month, sizeof month, "%B %Y", &date);
    label_write(&frame->canvas, TEXT_COLUMN, 1, frame->colours.status, "%s", month);
    label_write(&frame->canvas, TEXT_COLUMN + 3 * DAY_WIDTH * PIXEL_COLUMNS, 1,
                frame->colours.hints, "Longest streak %d", calendar_longest_streak(calendar));
    label_write(&frame->canvas, TEXT_COLUMN, 2, frame->colours.hints,
                "Mo    Tu    We    Th    Fr    Sa    Su");
    int first = chosen - date.tm_mday + 1, blanks = (date_of(first).tm_wday + WEEK - 1) % WEEK;
    for (int day = first; date_of(day).tm_mon == date.tm_mon; day++)
        draw_day(context, frame, day, blanks + day - first, day == chosen);
    draw_results(calendar, frame, chosen);
    struct string line = calendar_share(calendar, chosen);
    line_add(frame, "%s", line.text[0] ? line.text : modes[daily_weekday(chosen)->mode].name);
    line_set_hints(frame, "Enter challenge,u puzzle,arrows choose,Esc back,q quit");
}

static void hear(struct scene *scene, struct context *context, const struct ui_event *event)
{
    static const int moves[] = {
        [ACTION_UP] = -WEEK, [ACTION_RIGHT] = 1, [ACTION_DOWN] = WEEK, [ACTION_LEFT] = -1};
    int *day = &((struct calendar_dialog *)scene)->day;
    if (event->action <= ACTION_LEFT)
        *day = MIN(MAX(*day + moves[event->action], 1), context->records.today);
    else if (event->action == ACTION_CONFIRM)
        context->next = (struct destination){GO_DAILY, .day = *day};
    else if (event->letter == 'u')
        context->next = (struct destination){GO_DAILY_PUZZLE, .day = *day};
}

struct scene *dialog_calendar_new(struct context *context, const struct scene *under)
{
    (void)under;
    static const struct scene_kind kind = {.draw = draw, .hear = hear};
    struct calendar_dialog *dialog = scene_new(&kind, sizeof *dialog);
    dialog->day = context->records.today;
    return &dialog->scene;
}
