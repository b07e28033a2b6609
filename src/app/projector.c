#include "app/projector.h"

#include "base/clock.h"

void projector_close(struct projector *projector)
{
    canvas_close(&projector->canvas);
}

static bool is_loaded(const struct projector *projector)
{
    return projector->playlist && playlist_has_any(projector->playlist);
}

void projector_serve(struct projector *projector, const struct request *request)
{
    canvas_resize(&projector->canvas, request->width, request->height);
    projector->playing = request->playing;
    if (request->step && is_loaded(projector))
        playlist_step(projector->playlist, request->step);
}

int64_t projector_prepare(const struct projector *projector, struct pollfd *fd)
{
    bool playing = projector->playing && is_loaded(projector);
    *fd = (struct pollfd){playing ? playlist_fd(projector->playlist) : -1, POLLIN, 0};
    return playing ? playlist_due_ms(projector->playlist) : CLOCK_NEVER;
}

bool projector_service(struct projector *projector, const struct pollfd *fd, int64_t now_ms,
                       struct error *error)
{
    if (is_loaded(projector) && projector->playing)
        playlist_advance(projector->playlist, fd->revents, now_ms);
    else if (is_loaded(projector))
        playlist_delay(projector->playlist, now_ms - projector->last_ms);
    projector->last_ms = now_ms;
    return !projector->playlist || is_loaded(projector) || FAIL(error, "no file is left to show");
}

void projector_project(struct projector *projector, struct ui *ui, int64_t now_ms)
{
    struct playlist *playlist = projector->playlist;
    if (!projector->canvas.width || !is_loaded(projector))
        return;
    struct ui_event event = {.kind = UI_PICTURE,
                             .picture = &projector->canvas,
                             .caption = playlist_title(playlist),
                             .place = playlist_place(playlist),
                             .count = playlist_count(playlist)};
    int faults = playlist_fault_count(playlist);
    if (faults > projector->told_faults)
        event.fault = playlist_fault(playlist, faults - 1);
    if (playlist_draw(playlist, &projector->canvas) || event.fault ||
        event.place != projector->told_place)
        ui_hear(ui, &event, now_ms);
    projector->told_place = event.place;
    projector->told_faults = faults;
}
