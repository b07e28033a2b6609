#include "media/playlist.h"

#include "base/alloc.h"
#include "base/buffer.h"
#include "base/clock.h"
#include "base/text.h"
#include "media/folder_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_PICTURE_MS = 1000 };

struct playlist {
    struct source source;
    struct clip_plan plan;
    struct buffer names; /* of the entries, each with its terminating null */
    struct playlist_entry {
        const char *name;
        struct clip *clip; /* while it plays; a pipe's for good, since it cannot be opened again */
        bool faulty, bad;  /* a bad one has no picture at all */
    } * entries;
    int count, good_count;
    int at, step;         /* the entry that plays, and the way to the next: 1 or -1 */
    bool stale;           /* the canvas does not hold that entry's picture */
    bool stepping;        /* it is paused, but plays on until it has drawn a frame */
    struct canvas sharp;  /* the drawing's canvas in block elements; empty until it is asked for */
    int64_t serviced_ms;  /* when time last passed */
    struct buffer faults; /* a line for each faulty entry */
};

static struct playlist_entry *current(const struct playlist *list)
{
    return &list->entries[list->at];
}

/* The text line has no room for a file's folders. */
static const char *title(const struct playlist *list, bool with_folders)
{
    const char *name = current(list)->name, *slash = strrchr(name, '/');
    return strcmp(name, "-") == 0 ? "standard input" : slash && !with_folders ? slash + 1 : name;
}

static void note_fault(struct playlist *list, const struct error *cause)
{
    struct playlist_entry *entry = current(list);
    if (!entry->faulty) {
        error_set(&list->source.fault, "cannot show %s: %s", title(list, true), cause->text);
        buffer_printf(&list->faults, "snakemux: %s\n", list->source.fault.text);
        error_set(&list->source.fault, "cannot show %s: %s", title(list, false), cause->text);
    }
    entry->faulty = true;
    entry->bad = !entry->clip || !clip_has_picture(entry->clip);
    list->good_count -= entry->bad;
}

/* Moves on until a file opens. */
static void open_next(struct playlist *list)
{
    struct playlist_entry *entry = current(list);
    if (entry->clip && (entry->bad || !clip_is_pipe(entry->clip))) {
        clip_free(entry->clip);
        entry->clip = NULL;
    }
    list->stale = true;
    while (list->good_count) {
        list->at = (list->at + list->step + list->count) % list->count;
        entry = current(list);
        struct error cause;
        if (entry->bad)
            continue;
        if (entry->clip || (entry->clip = clip_new(entry->name, list->plan, &cause)))
            return;
        note_fault(list, &cause);
    }
}

static int64_t prepare(struct source *source, struct pollfd *fds)
{
    const struct playlist *list = (struct playlist *)source;
    const struct clip *clip = source->playing || list->stepping ? current(list)->clip : NULL;
    fds[0] = (struct pollfd){clip ? clip_fd(clip) : -1, POLLIN, 0};
    return clip ? clip_due_ms(clip) : CLOCK_NEVER;
}

static bool service(struct source *source, const struct pollfd *fds, struct error *error)
{
    struct playlist *list = (struct playlist *)source;
    struct playlist_entry *entry = current(list);
    struct error cause;
    int64_t now_ms = clock_now_ms();
    if (list->good_count && !source->playing && !list->stepping) {
        clip_delay(entry->clip, now_ms - list->serviced_ms);
    } else if (list->good_count && !clip_advance(entry->clip, fds[0].revents, now_ms, &cause)) {
        note_fault(list, &cause);
        if (entry->bad)
            open_next(list);
    }
    list->serviced_ms = now_ms;
    source->ended = !list->good_count;
    return list->good_count || FAIL(error, "no file is left to show");
}

static void resize(struct source *source, int width, int height)
{
    canvas_resize(&source->drawing.canvas, width, height);
    canvas_fill(&source->drawing.canvas, colour_rgb(0, 0, 0));
    ((struct playlist *)source)->stale = true;
    canvas_close(&((struct playlist *)source)->sharp);
}

static bool key(struct source *source, const char *name)
{
    struct playlist *list = (struct playlist *)source;
    int step = (strcmp(name, "Right") == 0) - (strcmp(name, "Left") == 0);
    if (!source->playing && list->good_count) /* The time until now was paused. */
        service(source, &(struct pollfd){0}, &(struct error){""});
    list->stepping = strcmp(name, ".") == 0;
    if (!step || list->good_count < 2)
        return false;
    list->step = step;
    open_next(list);
    return true;
}

