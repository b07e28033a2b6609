/* Any bytes are refused, or give a game that the interface resumes, plays on and saves again. */
#include "base/clock.h"
#include "game/audit.h"
#include "store/attempt_text.h"
#include "ui/ui.h"

#include <assert.h>
#include <string.h>

static struct attempt *parse(const char *text, size_t length)
{
    struct saved_text saved = {.attempt = attempt_new()};
    struct reader reader;
    reader_init(&reader, text, length);
    if (reader_accept(&reader, "snakemux"))
        while (reader_has_word(&reader))
            reader_word(&reader);
    saved_text_format.parse(&saved, &reader);
    reader_accept(&reader, "end");
    if (reader_close(&reader, &(struct error){""}))
        return saved.attempt;
    attempt_free(saved.attempt);
    return NULL;
}

static void check_save(const struct attempt *attempt)
{
    struct buffer first = {0}, second = {0};
    assert(!audit_game(&attempt->game));
    saved_text_write(attempt, 0, &first);
    struct attempt *again = parse(first.data, first.length);
    assert(again);
    saved_text_write(again, 0, &second);
    assert(strcmp(first.data, second.data) == 0);
    attempt_free(again);
    buffer_close(&first);
    buffer_close(&second);
}

static const struct attempt *offered;

static bool load_records(struct records *records, bool with_lists, struct error *error)
{
    (void)records, (void)with_lists, (void)error;
    return true;
}

static struct attempt *load_ghost(const struct played_day *day)
{
    (void)day;
    return NULL;
}

static struct attempt *open_game(uint64_t id, struct error *error)
{
    (void)id, (void)error;
    return attempt_copy(offered);
}

static void release_game(uint64_t id)
{
    (void)id;
}

static enum write_result write_job(const struct write_job *job, bool wait, struct error *error)
{
    (void)wait, (void)error;
    if (job->kind == WRITE_GAME)
        check_save(job->attempt);
    return WRITE_DONE;
}

static const struct storage storage = {.load_records = load_records,
                                       .load_ghost = load_ghost,
                                       .open_game = open_game,
                                       .release_game = release_game,
                                       .write = write_job,
                                       .folder = "/"};

static void resume(const struct attempt *saved)
{
    enum { STEPS = 60 };
    struct settings settings = {.game = {.mode = modes, .speed = speeds}, .theme = themes};
    offered = saved;
    struct ui *ui = ui_new((struct context){settings, &storage, .columns = 120, .rows = 40},
                           (struct destination){.kind = GO_CONTINUE});
    struct frame frame = {0};
    struct rng rng = saved->game.rng;
    int64_t now_ms = 0;
    for (int step = 0; step <= STEPS; step++) {
        if (step % 20 == 0)
            ui_draw(ui, &frame);
        struct ui_event key = {.kind = UI_KEY,
                               .action = step == 0       ? ACTION_PAUSE
                                         : step == STEPS ? ACTION_QUIT
                                                         : rng_below(&rng, DIRECTION_COUNT),
                               .hand = rng_below(&rng, 2) ? HAND_LEFT : HAND_RIGHT};
        now_ms = ui_due_ms(ui) == CLOCK_NEVER ? now_ms : ui_due_ms(ui);
        ui_hear(ui, &key, now_ms);
    }
    canvas_close(&frame.canvas);
    ui_free(ui);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    struct attempt *saved = parse((const char *)bytes, count);
    if (saved) {
        check_save(saved);
        resume(saved);
    }
    attempt_free(saved);
    return 0;
}
