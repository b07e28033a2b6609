#include "app/requests.h"

#include "base/alloc.h"
#include "store/choices.h"
#include "store/days.h"
#include "store/levels.h"
#include "store/progress.h"
#include "store/replays.h"
#include "store/saved.h"
#include "store/scores.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What can be read of it is served, whatever else is damaged. */
static bool survey(struct request *request)
{
    struct shelf *shelf = &request->shelf;
    progress_wait();
    bool whole = request->kind != REQUEST_SURVEY ||
                 progress_list(&shelf->games, &shelf->game_count, &request->message);
    whole &= choices_read(&(struct choices){0}, &request->message);
    whole &= scores_load(&shelf->ranking, &request->message);
    whole &= days_load(&shelf->calendar, &request->message);
    replays_note(&shelf->ranking);
    shelf->today = days_local(time(NULL));
    shelf->has_replay = file_changed_s(REPLAYS_LAST) != 0;
    if (request->kind != REQUEST_SURVEY)
        return whole;
    struct level_list mazes;
    levels_list_init(&mazes);
    for (int i = 0; i < mazes.count; i++)
        buffer_add(&shelf->mazes, mazes.names[i], strlen(mazes.names[i]) + 1);
    levels_list_close(&mazes);
    return whole;
}

static bool load_level(struct request *request, const char *name)
{
    if (!request->level)
        request->level = alloc_zeroed(1, sizeof *request->level);
    return levels_load(request->level, name, &request->message);
}

/* A challenge can be played whatever is damaged; the survey that follows reports it. */
static void load_best(struct requests *requests, struct request *request, int day)
{
    days_load(&request->shelf.calendar, &request->message);
    requests->day = request->shelf.today = day;
    request->best = replays_load_day(calendar_find(&request->shelf.calendar, day));
}

static bool load_game(struct requests *requests, struct request *request)
{
    request->attempt = saved_open(request->id, &request->message);
    if (request->attempt && request->attempt->day)
        load_best(requests, request, request->attempt->day);
    return request->attempt;
}

static bool load_replay(struct request *request)
{
    struct file_name best = file_numbered(REPLAYS, request->id);
    request->attempt =
        request->name[0] ? replays_open(request->name, &request->message)
                         : replays_load(request->id ? best.text : REPLAYS_LAST, &request->message);
    return request->attempt;
}

static bool serve(struct requests *requests, struct request *request)
{
    switch (request->kind) {
    case REQUEST_SURVEY:
    case REQUEST_SCORES:
        return survey(request);
    case REQUEST_LEVEL:
    case REQUEST_PREVIEW:
        return load_level(request, request->name);
    case REQUEST_GAME:
        return load_game(requests, request);
    case REQUEST_SAVE:
        if (!progress_store(request->attempt, &request->message)) {
            requests->lost_id = attempt_is_over(request->attempt) ? request->attempt->id : requests->lost_id;
            return false;
        }
        requests->lost_id = requests->lost_id == request->attempt->id ? 0 : requests->lost_id;
        requests->owes_score |= attempt_is_over(request->attempt) && request->message.text[0];
        break;
    case REQUEST_CHECKPOINT:
        progress_checkpoint(request->attempt);
        break;
    case REQUEST_RELEASE:
        saved_release(request->id);
        break;
    case REQUEST_KEEP:
        return replays_keep_last(request->attempt, &request->message);
    case REQUEST_REPLAY:
        return load_replay(request);
    case REQUEST_DAILY:
        load_best(requests, request, days_local(time(NULL)));
        break;
    case REQUEST_DISCARD:
        return saved_discard(request->id, &request->message);
    case REQUEST_CHOOSE:
        return choices_set(request->key, request->name, &request->message);
    case REQUEST_PICTURES:
        projector_serve(requests->projector, request);
        break;
    case REQUEST_DRAWINGS:
        child_resize(requests->child, request->width, request->height);
        break;
    case REQUEST_QUIT:
        requests->quit = true;
        requests->failed = request->failed;
        requests->farewell = request->message;
        break;
    }
    return true;
}

void requests_serve(struct requests *requests, struct ui *ui)
{
    for (struct request *request; (request = ui_take_request(ui));) {
        request->failed = !serve(requests, request);
        ui_answer(ui, request);
    }
}