static bool take(struct source *source)
{
    struct playlist *list = (struct playlist *)source;
    struct drawing *drawing = &source->drawing;
    char text[sizeof drawing->text];
    int used =
        list->count > 1 ? snprintf(text, sizeof text, "%d/%d  ", list->at + 1, list->count) : 0;
    text_copy_printable(text + used, sizeof text - (size_t)used, title(list, false));
    bool drew = list->good_count && clip_draw(current(list)->clip, &drawing->canvas, list->stale);
    bool renamed = strcmp(text, drawing->text) != 0;
    memcpy(drawing->text, text, sizeof text);
    bool last = list->count == 1 && list->good_count && clip_has_ended(current(list)->clip);
    bool settled = last && drawing->approximable;
    drawing->approximable = !last && (drawing->approximable || drew);
    if (drew) {
        list->stale = list->stepping = false;
        canvas_close(&list->sharp);
    }
    return drew || renamed || settled || source->fault.text[0];
}

static void sharpen(void *context, struct canvas *canvas)
{
    struct playlist *list = context;
    const struct canvas *plain = &list->source.drawing.canvas;
    if (!list->sharp.pixels && !list->stale) {
        canvas_copy(&list->sharp, plain);
        clip_sharpen(current(list)->clip, &list->sharp);
    }
    if (canvas->width != list->sharp.width || canvas->height != list->sharp.height)
        return;
    for (int y = 0; y + 1 < canvas->height; y += 2) {
        for (int x = 0; x < canvas->width; x++) {
            struct pixel *upper = canvas_at(canvas, x, y), *lower = canvas_at(canvas, x, y + 1);
            if (pixel_equal(*upper, *canvas_at(plain, x, y)) &&
                pixel_equal(*lower, *canvas_at(plain, x, y + 1))) {
                *upper = *canvas_at(&list->sharp, x, y);
                *lower = *canvas_at(&list->sharp, x, y + 1);
            }
        }
    }
}

struct source *playlist_new(const char *const *names, int count, struct clip_plan plan)
{
    static const struct source_kind kind = {prepare, service, resize, key, take};
    struct playlist *list = alloc_zeroed(1, sizeof *list);
    struct source *source = &list->source;
    *list = (struct playlist){{&kind, .playing = true, .restless = true}, plan, .step = 1};
    for (int i = 0; i < count; i++)
        list->count += folder_files_expand(names[i], &list->names);
    list->entries = alloc_zeroed((size_t)list->count, sizeof *list->entries);
    const char *name = list->names.data;
    for (int i = 0; i < list->count; i++, name += strlen(name) + 1)
        list->entries[i].name = name;
    source->sharpener = (struct sharpener){sharpen, list};
    source->has_next = list->count > 1;
    list->good_count = list->count;
    list->at = list->count - 1;
    open_next(list);
    int64_t deadline_ms = plan.stepped ? 0 : clock_now_ms() + FIRST_PICTURE_MS;
    while (list->good_count && !clip_has_begun(current(list)->clip) &&
           clock_now_ms() < deadline_ms) {
        struct pollfd input;
        int64_t due_ms = prepare(source, &input);
        poll(&input, 1, clock_timeout_ms(MIN(deadline_ms, due_ms)));
        service(source, &input, &(struct error){""});
    }
    source->ended = !list->good_count;
    return source;
}

int playlist_step(struct source *source)
{
    struct playlist *list = (struct playlist *)source;
    while (!list->faults.length) {
        struct error cause;
        int lasts_ms = clip_step(current(list)->clip, &cause);
        if (lasts_ms < 0)
            note_fault(list, &cause);
        else if (lasts_ms > 0 || list->at == list->count - 1)
            return lasts_ms;
        else
            open_next(list);
    }
    return -1;
}

bool playlist_end(struct source *source)
{
    struct playlist *list = (struct playlist *)source;
    bool faultless = list->faults.length == 0;
    fputs(buffer_text(&list->faults), stderr);
    for (int i = 0; i < list->count; i++)
        clip_free(list->entries[i].clip);
    buffer_close(&list->names);
    buffer_close(&list->faults);
    canvas_close(&source->drawing.canvas);
    canvas_close(&list->sharp);
    free(list->entries);
    free(list);
    return faultless;
}
